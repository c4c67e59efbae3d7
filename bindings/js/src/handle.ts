/** What every part of a world's interface stands on: its C objects, and its names. */

import { CaromError } from "./error.js";
import { NONE, c, checkElement, engine, int64, position, whole } from "./native.js";
import { type Struct, make, read, write } from "./structs.js";
import type { Named } from "./types.js";

export type Argument = number | bigint;
export type Call = (...values: Argument[]) => number;

const NAMED: readonly Named[] = ["fixture", "material", "kind", "control"];
const forgotten = new FinalizationRegistry<() => void>((destroy) => destroy());

// Compilers that lower `using` look for this symbol where the runtime has none.
(Symbol as { dispose: symbol }).dispose ??= Symbol.for("Symbol.dispose");

/** A C object, which is destroyed when it is freed or can no longer be reached. */
export class Owned {
  #pointer: number;
  readonly #noun: string;
  readonly #destroy: Call;

  constructor(noun: string, pointer: number, destroy: Call) {
    [this.#noun, this.#pointer, this.#destroy] = [noun, pointer, destroy];
    forgotten.register(this, destroy.bind(null, pointer), this);
  }

  get pointer(): number {
    if (!this.#pointer) throw new CaromError("argument", `this ${this.#noun} has been freed`);
    return this.#pointer;
  }

  free(): void {
    if (forgotten.unregister(this)) this.#destroy(this.#pointer);
    this.#pointer = 0;
  }
}

export class Handle {
  readonly scene: Owned;
  readonly #world: () => number;

  /** A batch's world has the names of the scene that it came from. */
  constructor(scene: Owned, world = () => c.carom_scene_world(scene.pointer)) {
    [this.scene, this.#world] = [scene, world];
  }

  static of(scene: number): Handle {
    return new Handle(new Owned("world", scene, c.carom_scene_destroy));
  }

  get world(): number {
    return this.#world();
  }

  call(call: Call, ...values: Argument[]): void {
    const { world } = this;
    const status = call(world, ...values);
    if (status) checkElement(status, c.carom_world_error(world), c.carom_world_error_index(world));
  }

  callScene(call: Call, ...values: Argument[]): void {
    const scene = this.scene.pointer;
    engine.check(call(scene, ...values), c.carom_scene_error(scene));
  }

  /** The address, in the present scope, of what a call writes through its last argument. */
  result(call: Call, ...values: Argument[]): number {
    const at = engine.allocate();
    this.call(call, ...values, at);
    return at;
  }

  /** The start and length of the array that a call hands back through its last two arguments. */
  array(call: Call, ...values: Argument[]): [first: number, count: number] {
    const first = engine.allocate();
    const count = engine.int64At(this.result(call, ...values, first));
    return [engine.pointerAt(first), count];
  }

  /** A struct in the present scope, as its getter fills it. */
  struct(struct: Struct, getter: Call, ...values: Argument[]): number {
    const at = make(struct);
    this.call(getter, ...values, at);
    return at;
  }

  get<T>(struct: Struct, getter: Call, ...values: Argument[]): T {
    return engine.scoped(() => read<T>(struct, this.struct(struct, getter, ...values)));
  }

  change(struct: Struct, getter: Call, setter: Call, changes: object, ...values: Argument[]): void {
    engine.scoped(() => {
      const at = this.struct(struct, getter, ...values);
      this.call(setter, ...values, write(struct, at, changes, this.number));
    });
  }

  /** Returns the new number or id. The room for it starts as zeros, so either width reads alike. */
  add(struct: Struct, adder: Call, values: object): number {
    return engine.scoped(() =>
      engine.int64At(this.result(adder, make(struct, values, this.number))),
    );
  }

  ids(next: Call): number[] {
    const ids: number[] = [];
    for (let id = NONE; (id = Number(next(this.world, BigInt(id + 1)))) !== NONE;) ids.push(id);
    return ids;
  }

  /** The lowest number with this name that is at least `from`, or -1. */
  find(what: Named, name: string, from: number): number {
    const family = position("what", NAMED, what);
    return engine.scoped(() =>
      Number(c.carom_scene_find(this.scene.pointer, family, engine.putText(name), BigInt(from))),
    );
  }

  readonly number = (what: Named, name: string | number): number => {
    if (typeof name !== "string") return whole(what, name, 31);
    const number = this.find(what, name, 0);
    if (number !== NONE) return number;
    throw new CaromError("not_found", `the scene has no ${what} named "${name}"`);
  };

  name(what: Named, number: number): string | null {
    const family = position("what", NAMED, what);
    const name = c.carom_scene_name(this.scene.pointer, family, int64(what, number));
    return name ? engine.text(name) : null;
  }

  /** The ids of the fixtures with this name that have not been removed. */
  fixturesNamed(name: string): number[] {
    const ids: number[] = [];
    for (let id = this.number("fixture", name); id !== NONE;) {
      if (Number(c.carom_world_next_fixture(this.world, BigInt(id))) === id) ids.push(id);
      id = this.find("fixture", name, id + 1);
    }
    return ids;
  }

  /** All that an id or a name stands for: at least one. */
  fixtures(fixture: string | number): number[] {
    if (typeof fixture !== "string") return [this.number("fixture", fixture)];
    const ids = this.fixturesNamed(fixture);
    if (ids.length) return ids;
    throw new CaromError("not_found", `every fixture named "${fixture}" has been removed`);
  }

  onlyFixture(fixture: string | number): bigint {
    const ids = this.fixtures(fixture);
    if (ids.length === 1) return BigInt(ids[0]);
    const advice = `pass one of fixtures("${fixture}")`;
    throw new CaromError("argument", `${ids.length} fixtures share that name: ${advice}`);
  }
}

/** The key of a world's handle, which no subclass's own field can shadow. */
export const HANDLE = Symbol("handle");
