/// <reference lib="esnext.disposable" preserve="true" />

import { CaromError } from "./error.js";
import { HANDLE, Handle } from "./handle.js";
import { NONE, bits, c, engine, int64, whole } from "./native.js";
import { Queries } from "./queries.js";
import { Runner, countRows } from "./runner.js";
import { loadScene, readNode } from "./scenes.js";
import { EVENT_TYPES, make, read, readArray, readEvents, sizeOf, write } from "./structs.js";
import type * as T from "./types.js";

/** A running scene. What it hands back is a copy, which later steps leave alone. */
export class World extends Queries {
  constructor(scene: T.Scene = {}, options: T.WorldOptions = {}) {
    super(scene instanceof Handle ? scene : Handle.of(loadScene(scene, options)));
    // So that setting a misspelt property, which could have no effect, is an error.
    if (new.target === World) Object.preventExtensions(this);
  }

  /** @internal */
  static holding(scene: number): World {
    return new World(Handle.of(scene) as unknown as T.Scene);
  }

  /** Gives its memory back now, and not when the garbage collector does. `using` calls this. */
  free(): void {
    this[HANDLE].scene.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }

  /** Takes one step and returns its events. */
  step(): T.WorldEvent[] {
    return this.run(1, EVENT_TYPES);
  }

  /** Takes `steps` steps (default: the scene's), and returns the events of the types listed. */
  run(steps?: number, events: readonly T.EventType[] = []): T.WorldEvent[] {
    const handle = this[HANDLE];
    return engine.scoped(() => {
      const total = whole("steps", steps ?? this.info().steps);
      if (total < 0) throw new CaromError("argument", "steps must not be negative");
      handle.call(c.carom_world_record, bits("an event's type", EVENT_TYPES, events));
      const count = engine.allocate();
      const kept: T.WorldEvent[] = [];
      for (let step = 0; step < total; step++) {
        handle.callScene(c.carom_scene_step);
        const first = c.carom_world_events(handle.world, count);
        const velocities = c.carom_world_event_velocities(handle.world, count);
        for (const event of readEvents(first, velocities, engine.int64At(count))) kept.push(event);
      }
      return kept;
    });
  }

  /** A circle's exact coming path, ending early when it meets the fixture `until`. */
  predict(id: number, steps: number, until?: string | number): T.Path {
    return engine.scoped(() => {
      const [struct, goal] = [make("path"), BigInt(this.number("fixture", until ?? NONE))];
      const asked = [int64("id", id), int64("steps", steps), goal];
      this[HANDLE].callScene(c.carom_scene_predict, ...asked, struct);
      const path = read<Record<string, number>>("path", struct);
      return {
        points: readArray<T.Waypoint>("waypoint", path.points, path.point_count),
        events: readEvents(path.events, path.event_velocities, path.event_count),
        reached: path.reached === 1,
      };
    });
  }

  /**
   * Runs variants of this world to rest, and observes where each ended. Each takes its row of the
   * actions: `tryVariants({ ids: cue, v: [1, 0, 0, 1] })` tries two shots.
   */
  tryVariants<Name extends T.Observable = "id" | "at" | "time" | "settled">(
    actions: T.Actions,
    { count, maxSteps = 10_000, ...options }: T.VariantOptions<Name> = {},
  ): T.Observations<Name> {
    const observe = options.observe ?? (["id", "at", "time", "settled"] as Name[]);
    const asked = { ...options, observe, events: options.events ?? EVENT_TYPES };
    const runner = new Runner(this[HANDLE], 0, asked, () => this.circles("id").id);
    try {
      return runner.try(actions, count ?? countRows(actions), maxSteps);
    } finally {
      runner.batch.free();
    }
  }

  /** Takes an entry of a scene's `fixtures`, and returns its id. */
  addFixture(fixture: Readonly<Record<string, unknown>>): number {
    return engine.scoped(() => {
      const [text, id] = [new TextEncoder().encode(JSON.stringify(fixture)), engine.allocate()];
      this[HANDLE].callScene(c.carom_scene_add_fixture, engine.put(text), text.length, id);
      return engine.int64At(id);
    });
  }

  /** The events of the fixtures with each name. */
  counts(): T.Count[] {
    return engine.scoped(() => {
      const [first, count] = [engine.allocate(), engine.allocate()];
      this[HANDLE].callScene(c.carom_scene_counts, first, count);
      return readArray("count", engine.pointerAt(first), engine.int64At(count));
    });
  }

  info(): T.Info {
    return engine.scoped(() => {
      const info = make("scene_info");
      this[HANDLE].callScene(c.carom_scene_get_info, info);
      return read("scene_info", info);
    });
  }

  /** The scene's `rules` or `art`, as `JSON.parse` would read it, or null. */
  section(key: "rules" | "art"): unknown {
    const scene = this[HANDLE].scene.pointer;
    return engine.scoped(() => readNode(c.carom_scene_section(scene, engine.putText(key))));
  }

  /** The scene's presses that are still to come. */
  presses(): T.Press[] {
    return engine.scoped(() => {
      const count = engine.allocate();
      const first = c.carom_scene_presses(this[HANDLE].scene.pointer, count);
      return readArray("press", first, engine.int64At(count));
    });
  }

  /** Replaces them. */
  setPresses(presses: readonly Required<T.Changes<T.Press>>[]): void {
    const handle = this[HANDLE];
    engine.scoped(() => {
      const size = sizeOf("press");
      const first = engine.allocate(presses.length * size);
      presses.forEach((press, i) => write("press", first + i * size, press, handle.number));
      handle.callScene(c.carom_scene_set_presses, first, BigInt(presses.length));
    });
  }

  /** It goes on bit for bit. In a loop, declare it with `using`. */
  copy(): World {
    return engine.scoped(() => {
      const made = engine.allocate();
      this[HANDLE].callScene(c.carom_scene_clone, made);
      return World.holding(engine.pointerAt(made));
    });
  }

  /** A snapshot, from which `new World(snapshot)` or `carom run` goes on bit for bit. */
  save(): Uint8Array {
    return engine.scoped(() => {
      const size = engine.allocate();
      this[HANDLE].callScene(c.carom_scene_save, 0, 0, size);
      const snapshot = engine.allocate(engine.pointerAt(size));
      this[HANDLE].callScene(c.carom_scene_save, snapshot, engine.pointerAt(size), size);
      return engine.bytes(snapshot, engine.pointerAt(size)).slice();
    });
  }

  /** Goes back to a snapshot. */
  restore(snapshot: Uint8Array): void {
    engine.scoped(() =>
      this[HANDLE].callScene(c.carom_scene_restore, engine.put(snapshot), snapshot.length),
    );
  }
}
