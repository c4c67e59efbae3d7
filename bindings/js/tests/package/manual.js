import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { transformSync } from "esbuild";

test("the samples of docs/javascript.md run, in the page's order", async (context) => {
  const page = readFileSync(new URL("../../../../docs/javascript.md", import.meta.url), "utf8");
  const samples = Array.from(page.matchAll(/^```js\n(.*?)^```/gms), (match) => match[1])
    .join("\n")
    .replaceAll('"carom"', `"${new URL("../../dist/index.js", import.meta.url)}"`);
  const { code } = transformSync(samples, { target: "es2022" });
  const log = context.mock.method(console, "log", () => {});
  await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const [foreseen, hit] = log.mock.calls.map((call) => call.arguments);
  assert.deepEqual(hit.slice(0, 2), ["hit", foreseen[1]]);
});
