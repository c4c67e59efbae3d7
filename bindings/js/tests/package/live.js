// Changing and asking a world that is running.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "carom";

const table = () =>
  new World({
    bounds: { min: [0, 0], max: [10, 10] },
    materials: { clay: { restitution: 0, friction: 0.5 } },
    kinds: { cherry: { r: 0.25, color: "#ff0000" }, plum: { r: 0.4 } },
    fixtures: [
      { name: "peg", shape: "disc", at: [5, 2], r: 1 },
      { name: "field", shape: "disc", at: [2, 8], r: 1.5, sensor: "center" },
      ...[8, 9].map((y) => ({ name: "post", shape: "disc", at: [9, y], r: 0.1 })),
    ],
    circles: [{ at: [5, 5], r: 0.5 }],
  });

function near(got, want, within = 1e-6) {
  const errors = [want].flat().map((each, i) => Math.abs([got].flat()[i] - each));
  assert.ok(Math.max(...errors) < within, `${got} is not ${want}`);
}

test("gravity tilts a world as a scene would", () => {
  const world = table();
  world.gravity = [2, 0];
  world.dt = 0.01;
  world.run(100);
  near(world.get(0).at, [6, 5]);
  assert.deepEqual([world.gravity, world.steps], [[2, 0], 100]);
  assert.throws(() => (world.gravity[0] = 1), TypeError);
});

test("settings take words, names and part of the floor", () => {
  const world = table();
  world.configure({ floor: { g: 9.8, sliding: 0.2 }, bounds_material: "clay", solid: "disc" });
  world.configure({ floor: { rolling: 0.01 }, sides: "wrap", sleeping: false });
  const { floor, bounds_material, solid, sleeping, sides } = world.settings();
  assert.deepEqual(floor, { g: 9.8, sliding: 0.2, rolling: 0.01, spinning: 0 });
  assert.deepEqual([bounds_material, solid, sleeping, sides[3]], [1, "disc", 0, "wrap"]);
});

test("what is read can be written back", () => {
  const world = table();
  world.setMotion("peg", { type: "steady", spin: 1 });
  world.setZone("field", { drag: 2 });
  const before = world.hash();
  world.configure(world.settings());
  world.setMaterial("clay", world.material("clay"));
  world.setMotion("peg", world.motion("peg"));
  world.setZone("field", world.zone("field"));
  world.setTouch("plum", "plum", world.touch("plum", "plum"));
  world.setFixture("field", world.fixture("field"));
  world.set(0, world.get(0));
  assert.equal(world.hash(), before);
});

test("a material changes the next bounce", () => {
  const world = table();
  world.setMaterial("default", { restitution: 0.5 });
  world.set(0, { v: [0, -4] });
  near(world.run(40, ["hit"])[0].v, [0, 2]);
  assert.equal(world.addMaterial({ kick: 1 }), world.materials().length - 1);
});

test("a new kind brings its presets, but for what is given", () => {
  const world = table();
  world.set(0, { kind: "cherry" });
  assert.deepEqual([world.get(0).r, world.get(0).color], [0.25, 0xff0000]);
  world.set(0, { kind: "plum", r: 0.3, user: 2 ** 40 });
  assert.deepEqual([world.get(0).r, world.circles("user").user[0]], [0.3, 2 ** 40]);
  world.setAll([0], { kind: world.addKind({ r: 0.1, gravity_scale: -1 }) });
  assert.deepEqual(
    [world.get(0).r, world.get(0).gravity_scale, world.kinds().length],
    [0.1, -1, 4],
  );
});

test("a touch rule comes and goes", () => {
  const world = table();
  world.setTouch("cherry", "cherry", { action: "merge", into: "plum" });
  for (const x of [1, 1.3]) world.add({ at: [x, 1], kind: "cherry" });
  assert.equal(world.planMerges("best").length, 1);
  assert.equal(world.name("kind", world.step()[0].kind), "plum");
  world.setTouch("cherry", "cherry", null);
  assert.equal(world.touch("cherry", "cherry").action, null);
});

test("an attractor pulls until it goes", () => {
  const world = table();
  const magnet = world.addAttractor({ at: [0, 5], strength: 1 });
  world.setAttractor(magnet, { at: [10, 5] });
  assert.deepEqual(world.attractors().get(magnet).at, [10, 5]);
  world.run(10);
  world.removeAttractor(magnet);
  const [speed] = world.get(0).v;
  world.run(10);
  assert.ok(speed > 0 && world.get(0).v[0] === speed);
});

test("a swept fixture strikes", () => {
  const world = table();
  world.place("peg", [0, 1.45]);
  world.sweep("peg", [0, 1.55]);
  world.step();
  near(world.get(0).v, [0, 12]);
  near(world.fixtureState("peg").offset, [0, 1.55]);
});

