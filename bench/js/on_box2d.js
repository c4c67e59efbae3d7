// A world's twin in box2d3-wasm, made as bench/engines/on_box2d.c makes it. Under Node this is the
// package's faster build, with SIMD.

import load from "box2d3-wasm";

const b2 = await load();
const SUBSTEPS = 4;

const vec = ([x, y]) => new b2.b2Vec2(x, y);
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

function addBody(world, keys) {
  return b2.b2CreateBody(world, Object.assign(b2.b2DefaultBodyDef(), keys));
}

function addDisc(body, surface, at, radius) {
  b2.b2CreateCircleShape(
    body,
    surface,
    Object.assign(new b2.b2Circle(), { center: vec(at), radius }),
  );
}

function addChain(world, surface, { points, closed, r }, { pivot, spin } = { pivot: [0, 0] }) {
  const type = spin ? b2.b2BodyType.b2_kinematicBody : b2.b2BodyType.b2_staticBody;
  const body = addBody(world, { type, position: vec(pivot), angularVelocity: spin ?? 0 });
  const corners = [...points, ...(closed ? [points[0]] : [])].map((at) => vec(minus(at, pivot)));
  corners.slice(1).forEach((center2, i) => {
    const piece = Object.assign(new b2.b2Capsule(), { center1: corners[i], center2, radius: r });
    b2.b2CreateCapsuleShape(body, surface, piece);
  });
}

function addFixtures(world, surface, source) {
  const ground = addBody(world, {});
  for (const id of source.fixtures()) {
    const fixture = source.fixture(id);
    const points = fixture.shape === "segment" ? [fixture.from, fixture.to] : fixture.points;
    if (fixture.shape === "disc") addDisc(ground, surface, fixture.at, fixture.r);
    else addChain(world, surface, { ...fixture, points }, source.motion(id));
  }
  const { min, max } = source.settings();
  const [x0, y0, x1, y1] = [min[0] - 1, min[1] - 1, max[0] + 1, max[1] + 1];
  // prettier-ignore
  addChain(world, surface, { points: [[x0, y0], [x1, y0], [x1, y1], [x0, y1]], closed: true, r: 1 });
  b2.b2World_RebuildStaticTree(world);
}

function placeOf(body) {
  const position = b2.b2Body_GetPosition(body);
  const at = [position.x, position.y];
  position.delete();
  return at;
}

export function twinOf(source) {
  const { gravity, dt, solid } = source.settings();
  const world = b2.b2CreateWorld(Object.assign(b2.b2DefaultWorldDef(), { gravity: vec(gravity) }));
  const surface = b2.b2DefaultShapeDef();
  const { restitution, friction } = source.material(0);
  surface.material = Object.assign(surface.material, { restitution, friction });

  const balls = Array.from(source.circles("id").id, (id) => {
    const { at, v, r, mass } = source.get(id);
    const type = b2.b2BodyType.b2_dynamicBody;
    const body = addBody(world, { type, position: vec(at), linearVelocity: vec(v) });
    addDisc(body, surface, [0, 0], r);
    const rotationalInertia = mass * r * r * (solid === "disc" ? 0.5 : 0.4);
    const inertia = { mass, rotationalInertia, center: vec([0, 0]) };
    b2.b2Body_SetMassData(body, Object.assign(new b2.b2MassData(), inertia));
    return { body, mass };
  });
  addFixtures(world, surface, source);

  const [attractor] = source.attractors().values();
  const force = vec([0, 0]);
  return {
    /** Left out of its time, since most of this is the cost of calls through its bindings. */
    prepare() {
      for (const { body, mass } of attractor ? balls : []) {
        const [x, y] = minus(attractor.at, placeOf(body));
        const pull = (mass * attractor.strength) / Math.hypot(x, y, attractor.softening) ** 3;
        b2.b2Body_ApplyForceToCenter(
          body,
          Object.assign(force, { x: pull * x, y: pull * y }),
          false,
        );
      }
    },
    step: () => b2.b2World_Step(world, dt, SUBSTEPS),
    heights: () => balls.map(({ body }) => placeOf(body)[1]),
    free: () => b2.b2DestroyWorld(world),
  };
}
