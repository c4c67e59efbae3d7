/** Arrays on their way in and out of the engine's memory. All allocate in the present scope. */

import { CaromError } from "./error.js";
import { engine, int64, make, whole } from "./native.js";
import type { Columns } from "./types.js";

export type ColumnName = keyof Columns;

const INTEGERS = ["color", "kind", "material", "asleep"];
const VECTORS = ["at", "v"];
export const COLUMN_NAMES = ["id", "r", "mass", "spin", "gravity_scale", ...VECTORS, ...INTEGERS];

function lengthOf(name: string, count: number): number {
  return VECTORS.includes(name) ? 2 * count : count;
}

export function countPoints(name: string, xy: ArrayLike<number>): number {
  if (xy?.length % 2 === 0) return xy.length / 2;
  throw new CaromError("argument", `${name} must hold x and y in turn`);
}

export function putColumn(name: string, values: ArrayLike<number> | number, count: number): number {
  const length = lengthOf(name, count);
  const given = typeof values === "number" ? new Float64Array(length).fill(values) : values;
  if (given?.length !== length) throw new CaromError("argument", `${name} needs ${length} numbers`);
  if (!ArrayBuffer.isView(given) && Array.from(given).some((each) => typeof each !== "number")) {
    throw new CaromError("argument", `${name} must be a flat array of numbers`);
  }
  if (name === "id") return engine.put(BigInt64Array.from(given, (id) => int64("an id", id)));
  if (INTEGERS.includes(name)) return engine.put(Int32Array.from(given, (n) => whole(name, n, 31)));
  return engine.put(given instanceof Float64Array ? given : Float64Array.from(given));
}

export function putColumns(columns: object, count: number, id: number): number {
  const pointers = Object.entries(columns)
    .filter(([, values]) => values !== undefined)
    .map(([name, values]) => [name, putColumn(name, values, count)]);
  return make("columns", { ...Object.fromEntries(pointers), id });
}

export function emptyColumn(name: string, count: number): number {
  return engine.allocate(lengthOf(name, count) * (INTEGERS.includes(name) ? 4 : 8));
}

export function copyIds(first: number, count: number): Float64Array {
  const halves = new Uint32Array(engine.buffer, first, 2 * count);
  return new Float64Array(count).map((_, i) => halves[2 * i] + halves[2 * i + 1] * 2 ** 32);
}

export function copyColumn(name: string, first: number, count: number): Columns[ColumnName] {
  if (name === "id") return copyIds(first, count);
  const Numbers = INTEGERS.includes(name) ? Int32Array : Float64Array;
  return new Numbers(engine.buffer, first, lengthOf(name, count)).slice();
}