test("a motion is changed, replaced and stopped", () => {
  const world = table();
  world.setMotion("peg", { type: "steady", velocity: [1, 0], until: 9 });
  world.setMotion("peg", { velocity: [-1, 0] });
  assert.equal(world.motion("peg").until, 9);
  world.run(30);
  world.setMotion("peg", { type: "paddle", control: 3, velocity: [0, 1] });
  world.press(3, -1);
  world.run(30);
  world.setMotion("peg", null);
  world.run(30);
  near([...world.fixtureState("peg").offset, world.control(3)], [-0.5, -0.5, -1]);
});

test("a fixture is redefined, and queries are filtered", () => {
  const world = table();
  const points = [0, 10].map((x) => [x, 3]);
  world.setFixture("peg", { shape: "chain", points, r: 0, only: "cherry" });
  assert.deepEqual([world.fixture("peg").points, world.fixture("peg").only], [points, [1]]);
  near(world.cast([5, 9], [0, -9], 0, { kind: "cherry", ignore: 0 }).distance, 6);
  assert.equal(world.cast([5, 4], [0, -9], 0, { kind: "plum" }).side, 2);
  assert.equal(world.overlap([2, 8], 0, { find: ["sensors"] })[0].fixture, 1);
});

test("a zone keeps what is not changed", () => {
  const world = table();
  world.setZone("field", { gravity: [0, 3] });
  world.setZone("field", { floor: { sliding: 0.5 } });
  const { gravity, drag, floor } = world.zone("field");
  assert.deepEqual([gravity, drag, floor.sliding], [[0, 3], NaN, 0.5]);
  world.setZone("field", null);
  assert.deepEqual(world.zone("field").gravity, [NaN, NaN]);
});

test("a shared name stands for the fixtures that are left", () => {
  const world = table();
  world.removeFixture(world.fixtures("post")[0]);
  world.enable("post", false);
  assert.deepEqual([world.fixtures("post"), world.fixture("post").enabled], [[3], 0]);
  world.removeFixture("post");
  assert.deepEqual(world.fixtures(), [0, 1]);
});

test("removing a shared name removes them all", () => {
  const world = table();
  world.removeFixture("post");
  assert.deepEqual(world.fixtures(), [0, 1]);
});

test("a resting circle presses with its weight", () => {
  const world = table();
  world.set(0, { at: [2, 0.5], mass: 3, material: "clay" });
  world.gravity = [0, -10];
  world.run(120);
  const [contact] = world.contacts();
  assert.deepEqual([contact.circle, contact.side], [0, 2]);
  near(contact.total_force, [0, 30], 0.03);
});

test("a scene tells of itself and takes presses", () => {
  const motion = { control: "go", velocity: [1, 0] };
  const rules = { balls: 3, on: [{ say: "hi", once: true }, 0.5] };
  const fixtures = [{ shape: "disc", at: [0, 0], r: 1, motion }];
  const world = new World({ title: "Tiny", fixtures, rules });
  assert.deepEqual([world.section("rules"), world.section("art")], [rules, null]);
  world.setPresses([{ time: 0.25, control: "go", value: 1 }]);
  assert.deepEqual(world.presses(), [{ time: 0.25, control: 0, value: 1 }]);
  assert.equal(world.info().title, "Tiny");
  world.run(60);
  near(world.fixtureState(0).offset, [0.75, 0]);
});

test("a failure names its cause and changes nothing", () => {
  const world = table();
  const before = world.hash();
  assert.throws(() => world.configure({ gravity: [0, 1], dt: -1 }), /dt/);
  assert.throws(() => world.configure({ gravty: [0, 1] }), /unknown key "gravty"/);
  assert.throws(() => world.configure({ solid: "cube" }), /sphere/);
  assert.throws(() => world.configure({ floor: 3 }), /object/);
  assert.throws(() => world.setMaterial("glass", {}), { code: "not_found" });
  assert.throws(() => world.setMotion("peg", { spin: 1 }), /type/);
  assert.throws(() => world.sweep("post", [1, 1]), /2 fixtures share/);
  assert.throws(() => world.set(0, { kind: "plum", mass: -1 }), /mass/);
  assert.equal(world.hash(), before);
});

test("running out of memory says what to do, and disposing gives it back", () => {
  const hoard = [];
  const take = () => hoard[hoard.push(new World()) - 1].reserve(2_000_000);
  assert.throws(() => Array.from({ length: 100 }, take), { code: "memory", message: /`using`/ });
  for (const world of hoard.splice(0)) world[Symbol.dispose]();
  for (let i = 0; i < 100; i++) {
    take();
    hoard.pop()[Symbol.dispose]();
  }
});
