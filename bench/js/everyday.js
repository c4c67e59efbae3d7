// The npm package beside box2d3-wasm on the everyday scenes, in the form of harness.h.
// The two take their steps in turn, so that a busy machine slows both alike.

import { execFileSync } from "node:child_process";
import { World } from "carom";
import { twinOf } from "./on_box2d.js";

const flags = process.argv.slice(2);
const now = flags.includes("--cpu") ? () => process.cpuUsage().user / 1e3 : () => performance.now();
const scenes = (...name) =>
  execFileSync(`${process.env.CAROM_BUILD}/bench/everyday_snapshot`, name);
const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const STEPS_A_TURN = 60;

function report(figure, value, unit, target = "") {
  console.log(["js-everyday", figure, value.toPrecision(6), unit, target].join("\t"));
}

function takeTurn(engine) {
  for (let step = 0; step < STEPS_A_TURN; step++) {
    engine.prepare?.();
    const start = now();
    engine.step();
    engine.ms = (engine.ms ?? 0) + now() - start;
  }
}

function race(name, steps) {
  const world = new World(scenes(name));
  const carom = { step: () => world.run(1) };
  const box2d = flags.includes("--alone") ? null : twinOf(world);
  for (let step = 0; step < steps; step += STEPS_A_TURN) {
    for (const engine of box2d ? [carom, box2d] : [carom]) takeTurn(engine);
  }
  report(`${name}, Carom`, carom.ms / steps, "ms");
  const { min, max } = world.settings();
  const height = mean(world.circles("at").at.filter((_, i) => i % 2));
  world.free();
  if (!box2d) return [];
  const theirs = mean(box2d.heights());
  box2d.free();
  if (!(Math.abs(theirs - height) < 0.2 * (max[1] - min[1]))) {
    throw new Error(`${name}: the mean height is ${height} in Carom and ${theirs} in Box2D`);
  }
  report(`${name}, against box2d3-wasm`, box2d.ms / carom.ms, "x");
  return [Math.log(box2d.ms / carom.ms)];
}

const listed = scenes().toString().trim().split("\n");
const gains = listed.map((line) => line.split(" ")).flatMap(([name, n]) => race(name, Number(n)));
if (gains.length)
  report("against box2d3-wasm, geometric mean", Math.exp(mean(gains)), "x", ">= 2.5");
