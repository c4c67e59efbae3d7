// The npm package beside Rapier and Matter.js, in the form of harness.h. Times are of one step.

import * as engines from "./engines.js";
import * as layouts from "./layouts.js";

const flags = process.argv.slice(2);
const workload = flags.at(-1);
const layout = layouts[workload.replace("js-", "")]();
const now = flags.includes("--cpu") ? () => process.cpuUsage().user / 1e3 : () => performance.now();

function report(figure, value, unit, target = "") {
  console.log([workload, figure, value.toPrecision(6), unit, target].join("\t"));
}

function run(engine, budget = Infinity) {
  const world = engine(layout);
  const start = now();
  let steps = 0;
  for (; steps < layout.steps && now() - start < budget; steps++) world.step();
  const ms = (now() - start) / steps;
  return { steps, ms, height: world.heights().reduce((a, b) => a + b) / layout.balls.length };
}

const carom = run(engines.carom);
report("Carom", carom.ms, "ms");
if (!flags.includes("--alone")) {
  const rapier = run(engines.rapier);
  report("Rapier", rapier.ms, "ms");
  if (Math.abs(rapier.height - carom.height) > 0.1 * layout.size[1]) {
    throw new Error(`the mean height is ${carom.height} in Carom and ${rapier.height} in Rapier`);
  }
  // Once it has taken Rapier's whole time it cannot be the faster, and it would take many minutes.
  const matter = run(engines.matter, rapier.ms * rapier.steps);
  report(`Matter.js, over ${matter.steps} of ${layout.steps} steps`, matter.ms, "ms");
  const [name, faster] = matter.ms < rapier.ms ? ["Matter.js", matter] : ["Rapier", rapier];
  report(`against ${name}`, faster.ms / carom.ms, "x", ">= 5");
}
