// Chooses a pool shot, foresees it, plays it, and steps a batch. It is given the package.
export function play({ Batch, World }) {
  const world = new World({
    floor: { g: 9.8, sliding: 0.2, rolling: 0.02, spinning: 0.05 },
    bounds: { min: [0, 0], max: [2, 1] },
    fixtures: [{ name: "pocket", shape: "disc", at: [2, 1], r: 0.1, sensor: "center" }],
    circles: [
      { at: [0.5, 0.3], r: 0.03 },
      { at: [1.6, 0.7], r: 0.03 },
    ],
  });
  const shots = Array.from({ length: 81 }, (_, i) => [2, 0.6 + i / 400]);
  const ends = world.tryVariants({ ids: 0, v: shots.flat() }, { maxSteps: 180 });
  const potted = ends.events.find(({ type, circle }) => type === "enter" && circle === 1);
  world.set(0, { v: shots[potted.world] });

  const batch = new Batch(world, 8, { observe: ["hash"] });
  const foreseen = world.predict(1, 180).events.find(({ type }) => type === "enter");
  const [played] = world.run(180, ["enter"]);
  const { hash } = batch.step({}, 180);
  const agree = hash.every((each) => each === BigInt(`0x${world.hash()}`));
  const same = foreseen.time === played.time && potted.time === played.time;
  return `ball ${played.circle} potted, ${same ? "as" : "NOT as"} foreseen, in ${agree ? batch.count : 0} worlds`;
}
