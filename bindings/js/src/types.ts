/** Keys are those of the C API and of scenes. The C headers describe each. Angles are in
 * radians, and flags are 1 or 0. Where a number stands for nothing, it is -1, or NaN if it is real. */

export type Vec = [x: number, y: number];
export type Index = "auto" | "grid" | "quadtree" | "brute";
export type EventType = "hit" | "merge" | "enter" | "exit" | "lost" | "contact" | "release";
export type Action = "bounce" | "merge" | "pass" | "sense" | "vanish";
export type Order = "largest" | "gain" | "best";
export type Bound = "none" | "wall" | "open" | "wrap";
export type Named = "fixture" | "material" | "kind" | "control";

/** A scene's keys as an object, its JSON text, or the bytes of a scene or snapshot. */
export type Scene = Readonly<Record<string, unknown>> | string | Uint8Array | ArrayBuffer;

export interface WorldOptions {
  /** In place of the scene's. */
  seed?: number;
  /** Values by key path, as `--set` takes them: `{"materials.peg.restitution": 0.6}`. */
  overrides?: Record<string, unknown>;
  /** Changes the speed, never a result. */
  index?: Index;
}

type NameKey =
  "material" | "bounds_material" | "kind" | "into" | "become" | "control" | "reverse_control";
type FlagKey =
  "cascade" | "sleeping" | "contact_events" | "closed" | "enabled" | "has_gravity_scale";

/** Some of a record's keys, with a name for any material, kind or control, and booleans for flags. */
export type Changes<Whole> = {
  readonly [Key in keyof Whole]?: Key extends NameKey
    ? number | string
    : Key extends FlagKey
      ? number | boolean
      : Key extends "only"
        ? readonly (number | string)[] | number | string | null
        : Key extends "sides"
          ? Readonly<Whole[Key]> | Bound
          : Key extends "floor"
            ? Partial<Floor>
            : Readonly<Whole[Key]>;
};

/** The surface of a table seen from above. */
export interface Floor {
  g: number;
  sliding: number;
  rolling: number;
  spinning: number;
}

export interface Settings {
  stepping: "continuous" | "discrete";
  dt: number;
  gravity: Vec;
  drag: number;
  solid: "sphere" | "disc";
  on_touch: Action;
  merge_order: Order;
  cascade: number;
  surface_tension: number;
  min: Vec;
  max: Vec;
  sides: [xmin: Bound, xmax: Bound, ymin: Bound, ymax: Bound];
  bounds_material: number;
  sleeping: number;
  floor: Floor;
  wind: Vec;
  drag_exponent: number;
  temperature: number;
  seed: number;
  contact_events: number;
}

export interface Material {
  restitution: number;
  falloff: number;
  friction: number;
  rolling: number;
  damping: number;
  kick: number;
  kick_above: number;
}

/** A circle's presets. An `r` or `mass` of 0 presets nothing. */
export interface Kind {
  color: number;
  r: number;
  mass: number;
  material: number;
  has_gravity_scale: number;
  gravity_scale: number;
  thrust: Vec;
  growth: number;
}

/** What two kinds do when they touch. With no `action`, the settings' `on_touch` counts. */
export interface Touch {
  action: Action | null;
  into: number;
  otherwise: Action;
  min_ratio: number;
  depth: number;
}

export interface Attractor {
  at: Vec;
  strength: number;
  softening: number;
  range: number;
}

export interface Press {
  time: number;
  control: number;
  value: number;
}

/** What a scene says of itself. `steps` is the length of a run. */
export interface Info {
  title: string;
  steps: number;
  seed: number;
  has_view: number;
  view_min: Vec;
  view_max: Vec;
  y_down: number;
  pending_circles: number;
  pending_presses: number;
}

export interface Circle {
  at: Vec;
  v: Vec;
  r: number;
  mass: number;
  spin: number;
  gravity_scale: number;
  /** 0xrrggbb */
  color: number;
  kind: number;
  material: number;
  /** 1 or 0; only read. */
  asleep: number;
  /** Your own: a whole number. */
  user: number;
  angle: number;
  roll: Vec;
  thrust: Vec;
  growth: number;
  /** Its turns round a wrapped world. */
  image_x: number;
  image_y: number;
}

export type CircleKeys = Changes<Omit<Circle, "asleep">>;

/** An element for each circle, in order of id. A vector holds x and y in turn. */
export interface Columns {
  id: Float64Array;
  at: Float64Array;
  v: Float64Array;
  r: Float64Array;
  mass: Float64Array;
  spin: Float64Array;
  gravity_scale: Float64Array;
  color: Int32Array;
  kind: Int32Array;
  material: Int32Array;
  asleep: Int32Array;
  user: Float64Array;
  angle: Float64Array;
  roll: Float64Array;
  thrust: Float64Array;
  growth: Float64Array;
  image: Int32Array;
}

/** Each is an array, or one number for all. */
export type ColumnValues = {
  [Name in Exclude<keyof Columns, "id" | "asleep">]?: ArrayLike<number> | number;
};

export interface WorldEvent {
  type: EventType;
  time: number;
  /** In a merge, `circle` absorbs `other`. */
  circle: number;
  other: number;
  fixture: number;
  /** 0 to 3: xmin, xmax, ymin, ymax. */
  side: number;
  at: Vec;
  /** Points at `circle`. */
  normal: Vec;
  speed: number;
  impulse: number;
  /** Of `circle`, afterwards, as are `kind` and `v`. */
  r: number;
  kind: number;
  v: Vec;
}

export interface Waypoint {
  time: number;
  at: Vec;
  v: Vec;
}

