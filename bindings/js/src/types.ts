/** Keys are those of the C API and of scenes. Where a number stands for nothing, it is -1. */

export type Vec = [x: number, y: number];
export type Index = "auto" | "grid" | "quadtree" | "brute";
export type EventType = "hit" | "merge" | "enter" | "exit" | "lost";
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
}

export type CircleKeys = Partial<Omit<Circle, "kind" | "material" | "asleep">> & {
  kind?: number | string;
  material?: number | string;
};

/** An element for each circle, in order of id. `at` and `v` hold x and y in turn. */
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
  /** Of `circle`, afterwards, as is `kind`. */
  r: number;
  kind: number;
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

export interface Split {
  /** Of volume and mass that leaves as the new circle: 0.5. */
  share?: number;
  direction?: Vec;
  speed?: number;
  /** For this long, the parts bounce off each other and do not merge. */
  rejoin_after?: number;
}

/** A fixture is turned by `angle` about `pivot`, then moved by `offset`. */
export interface FixtureState {
  enabled: number;
  pivot: Vec;
  offset: Vec;
  angle: number;
  velocity: Vec;
  spin: number;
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
}
