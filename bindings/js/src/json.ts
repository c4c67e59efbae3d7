/** The JSON parser of src/scene/document.h, over JSON.parse. */

import { CaromError } from "./error.js";
import type { Module } from "./module.js";

export const NODE = { null: 1, boolean: 2, number: 3, string: 4, array: 5, object: 6 };
const MAX_NESTING = 64;
const MESSAGE_BYTES = 1024;

/** JSON.parse would drop a repeated key and move a numeric one, so each gets a prefix "N:". */
function parseKeepingKeys(bytes: Uint8Array): unknown {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    JSON.parse(text);
    return JSON.parse(
      text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g, (string, colon, position) =>
        colon ? `"${position}:${string.slice(1)}` : string,
      ),
    );
  } catch (error) {
    throw new CaromError("format", (error as Error).message);
  }
}

function addNode(module: Module, parent: number, key: string | null, value: unknown): number {
  const { c } = module;
  const node = module.scoped(() => {
    const name = key === null ? 0 : module.putText(key);
    if (typeof value === "string")
      return c.crm_node_add_string(parent, name, module.putText(value));
    if (typeof value === "number") return c.crm_node_add(parent, name, NODE.number, value);
    if (typeof value === "boolean")
      return c.crm_node_add(parent, name, NODE.boolean, Number(value));
    const type = value === null ? NODE.null : Array.isArray(value) ? NODE.array : NODE.object;
    return c.crm_node_add(parent, name, type, 0);
  });
  if (!node) throw new CaromError("memory", "out of memory");
  return node;
}

function addChildren(module: Module, node: number, value: unknown, depth: number): void {
  if (typeof value !== "object" || value === null) return;
  if (depth >= MAX_NESTING) throw new CaromError("format", `nested over ${MAX_NESTING} deep`);
  const seen = new Set<string>();
  for (const [prefixed, child] of Object.entries(value)) {
    const key = Array.isArray(value) ? null : prefixed.slice(prefixed.indexOf(":") + 1);
    if (key !== null) {
      if (seen.has(key)) throw new CaromError("format", `duplicate key "${key}"`);
      seen.add(key);
    }
    addChildren(module, addNode(module, node, key, child), child, depth + 1);
  }
}

export function parseJson(
  module: Module,
  text: number,
  size: number,
  root: number,
  message: number,
): number {
  try {
    const value = parseKeepingKeys(module.bytes(text, size));
    const node = addNode(module, 0, null, value);
    module.view.setUint32(root, node, true);
    addChildren(module, node, value, 0);
    return 0;
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    const room = module.bytes(message, MESSAGE_BYTES).fill(0).subarray(0, -1);
    new TextEncoder().encodeInto(error.message, room);
    return error.status;
  }
}