export interface Path {
  /** Now, and after each step that the circle lives through. */
  points: Waypoint[];
  events: WorldEvent[];
  /** Whether the circle met the fixture that was asked for. */
  reached: boolean;
}

/** Exactly one of `circle`, `fixture` and `side` is not -1. */
export interface Found {
  circle: number;
  fixture: number;
  side: number;
  at: Vec;
  normal: Vec;
  /** Of an overlap, the gap (0 or less); of a cast, the way travelled. */
  distance: number;
}

export interface Filter {
  /** By default, all but sensors. */
  find?: readonly ("circles" | "fixtures" | "sensors" | "walls")[];
  /** A circle to leave out. */
  ignore?: number;
  /** Leaves out all that this kind passes through. */
  kind?: number | string;
}

/** `circle`, `other`, `fixture`, `side` and `normal` are as in an event. */
export interface Contact {
  circle: number;
  other: number;
  fixture: number;
  side: number;
  at: Vec;
  normal: Vec;
  /** Negative: an overlap. */
  gap: number;
  /** Along the normal. */
  force: number;
  /** On `circle`, friction included. */
  total_force: Vec;
}

/** `circle` absorbs `other`, and then has this centre and radius. */
export interface Merge {
  circle: number;
  other: number;
  at: Vec;
  r: number;
}

export interface Split {
  /** Of volume and mass that leaves as the new circle: 0.5. */
  share?: number;
  direction?: Vec;
  speed?: number;
  /** For this long, the parts bounce off each other and do not merge. */
  rejoin_after?: number;
}

export interface Fixture {
  shape: "disc" | "segment" | "chain" | "arc" | "ellipse" | "curve";
  at: Vec;
  from: Vec;
  to: Vec;
  r: number;
  r_to: number;
  angle_from: number;
  angle_to: number;
  points: Vec[];
  closed: number;
  material: number;
  color: number;
  enabled: number;
  sensor: "none" | "touch" | "center";
  one_way: Vec;
  /** The kinds that it affects; null: all. */
  only: number[] | null;
  user: number;
  radii: Vec;
  rotation: number;
  surface_speed: number;
  breaks_after: number;
  then: "none" | "remove" | "become" | "portal";
  become: number;
  shift: Vec;
  turn: number;
}

export interface Motion {
  type: "none" | "steady" | "paddle" | "flipper" | "oscillating" | "hinge";
  velocity: Vec;
  pivot: Vec;
  spin: number;
  start: number;
  until: number;
  control: number;
  reverse_control: number;
  travel_min: number;
  travel_max: number;
  return_speed: number;
  swing: number;
  inertia: number;
  torque: number;
  return_torque: number;
  amplitude: Vec;
  period: number;
  spring: number;
  damping: number;
}

/** What replaces the world's settings in a sensor. NaN leaves the world's. */
export interface Zone {
  gravity: Vec;
  drag: number;
  wind: Vec;
  floor: Floor;
}

/** A fixture is turned by `angle` about `pivot`, then moved by `offset`. */
export interface FixtureState {
  enabled: number;
  pivot: Vec;
  offset: Vec;
  angle: number;
  velocity: Vec;
  spin: number;
  hits: number;
  enters: number;
  exits: number;
  hits_left: number;
}

export interface Count {
  name: string;
  hits: number;
  enters: number;
  exits: number;
}

/** Counts are since the scene began. */
export interface Stats {
  steps: number;
  time: number;
  circles: number;
  asleep: number;
  contacts: number;
  hits: number;
  merges: number;
  lost: number;
  limited_steps: number;
  kinetic: number;
  potential: number;
  momentum: Vec;
  /** An area, for discs. */
  volume: number;
  largest_r: number;
  largest: number;
  settled: number;
  side_events: [xmin: number, xmax: number, ymin: number, ymax: number];
  virial: number;
  translational: number;
}

/** What is done to each world of a batch. Every array is flat, with its rows world by world. */
export type Actions = ColumnValues & {
  /** For each world, the values of its controls from number 0 on. */
  controls?: ArrayLike<number>;
  /** The circles that the columns change, the same in every world. One that has gone is skipped. */
  ids?: number | ArrayLike<number>;
};

/** All that a batch can observe. What is not there reads as NaN, or 0, and has the id -1. */
export interface Readings extends Columns {
  fixture_offset: Float64Array;
  fixture_angle: Float64Array;
  fixture_hits: Float64Array;
  fixture_enters: Float64Array;
  time: Float64Array;
  steps: Float64Array;
  count: Float64Array;
  hits: Float64Array;
  merges: Float64Array;
  lost: Float64Array;
  settled: Int32Array;
  hash: BigUint64Array;
}

export type Observable = keyof Readings;
export type BatchEvent = WorldEvent & { world: number };

/** Flat arrays, world by world, and the events in the same order. */
export type Observations<Name extends Observable> = Pick<Readings, Name> & { events: BatchEvent[] };

export interface BatchOptions<Name extends Observable> {
  observe?: readonly Name[];
  /** The ids that the columns cover: by default, the world's present ones. */
  circles?: number | ArrayLike<number>;
  /** In place of `circles`: each world's first so many. */
  width?: number;
  /** Those that the `fixture_` arrays cover. */
  fixtures?: readonly (string | number)[];
  /** The types that are kept: by default none in a batch, and all for variants. */
  events?: readonly EventType[];
}

export interface VariantOptions<Name extends Observable> extends BatchOptions<Name> {
  /** By default, as many as the first column has rows for, or else one for each of `controls`. */
  count?: number;
  /** 10,000 by default. */
  maxSteps?: number;
}
