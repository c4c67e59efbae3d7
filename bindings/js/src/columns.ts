/** Arrays on their way in and out of the engine's memory. All allocate in the present scope. */

import { CaromError } from "./error.js";
import { engine, int64, whole } from "./native.js";
import { make } from "./structs.js";

/** Whole numbers of 64 bits reach JavaScript as doubles, which hold every id. */
type Form = [type: "real" | "int32" | "int64" | "hash", numbers: 1 | 2];

const COLUMNS: Record<string, Form> = {
  id: ["int64", 1],
  at: ["real", 2],
  v: ["real", 2],
  r: ["real", 1],
  mass: ["real", 1],
  spin: ["real", 1],
  gravity_scale: ["real", 1],
  color: ["int32", 1],
  kind: ["int32", 1],
  material: ["int32", 1],
  asleep: ["int32", 1],
  user: ["int64", 1],
  angle: ["real", 1],
  roll: ["real", 2],
  thrust: ["real", 2],
  growth: ["real", 1],
  image: ["int32", 2],
};

/** A batch's other arrays. */
const OUTPUTS: Record<string, Form> = {
  fixture_offset: ["real", 2],
  fixture_angle: ["real", 1],
  fixture_hits: ["int64", 1],
  fixture_enters: ["int64", 1],
  time: ["real", 1],
  steps: ["int64", 1],
  count: ["int64", 1],
  hits: ["int64", 1],
  merges: ["int64", 1],
  lost: ["int64", 1],
  settled: ["int32", 1],
  hash: ["hash", 1],
};

export const COLUMN_NAMES = Object.keys(COLUMNS);
export const OUTPUT_NAMES = Object.keys(OUTPUTS);
const FORMS = new Map(Object.entries({ ...COLUMNS, ...OUTPUTS, controls: ["real", 1] as Form }));

export function formOf(name: string): Form {
  const form = FORMS.get(name);
  if (!form) throw new CaromError("argument", `unknown key "${name}"`);
  return form;
}

export function countPoints(name: string, xy: ArrayLike<number>): number {
  if (xy?.length % 2 === 0) return xy.length / 2;
  throw new CaromError("argument", `${name} must hold x and y in turn`);
}

export function putColumn(name: string, values: ArrayLike<number> | number, count: number): number {
  const [type, numbers] = formOf(name);
  const length = numbers * count;
  const given = typeof values === "number" ? new Float64Array(length).fill(values) : values;
  if (given?.length !== length) throw new CaromError("argument", `${name} needs ${length} numbers`);
  if (!ArrayBuffer.isView(given) && Array.from(given).some((each) => typeof each !== "number")) {
    throw new CaromError("argument", `${name} must be a flat array of numbers`);
  }
  if (type === "int64") return engine.put(BigInt64Array.from(given, (n) => int64(name, n)));
  if (type === "int32") return engine.put(Int32Array.from(given, (n) => whole(name, n, 31)));
  return engine.put(given instanceof Float64Array ? given : Float64Array.from(given));
}

export function putColumns(columns: object, count: number, id: number): number {
  const pointers = Object.entries(columns)
    .filter(([, values]) => values !== undefined)
    .map(([name, values]) => [name, putColumn(name, values, count)]);
  return make("columns", { ...Object.fromEntries(pointers), id });
}

export function emptyColumn(name: string, count: number): number {
  const [type, numbers] = formOf(name);
  return engine.allocate(numbers * count * (type === "int32" ? 4 : 8));
}

export function copyIds(first: number, count: number): Float64Array {
  const halves = new Int32Array(engine.buffer, first, 2 * count);
  const ids = new Float64Array(count);
  for (let i = 0; i < count; i++) ids[i] = (halves[2 * i] >>> 0) + halves[2 * i + 1] * 2 ** 32;
  return ids;
}

export function copyColumn(name: string, first: number, count: number): ArrayBufferView {
  const [type, numbers] = formOf(name);
  if (type === "int64") return copyIds(first, count);
  const Numbers = { real: Float64Array, int32: Int32Array, hash: BigUint64Array }[type];
  return new Numbers(engine.buffer, first, numbers * count).slice();
}
