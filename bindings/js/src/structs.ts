/** The engine's structs as plain objects, by the table in native/layout.c. */

import { CaromError } from "./error.js";
import { NONE, c, engine, int64, position, real, vec, whole } from "./native.js";
import type { EventType, Index, Named, Vec, WorldEvent } from "./types.js";

export type Numbering = (what: Named, name: string | number) => number;

interface Field {
  offset: number;
  type: string;
  /** Of its constants, from 0 up. */
  words?: readonly string[];
}

const ACTIONS = ["bounce", "merge", "pass", "sense", "vanish"];
export const ORDERS = ["largest", "gain", "best"];
export const EVENT_TYPES: readonly EventType[] = [
  "hit",
  "merge",
  "enter",
  "exit",
  "lost",
  "contact",
  "release",
];

const WORDS: Record<string, readonly string[]> = {
  "runtime.index": ["auto", "grid", "quadtree", "brute"],
  "settings.stepping": ["continuous", "discrete"],
  "settings.solid": ["sphere", "disc"],
  "settings.on_touch": ACTIONS,
  "settings.merge_order": ORDERS,
  "settings.sides": ["none", "wall", "open", "wrap"],
  "touch.action": ACTIONS,
  "touch.otherwise": ACTIONS,
  "fixture.shape": ["disc", "segment", "chain", "arc", "ellipse", "curve"],
  "fixture.sensor": ["none", "touch", "center"],
  "fixture.then": ["none", "remove", "become", "portal"],
  "motion.type": ["none", "steady", "paddle", "flipper", "oscillating", "hinge"],
};

/** The fields that may be given as a name. */
const NAMES: Record<string, Named | undefined> = {
  material: "material",
  bounds_material: "material",
  kind: "kind",
  into: "kind",
  become: "kind",
  control: "control",
  reverse_control: "control",
};

const INITS = {
  actions: c.carom_actions_init,
  attractor: c.carom_attractor_init,
  circle: c.carom_circle_init,
  columns: c.carom_columns_init,
  filter: c.carom_filter_init,
  fixture: c.carom_fixture_init,
  fixture_state: c.carom_fixture_state_init,
  kind: c.carom_kind_init,
  material: c.carom_material_init,
  motion: c.carom_motion_init,
  observations: c.carom_observations_init,
  path: c.carom_path_init,
  runtime: c.carom_runtime_init,
  scene_info: c.carom_scene_info_init,
  scene_options: c.carom_scene_options_init,
  search: c.carom_search_init,
  settings: c.carom_settings_init,
  split: c.carom_split_init,
  stats: c.carom_stats_init,
  touch: c.carom_touch_init,
  zone: c.carom_zone_init,
  message: null,
  waypoint: null,
};
export type Struct = keyof typeof INITS;

function readLayouts() {
  const found: Record<string, { size: number; fields: Map<string, Field> }> = {};
  const names = engine.text(c.crm_layout_names()).trim().split(" ");
  const rows = new Uint16Array(engine.buffer, c.crm_layout(), 2 * names.length);
  let struct = "";
  names.forEach((name, i) => {
    const [bytes, type] = [rows[2 * i], String.fromCharCode(rows[2 * i + 1])];
    if (type === "S") found[(struct = name)] = { size: bytes, fields: new Map() };
    else found[struct].fields.set(name, { offset: bytes, type, words: WORDS[`${struct}.${name}`] });
  });
  return found;
}

const layouts = readLayouts();
const SIDES = [0, 1, 2, 3];

export const sizeOf = (struct: string) => layouts[struct].size;

function integer(name: string, { words }: Field, value: unknown, number?: Numbering): number {
  if (words) return value === null ? NONE : position(name, words, value);
  const what = NAMES[name];
  if (what && number) return number(what, value as string | number);
  return typeof value === "boolean" ? Number(value) : whole(name, value, 31);
}

function writeField(name: string, field: Field, at: number, value: unknown, number?: Numbering) {
  const { type } = field;
  if (type === "d") engine.view.setFloat64(at, real(name, value), true);
  else if (type === "l" || type === "u") engine.view.setBigInt64(at, int64(name, value), true);
  else if (type === "v") new Float64Array(engine.buffer, at, 2).set(vec(name, value));
  else if (type === "f") write("floor", at, value as object);
  else if (type === "I") {
    const all = Array.isArray(value) && value.length === 4 ? value : SIDES.map(() => value);
    new Int32Array(engine.buffer, at, 4).set(all.map((each) => integer(name, field, each)));
  } else {
    // Looking up a name may grow the memory, so it comes before the view is taken.
    const result = integer(name, field, value, number);
    engine.view.setInt32(at, result, true);
  }
}

export function write(struct: string, at: number, values: object, number?: Numbering): number {
  if (typeof values !== "object" || values === null) {
    throw new CaromError("argument", `the ${struct} must be an object`);
  }
  const { fields } = layouts[struct];
  for (const [name, value] of Object.entries(values)) {
    const field = fields.get(name);
    if (!field) throw new CaromError("argument", `unknown key "${name}"`);
    if (value !== undefined) writeField(name, field, at + field.offset, value, number);
  }
  return at;
}

/** A struct in the present scope, with its defaults for the values not given. */
export function make(struct: Struct, values: object = {}, number?: Numbering): number {
  const at = engine.allocate(sizeOf(struct));
  INITS[struct]?.(at, sizeOf(struct));
  return write(struct, at, values, number);
}

export function readVec(at: number): Vec {
  return [engine.view.getFloat64(at, true), engine.view.getFloat64(at + 8, true)];
}

function readField({ type, words }: Field, at: number): unknown {
  if (type === "d") return engine.view.getFloat64(at, true);
  if (type === "l") return engine.int64At(at);
  if (type === "v") return readVec(at);
  if (type === "u") return Number(engine.view.getBigUint64(at, true));
  if (type === "s") return engine.text(engine.pointerAt(at));
  if (type === "f") return read("floor", at);
  if (type === "L") return SIDES.map((side) => engine.int64At(at + 8 * side));
  if (type === "I") return SIDES.map((side) => words?.[engine.view.getInt32(at + 4 * side, true)]);
  const value = engine.view.getInt32(at, true);
  return words ? (words[value] ?? null) : value;
}

export function read<T>(struct: string, at: number): T {
  const values: Record<string, unknown> = {};
  for (const [name, field] of layouts[struct].fields) {
    values[name] = readField(field, at + field.offset);
  }
  return values as T;
}

export function readArray<T>(struct: string, first: number, count: number): T[] {
  const size = sizeOf(struct);
  return Array.from({ length: count }, (_, i) => read<T>(struct, first + i * size));
}

export function readEvents(first: number, velocities: number, count: number): WorldEvent[] {
  const events = readArray<WorldEvent>("event", first, count);
  events.forEach((event, i) => {
    event.type = EVENT_TYPES[Math.log2(Number(event.type))];
    event.v = readVec(velocities + 16 * i);
  });
  return events;
}

export const runtime = (index: Index = "auto") => make("runtime", { index });
