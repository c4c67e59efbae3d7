/** The engine's module, and its structs as plain objects, by the table in native/layout.c. */

import { CaromError } from "./error.js";
import { parseJson } from "./json.js";
import { Module } from "./module.js";
import type { Index, Vec } from "./types.js";

export const engine = await Module.load(new URL("./carom.wasm.gzip", import.meta.url), parseJson);
export const { c } = engine;
export const NONE = -1;

interface Layout {
  size: number;
  fields: Map<string, { offset: number; type: string }>;
}

function readLayouts(): Record<string, Layout> {
  const found: Record<string, Layout> = {};
  let fields: Layout["fields"] = new Map();
  for (let row = c.crm_layout(); engine.pointerAt(row); row += 12) {
    const [text, bytes, letter] = new Uint32Array(engine.buffer, row, 3);
    const [name, type] = [engine.text(text), String.fromCharCode(letter)];
    if (type === "S") found[name] = { size: bytes, fields: (fields = new Map()) };
    else fields.set(name, { offset: bytes, type });
  }
  return found;
}

const layouts = readLayouts();

const INITS = {
  circle: c.carom_circle_init,
  columns: c.carom_columns_init,
  fixture_state: c.carom_fixture_state_init,
  path: c.carom_path_init,
  runtime: c.carom_runtime_init,
  scene_info: c.carom_scene_info_init,
  scene_options: c.carom_scene_options_init,
  search: c.carom_search_init,
  split: c.carom_split_init,
  stats: c.carom_stats_init,
  message: null,
  waypoint: null,
};

export function whole(name: string, value: unknown, bits = 53): number {
  if (Number.isInteger(value) && Math.abs(value as number) < 2 ** bits) return value as number;
  throw new CaromError("argument", `${name} must be a whole number under 2^${bits}, not ${value}`);
}

export function int64(name: string, value: unknown): bigint {
  return BigInt(whole(name, value));
}

function real(name: string, value: unknown): number {
  if (typeof value === "number") return value;
  throw new CaromError("argument", `${name} must be a number`);
}

export function vec(name: string, value: unknown): Vec {
  const [x, y, ...rest] = Array.from((value ?? []) as unknown[]);
  if (typeof x === "number" && typeof y === "number" && rest.length === 0) return [x, y];
  throw new CaromError("argument", `${name} must be [x, y]`);
}

export function position<T extends string>(name: string, words: readonly T[], word: T): number {
  if (words.includes(word)) return words.indexOf(word);
  throw new CaromError("argument", `${name} must be one of ${words.join(", ")}, not "${word}"`);
}

export function write(struct: string, at: number, values: object): void {
  const { fields } = layouts[struct];
  for (const [name, value] of Object.entries(values)) {
    const field = fields.get(name);
    if (!field) throw new CaromError("argument", `unknown key "${name}"`);
    if (value === undefined) continue;
    const place = at + field.offset;
    if (field.type === "d") engine.view.setFloat64(place, real(name, value), true);
    else if (field.type === "l") engine.view.setBigInt64(place, int64(name, value), true);
    else if (field.type === "v") new Float64Array(engine.buffer, place, 2).set(vec(name, value));
    else engine.view.setInt32(place, whole(name, value, 31), true);
  }
}

/** A struct in the present scope, with its defaults for the values not given. */
export function make(struct: keyof typeof INITS, values: object = {}): number {
  const at = engine.allocate(layouts[struct].size);
  INITS[struct]?.(at, layouts[struct].size);
  write(struct, at, values);
  return at;
}

function readField(type: string, at: number): number | string | Vec {
  const { view } = engine;
  if (type === "d") return view.getFloat64(at, true);
  if (type === "l") return engine.int64At(at);
  if (type === "v") return [view.getFloat64(at, true), view.getFloat64(at + 8, true)];
  if (type === "s") return engine.text(engine.pointerAt(at));
  return view.getInt32(at, true);
}

export function read<T>(struct: string, at: number): T {
  const values: Record<string, unknown> = {};
  for (const [name, { type, offset }] of layouts[struct].fields) {
    values[name] = readField(type, at + offset);
  }
  return values as T;
}

export function readArray<T>(struct: string, first: number, count: number): T[] {
  const { size } = layouts[struct];
  return Array.from({ length: count }, (_, i) => read<T>(struct, first + i * size));
}

export function runtime(index: Index = "auto"): number {
  return make("runtime", {
    index: position("index", ["auto", "grid", "quadtree", "brute"], index),
  });
}

/** Throws unless the status is 0, naming the element of an array that was refused, if any. */
export function checkElement(status: number, reason: number, element: number | bigint): void {
  if (!status) return;
  const place = Number(element) === NONE ? "" : `element ${element}: `;
  throw CaromError.fromStatus(status, place + engine.text(reason));
}
