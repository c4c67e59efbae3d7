/** The engine's module, and checks of the values that go to it. */

import deflated from "carom:wasm";
import { inflateSync } from "fflate";
import { CaromError } from "./error.js";
import { parseJson } from "./json.js";
import { Module } from "./module.js";
import type { Vec } from "./types.js";

export const engine = Module.from(inflateSync(deflated) as Uint8Array<ArrayBuffer>, parseJson);
export const { c } = engine;
export const NONE = -1;

engine.memoryAdvice =
  "All worlds share 2 GiB, and the garbage collector frees none while a loop runs. " +
  "Declare each world and batch with `using`, or call its free().";

export function whole(name: string, value: unknown, bits = 53): number {
  if (Number.isInteger(value) && Math.abs(value as number) < 2 ** bits) return value as number;
  throw new CaromError("argument", `${name} must be a whole number under 2^${bits}, not ${value}`);
}

export function int64(name: string, value: unknown): bigint {
  return BigInt(whole(name, value));
}

export function real(name: string, value: unknown): number {
  if (typeof value === "number") return value;
  throw new CaromError("argument", `${name} must be a number`);
}

export function vec(name: string, value: unknown): Vec {
  const [x, y, ...rest] = Array.from((value ?? []) as unknown[]);
  if (typeof x === "number" && typeof y === "number" && rest.length === 0) return [x, y];
  throw new CaromError("argument", `${name} must be [x, y]`);
}

export function position(name: string, words: readonly string[], word: unknown): number {
  if (words.includes(word as string)) return words.indexOf(word as string);
  throw new CaromError("argument", `${name} must be one of ${words.join(", ")}, not "${word}"`);
}

/** The set of bits for some words, which are listed from the lowest bit up. */
export function bits(name: string, words: readonly string[], chosen: readonly string[]): number {
  return chosen.reduce((all, word) => all | (1 << position(name, words, word)), 0);
}

/** Throws unless the status is 0, naming the element of an array that was refused, if any. */
export function checkElement(
  status: number,
  reason: number,
  element: number | bigint,
  noun = "element",
): void {
  engine.check(status, reason, Number(element) === NONE ? "" : `${noun} ${element}: `);
}
