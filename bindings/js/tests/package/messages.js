// The module has a vsnprintf of its own, in native/format.c.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { World } from "carom";

const circle = { at: [0, 0], r: 1 };

test("messages hold their numbers and names", () => {
  const bounds = { min: [0, 0], max: [100, 100] };
  for (const [scene, message] of [
    [{ format: 12.5 }, /reads format \d+, not 12\.5$/],
    [{ circles: [circle, { ...circle, mass: -1 / 3 }] }, /^circles\[1\]\.mass: .* not -0\.333333$/],
    [{ steps: -0.1 }, /^steps: must be a whole number from 0 to \d{10,}, not -0\.1$/],
    [{ bounds, scatter: [{ count: 4000, r: 1, layout: "packed" }] }, /cover 125\.7% .* is \d\d%;/],
    [{ ["k".repeat(3000)]: 1 }, /\bk{60}\b/],
    [{ stepping: "%s" }, /"continuous"/],
  ]) {
    assert.throws(() => new World(scene), { message });
  }
});

test("the sources ask for no conversion that the module lacks", () => {
  const folder = new URL("../../../../src/scene/", import.meta.url);
  const conversions = readdirSync(folder)
    .filter((name) => /\.[ch]$/.test(name))
    .flatMap(
      (name) => readFileSync(new URL(name, folder), "utf8").match(/"(\\.|[^"\\\n])*"/g) ?? [],
    )
    .flatMap((string) => string.match(/%(%|[^a-z]*[hlz]*[a-z]?)/gi) ?? []);
  const lacking = conversions.filter((one) => !/^%((\.\d+|\.\*)?[sgf]|d|u|lld|%)$/.test(one));
  assert.ok(conversions.includes("%lld"));
  assert.deepEqual(lacking, []);
});
