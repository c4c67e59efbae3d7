import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Batch, World } from "carom";

const bundled = (name) =>
  new World(readFileSync(new URL(import.meta.resolve(`carom/scenes/${name}.json`))));

const table = () =>
  new World({
    drag: 2,
    bounds: { min: [0, 0], max: [10, 10] },
    circles: [2, 5].map((x) => ({ at: [x, 5], r: 0.5 })),
  });

test("worlds give the bits and events that they would alone", () => {
  const world = bundled("classic");
  const observe = ["hash", "fixture_offset"];
  const batch = new Batch(world, 3, { observe, fixtures: ["paddle"], events: ["hit", "lost"] });
  const alone = [0, 1, 2].map(() => world.copy());
  let events = 0;
  for (let round = 0; round < 30; round++) {
    const controls = alone.map((_, i) => Math.sin(round + i));
    if (round === 12) {
      batch.reset([false, true, false]);
      alone[1] = world.copy();
    }
    const seen = batch.step({ controls }, 10);
    alone.forEach((one, i) => {
      one.press("paddle", controls[i]);
      const want = one.run(10, ["hit", "lost"]).map((event) => ({ ...event, world: i }));
      assert.deepEqual(
        seen.events.filter((event) => event.world === i),
        want,
      );
      assert.equal(seen.hash[i], BigInt(`0x${one.hash()}`));
      assert.equal(seen.fixture_offset[2 * i], one.fixtureState("paddle").offset[0]);
    });
    events += seen.events.length;
  }
  assert.ok(events > 5);
});

test("timed releases count, and a world can be taken out", () => {
  const world = bundled("galton");
  const batch = new Batch(world, 2, { observe: ["id", "r", "count"], width: 500 });
  const { id, r, count } = batch.step({}, 60);
  world.run(60);
  assert.deepEqual([count[1], id.at(-1), r.at(-1)], [world.count, -1, NaN]);
  const taken = batch.world(1).copy();
  for (const each of [taken, world]) each.run(60);
  assert.equal(taken.hash(), world.hash());
});

test("one world is changed in place, until the batch is freed", () => {
  const batch = new Batch(table(), 2, { circles: [0] });
  const second = batch.world(1);
  second.gravity = [0, -1];
  assert.deepEqual([...batch.step().v].map(Math.sign), [0, 0, 0, -1]);
  batch.reset(undefined, { ids: 0, v: [1, 0, 2, 0] });
  assert.deepEqual([...batch.observe().v], [1, 0, 2, 0]);
  batch[Symbol.dispose]();
  assert.throws(() => second.time, /freed/);
  assert.throws(() => batch.step(), /freed/);
});

test("variants end where each shot would", () => {
  const world = table();
  const v = [2, 0, 12, 0.5, 0, 30];
  const ends = world.tryVariants({ ids: 0, v, spin: 1 }, { observe: ["at", "steps", "settled"] });
  assert.deepEqual([...ends.settled, world.steps], [1, 1, 1, 0]);
  assert.deepEqual([...new Set(ends.events.map((event) => event.world))], [1, 2]);
  ends.steps.forEach((steps, i) => {
    const alone = world.copy();
    alone.set(0, { v: v.slice(2 * i, 2 * i + 2), spin: 1 });
    alone.run(steps);
    assert.deepEqual(alone.circles("at").at, ends.at.slice(4 * i, 4 * i + 4));
  });
  assert.deepEqual([...world.tryVariants({ ids: 0, v }, { maxSteps: 3 }).settled], [0, 0, 0]);
});

test("a failure names its cause and changes nothing", () => {
  const world = table();
  const batch = new Batch(world, 3);
  assert.throws(() => batch.step({ controls: [0, 0, 2] }), /world 2/);
  assert.throws(() => batch.step({ controls: [0, 0] }), /each of 3/);
  assert.throws(() => batch.step({ r: 1 }), /ids/);
  assert.throws(() => batch.step({ ids: 0, r: [1, -1, 1] }), /world 1: r/);
  assert.throws(() => batch.step({ ids: 0, radius: 1 }), /unknown key/);
  assert.throws(() => batch.reset([0, 2, 1]), /booleans/);
  assert.throws(() => batch.world(3), { code: "not_found" });
  assert.throws(() => new Batch(world, 2, { observe: ["place"] }), /fixture_offset/);
  assert.throws(() => world.tryVariants({ ids: 0, v: [1, 2, 3] }), /v needs/);
  assert.equal(batch.world(2).hash(), world.hash());
});
