/// <reference lib="esnext.disposable" preserve="true" />

import { CaromError } from "./error.js";
import { HANDLE, Handle, type Owned } from "./handle.js";
import { c, engine, int64 } from "./native.js";
import { Queries } from "./queries.js";
import { Runner } from "./runner.js";
import type * as T from "./types.js";
import { World } from "./world.js";

/** One world of a batch, to read and change in place. Only the batch steps it. */
export class BatchWorld extends Queries {
  readonly #batch: Owned;
  readonly #index: bigint;

  /** @internal */
  constructor(names: Owned, batch: Owned, index: bigint) {
    super(new Handle(names, () => c.carom_batch_world(batch.pointer, index)));
    [this.#batch, this.#index] = [batch, index];
    Object.preventExtensions(this);
  }

  /** As a world of its own, to step or save. */
  copy(): World {
    return engine.scoped(() => {
      const made = engine.allocate();
      engine.check(c.carom_scene_from_batch(made, this.#batch.pointer, this.#index));
      return World.holding(engine.pointerAt(made));
    });
  }
}

/** Copies of a world as it is now, each of which gives the bits that it would alone. */
export class Batch<Name extends T.Observable = "at" | "v"> {
  readonly #origin: World;
  readonly #runner: Runner<Name>;

  constructor(world: World, count: number, options: T.BatchOptions<Name> = {}) {
    const origin = (this.#origin = world.copy());
    const whole = { ...options, observe: options.observe ?? (["at", "v"] as Name[]) };
    try {
      this.#runner = new Runner(origin[HANDLE], count, whole, () => origin.circles("id").id);
    } catch (error) {
      origin.free();
      throw error;
    }
  }

  /** Gives its memory back now. `using` calls this. */
  free(): void {
    this.#runner.batch.free();
    this.#origin.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }

  /** Of worlds. */
  get count(): number {
    return this.#runner.count;
  }

  world(index: number): BatchWorld {
    const { batch } = this.#runner;
    if (!c.carom_batch_world(batch.pointer, int64("index", index))) {
      throw new CaromError("not_found", `there is no world ${index} among ${this.count}`);
    }
    return new BatchWorld(this.#origin[HANDLE].scene, batch, BigInt(index));
  }

  /** In every world: acts, takes `steps` steps, and observes. */
  step(actions: T.Actions = {}, steps = 1): T.Observations<Name> {
    return this.#runner.step(actions, steps);
  }

  observe(): T.Observations<Name> {
    return this.step({}, 0);
  }

  /** Takes the worlds where `mask` is true (by default, all) back to the start, and acts on them. */
  reset(mask?: ArrayLike<boolean | number>, actions: T.Actions = {}): void {
    this.#runner.reset(mask, actions);
  }
}
