// Each takes a layout, and gives a step of 1/60 and the heights of the balls. None uses friction.

import Rapier from "@dimforge/rapier2d-simd-compat";
import { World } from "carom";
import Matter from "matter-js";

await Rapier.init();

/** As centre and half sizes. They are thick, so that no ball gets through. */
function walls([width, height]) {
  return [
    [-1, height / 2, 1, height],
    [width + 1, height / 2, 1, height],
    [width / 2, -1, width, 1],
    [width / 2, height + 1, width, 1],
  ];
}

export function carom({ size, r, balls, pegs, gravity, restitution, passing }) {
  const world = new World({
    gravity: [0, gravity],
    on_touch: passing ? "pass" : "bounce",
    bounds: { min: [0, 0], max: size },
    materials: { default: { restitution } },
    fixtures: pegs.map((at) => ({ shape: "disc", at, r })),
  });
  world.addAll({ at: balls.flatMap(({ at }) => at), v: balls.flatMap(({ v }) => v), r });
  return {
    step: () => world.run(1),
    heights: () => world.circles("at").at.filter((_, i) => i % 2),
  };
}

export function rapier({ size, r, balls, pegs, gravity, restitution, passing }) {
  const { ColliderDesc, RigidBodyDesc } = Rapier;
  const world = new Rapier.World({ x: 0, y: gravity });
  const add = (shape, body) =>
    world.createCollider(shape.setRestitution(restitution).setFriction(0), body);
  for (const at of pegs) add(ColliderDesc.ball(r).setTranslation(...at));
  for (const [x, y, ...half] of walls(size)) add(ColliderDesc.cuboid(...half).setTranslation(x, y));
  const bodies = balls.map(({ at, v }) => {
    const body = world.createRigidBody(
      RigidBodyDesc.dynamic()
        .setTranslation(...at)
        .setLinvel(...v),
    );
    // The upper half says which groups it is in, and the lower which it meets.
    add(ColliderDesc.ball(r).setCollisionGroups(passing ? 0x0001fffe : 0xffffffff), body);
    return body;
  });
  return { step: () => world.step(), heights: () => bodies.map((body) => body.translation().y) };
}

export function matter({ size, r, balls, pegs, gravity, restitution, passing }) {
  const { Bodies, Body, Composite, Engine } = Matter;
  // Its thresholds expect pixels, and speeds in pixels a step.
  const scale = 10 / r;
  const scaled = (values) => values.map((value) => value * scale);
  const engine = Engine.create({ gravity: { x: 0, y: gravity * scale, scale: 1e-6 } });
  const smooth = { restitution, friction: 0, frictionAir: 0, frictionStatic: 0 };
  const collisionFilter = { group: passing ? -1 : 0 };
  const bodies = balls.map(({ at, v }) => {
    const body = Bodies.circle(...scaled([...at, r]), { ...smooth, collisionFilter });
    Body.setVelocity(body, { x: (v[0] * scale) / 60, y: (v[1] * scale) / 60 });
    return body;
  });
  const fixed = [
    ...pegs.map((at) => Bodies.circle(...scaled([...at, r]), { isStatic: true })),
    ...walls(size).map(([x, y, w, h]) =>
      Bodies.rectangle(...scaled([x, y, 2 * w, 2 * h]), { isStatic: true }),
    ),
  ];
  Composite.add(engine.world, [...bodies, ...fixed]);
  return {
    step: () => Engine.update(engine, 1000 / 60),
    heights: () => bodies.map((body) => body.position.y / scale),
  };
}
