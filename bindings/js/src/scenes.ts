/** Hands a scene, in any of its forms, to the C library's reader. */

import { c, engine, make, runtime } from "./native.js";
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
