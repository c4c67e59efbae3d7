import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inflateRawSync } from "node:zlib";
import { World } from "carom";

const TABLE = {
  gravity: [0, -10],
  steps: 90,
  bounds: { min: [0, 0], max: [10, 10] },
  kinds: { cherry: { r: 0.25 } },
  fixtures: [{ name: "peg", shape: "disc", at: [5, 3], r: 1 }],
  circles: [{ at: [5, 9.5], r: 0.5 }],
};

function near(got, want) {
  assert.ok(Math.abs(got - want) < 1e-6, `${got} is not ${want}`);
}

test("the engine is under 200 KB as shipped and 400 KB inflated", () => {
  const bundle = readFileSync(new URL("../../dist/index.js", import.meta.url), "utf8");
  const shipped = Buffer.from(/"([\w+/=]{1000,})"/.exec(bundle)[1], "base64");
  const inflated = inflateRawSync(shipped);
  assert.ok(shipped.length < 200_000, `it ships as ${shipped.length} bytes`);
  assert.ok(inflated.length < 400_000, `it inflates to ${inflated.length} bytes`);
});

test("a fall hits the peg when it should", () => {
  const world = new World(TABLE);
  const [hit, ...others] = world.run(undefined, ["hit"]);
  assert.deepEqual([hit.type, world.name("fixture", hit.fixture), others], ["hit", "peg", []]);
  near(hit.time, 1);
  near(hit.at[1], 4);
  assert.equal(world.stats().steps, 90);
  assert.deepEqual(world.counts(), [{ name: "peg", hits: 1, enters: 0, exits: 0 }]);
});

test("overrides change a scene", () => {
  const world = new World(TABLE, { overrides: { "circles[0].v": [1, 2] } });
  assert.deepEqual(world.get(0).v, [1, 2]);
});

test("circles go in and come out, singly and as arrays", () => {
  const world = new World(TABLE);
  const cherry = world.add({ at: [1, 1], kind: "cherry" });
  const ids = world.addAll({ at: [2, 2, 3, 3], r: 0.3, color: [7, 8] });
  world.set(cherry, { spin: 3 });
  world.setAll(ids, { spin: [4, 5] });
  world.push(cherry, [world.get(cherry).mass, 0]);
  world.remove(0);
  const { id, r, spin, color, v } = world.circles();
  assert.deepEqual([...id, ...r, ...spin], [1, 2, 3, 0.25, 0.3, 0.3, 3, 4, 5]);
  assert.deepEqual([...color.slice(1), v[0]], [7, 8, 1]);
  assert.deepEqual(Object.keys(world.circles("at", "r")), ["at", "r"]);
});

test("a circle grows, splits and merges again", () => {
  const world = new World({ solid: "disc", on_touch: "merge", circles: [{ at: [0, 0], r: 1 }] });
  world.resize(0, 2);
  near(world.get(world.split(0, { share: 0.25 })).r, 1);
  assert.deepEqual(
    world.step().map((event) => event.type),
    ["merge"],
  );
  near(world.get(0).r, 2);
});

test("fixtures are moved, switched and driven", () => {
  const motion = { control: "go", velocity: [3, 0] };
  const world = new World({ fixtures: [{ name: "bat", shape: "disc", at: [0, 0], r: 1, motion }] });
  world.place("bat", [0, 5]);
  world.press("go");
  world.run(60);
  near(world.fixtureState("bat").offset[0], 3);
  assert.deepEqual(
    world.overlap([3, 5]).map((found) => found.fixture),
    [0],
  );
  near(world.cast([3, 0], [0, 9], 0.5).distance, 3.5);
  world.enable("bat", false);
  assert.equal(world.cast([3, 0], [0, 9]), null);
});

test("fixtures come and go", () => {
  const world = new World(TABLE);
  world.removeFixture("peg");
  const shelf = world.addFixture({ shape: "segment", from: [0, 2], to: [10, 2] });
  assert.equal(world.run(90, ["hit"])[0].fixture, shelf);
});

test("a property cannot be set, but for a subclass's own", () => {
  assert.throws(() => (new World().gravty = [0, -10]), /gravty/);
  class Game extends World {
    score = 3;
  }
  assert.equal(new Game().score, 3);
});

test("a prediction comes true and changes nothing", () => {
  const world = new World(TABLE);
  const before = world.hash();
  const path = world.predict(0, 500, "peg");
  assert.deepEqual([world.hash(), path.reached, path.events.length], [before, true, 1]);
  near(world.reachLine(0, [0, 4.5], [1, 0]).time, 1);
  assert.equal(world.reachLine(0, [0, 20], [1, 0]), null);
  world.run(path.points.length - 1);
  assert.deepEqual(world.get(0).at, path.points.at(-1).at);
});

test("a snapshot goes on bit for bit", () => {
  const world = new World(readFileSync(new URL("../../../../scenes/galton.json", import.meta.url)));
  world.run(100);
  const snapshot = world.save();
  const copy = new World(snapshot);
  world.run(100);
  copy.run(100);
  assert.equal(copy.hash(), world.hash());
  world.restore(snapshot);
  assert.equal(world.stats().steps, 100);
});

test("a world outlives the growth of memory", () => {
  const small = new World(TABLE);
  const large = new World();
  large.addAll({ at: new Float64Array(400_000).map((_, i) => i), r: 0.5 });
  assert.equal(large.circles("at").at.at(-1), 399_999);
  large.free();
  assert.throws(() => large.step(), /freed/);
  assert.equal(small.run(90, ["hit"]).length, 1);
});

test("JSON is read as the command line reads it", () => {
  const world = new World('{"note": "a\\": b", "kinds": {"8": {}, "2": {}}}');
  assert.deepEqual([world.name("kind", 1), world.name("kind", 2)], ["8", "2"]);
  assert.throws(() => new World('{"dt": 1, "dt": 2}'), /duplicate key "dt"/);
  assert.throws(() => new World(`{"note": ${"[".repeat(99)}${"]".repeat(99)}}`), /nested/);
  assert.throws(() => new World('{"dt": 1e999}'), /dt/);
  assert.throws(() => new World("{"), { code: "format" });
  assert.throws(() => new World({ gravty: [0, 1] }), /gravity/);
  assert.throws(() => new World({ circles_from: "drops.csv" }), /addAll/);
});

test("a failure names its cause and changes nothing", () => {
  const world = new World(TABLE);
  const before = world.hash();
  assert.throws(() => world.addAll({ at: [0, 0, 1, 1], r: [1, -1] }), /element 1/);
  assert.throws(() => world.add({ at: [0, 0], radius: 1 }), /unknown key "radius"/);
  assert.throws(() => world.add({ at: { x: 1, y: 1 }, r: 1 }), /\[x, y\]/);
  assert.throws(() => world.add({ at: [0, 0], kind: "plum" }), { code: "not_found" });
  assert.throws(() => world.remove([0, 7]), { name: "CaromError", code: "not_found" });
  assert.throws(() => world.get(0.5), /whole number/);
  assert.throws(() => world.restore(world.save().slice(0, -1)), { code: "format" });
  assert.equal(world.hash(), before);
});
