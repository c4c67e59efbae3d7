import { HANDLE, type Handle } from "./handle.js";
import { c, engine, int64, real } from "./native.js";
import { make } from "./structs.js";
import type * as T from "./types.js";

/** A world's names, settings, materials, kinds, touch rules, attractors and controls. */
export class Rules {
  /** @internal */
  readonly [HANDLE]: Handle;

  /** @internal */
  constructor(handle: Handle) {
    this[HANDLE] = handle;
  }

  get time(): number {
    return c.carom_world_time(this[HANDLE].world);
  }

  /** Those taken so far. */
  get steps(): number {
    return Number(c.carom_world_steps(this[HANDLE].world));
  }

  /** The number by which events and arrays know a name: the lowest, if several share it. */
  number(what: T.Named, name: string | number): number {
    return this[HANDLE].number(what, name);
  }

  name(what: T.Named, number: number): string | null {
    return this[HANDLE].name(what, number);
  }

  settings(): T.Settings {
    return this[HANDLE].get("settings", c.carom_world_get_settings);
  }

  /** Changes all or none: `configure({ dt: 0.01, floor: { g: 9.8 } })`. */
  configure(changes: T.Changes<T.Settings>): void {
    const [getter, setter] = [c.carom_world_get_settings, c.carom_world_set_settings];
    this[HANDLE].change("settings", getter, setter, changes);
  }

  /** Frozen, since changing one number of it could have no effect. Assign a whole vector. */
  get gravity(): Readonly<T.Vec> {
    return Object.freeze(this.settings().gravity);
  }

  set gravity(gravity: Readonly<T.Vec>) {
    this.configure({ gravity });
  }

  get dt(): number {
    return this.settings().dt;
  }

  set dt(dt: number) {
    this.configure({ dt });
  }

  /** By number. */
  materials(): T.Material[] {
    const length = c.carom_world_material_count(this[HANDLE].world);
    return Array.from({ length }, (_, number) => this.material(number));
  }

  material(material: string | number): T.Material {
    const number = this.number("material", material);
    return this[HANDLE].get("material", c.carom_world_get_material, number);
  }

  /** Returns its number. */
  addMaterial(material: T.Changes<T.Material>): number {
    return this[HANDLE].add("material", c.carom_world_add_material, material);
  }

  setMaterial(material: string | number, changes: T.Changes<T.Material>): void {
    const [getter, setter] = [c.carom_world_get_material, c.carom_world_set_material];
    this[HANDLE].change("material", getter, setter, changes, this.number("material", material));
  }

  /** By number. */
  kinds(): T.Kind[] {
    const length = c.carom_world_kind_count(this[HANDLE].world);
    return Array.from({ length }, (_, number) => this.kind(number));
  }

  kind(kind: string | number): T.Kind {
    return this[HANDLE].get("kind", c.carom_world_get_kind, this.number("kind", kind));
  }

  /** Returns its number. */
  addKind(kind: T.Changes<T.Kind> = {}): number {
    const whole = { has_gravity_scale: kind.gravity_scale !== undefined, ...kind };
    return this[HANDLE].add("kind", c.carom_world_add_kind, whole);
  }

  touch(a: string | number, b: string | number): T.Touch {
    const kinds = [this.number("kind", a), this.number("kind", b)];
    return this[HANDLE].get("touch", c.carom_world_get_touch_rule, ...kinds);
  }

  /** Replaces the rule for two kinds. null takes it back. */
  setTouch(a: string | number, b: string | number, rule: T.Action | T.Changes<T.Touch> | null) {
    const handle = this[HANDLE];
    const whole = typeof rule === "string" || rule === null ? { action: rule } : rule;
    engine.scoped(() => {
      const kinds = [this.number("kind", a), this.number("kind", b)];
      handle.call(c.carom_world_set_touch_rule, ...kinds, make("touch", whole, handle.number));
    });
  }

  /** By id. */
  attractors(): Map<number, T.Attractor> {
    const handle = this[HANDLE];
    const get = (id: number) =>
      handle.get<T.Attractor>("attractor", c.carom_world_get_attractor, BigInt(id));
    return new Map(handle.ids(c.carom_world_next_attractor).map((id) => [id, get(id)]));
  }

  /** Returns its id. */
  addAttractor(attractor: T.Changes<T.Attractor>): number {
    return this[HANDLE].add("attractor", c.carom_world_add_attractor, attractor);
  }

  setAttractor(id: number, changes: T.Changes<T.Attractor>): void {
    const [getter, setter] = [c.carom_world_get_attractor, c.carom_world_set_attractor];
    this[HANDLE].change("attractor", getter, setter, changes, int64("id", id));
  }

  removeAttractor(id: number): void {
    this[HANDLE].call(c.carom_world_remove_attractor, int64("id", id));
  }

  /** Sets a paddle's or flipper's control (0 releases it), now or at a coming time. */
  press(control: string | number, value = 1, time = this.time): void {
    const number = this.number("control", control);
    this[HANDLE].call(c.carom_world_press, number, value, real("time", time));
  }

  /** Its present value. */
  control(control: string | number): number {
    return engine.scoped(() => {
      const at = this[HANDLE].result(c.carom_world_get_control, this.number("control", control));
      return engine.view.getFloat64(at, true);
    });
  }
}
