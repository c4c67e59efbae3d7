/** Hands a scene, in any of its forms, to the C library's reader. */

import { NODE } from "./json.js";
import { c, engine } from "./native.js";
import { make, runtime } from "./structs.js";
import type { Scene, WorldOptions } from "./types.js";

function bytesOf(scene: Scene): Uint8Array {
  if (scene instanceof Uint8Array) return scene;
  if (scene instanceof ArrayBuffer) return new Uint8Array(scene);
  return new TextEncoder().encode(typeof scene === "string" ? scene : JSON.stringify(scene));
}

export function loadScene(scene: Scene, { seed, overrides = {}, index }: WorldOptions): number {
  return engine.scoped(() => {
    const assignments = Uint32Array.from(Object.entries(overrides), ([path, value]) =>
      engine.putText(`${path}=${JSON.stringify(value)}`),
    );
    const options = make("scene_options", {
      seed,
      runtime: runtime(index),
      overrides: engine.put(assignments),
      override_count: assignments.length,
    });
    const [bytes, made, message] = [bytesOf(scene), engine.allocate(), make("message")];
    const status = c.carom_scene_load(made, engine.put(bytes), bytes.length, options, message);
    engine.check(status, message);
    return engine.pointerAt(made);
  });
}

/** A part of a scene, as `JSON.parse` would read it. */
export function readNode(node: number): unknown {
  const [type, value] = [c.carom_node_type(node), engine.allocate()];
  const length = Number(c.carom_node_count(node));
  const children = Array.from({ length }, (_, i) => c.carom_node_at(node, BigInt(i)));
  switch (type) {
    case NODE.array:
      return children.map(readNode);
    case NODE.object:
      return Object.fromEntries(
        children.map((child) => [engine.text(c.carom_node_key(child)), readNode(child)]),
      );
    case NODE.string:
      engine.check(c.carom_node_string(node, value, 0));
      return engine.text(engine.pointerAt(value));
    case NODE.boolean:
      engine.check(c.carom_node_boolean(node, value, 0));
      return engine.pointerAt(value) === 1;
    case NODE.number:
      engine.check(c.carom_node_number(node, -Infinity, Infinity, value, 0));
      return engine.view.getFloat64(value, true);
    default:
      return null;
  }
}
