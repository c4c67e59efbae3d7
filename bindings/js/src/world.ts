import * as columns from "./columns.js";
import { CaromError } from "./error.js";
import { NONE, c, checkElement, engine, int64, make, position, read } from "./native.js";
import { readArray, vec, whole, write } from "./native.js";
import { loadScene } from "./scenes.js";
import type * as T from "./types.js";

type Argument = number | bigint;
type Call = (...values: Argument[]) => number;

const EVENT_TYPES: readonly T.EventType[] = ["hit", "merge", "enter", "exit", "lost"];
const NAMED: readonly T.Named[] = ["fixture", "material", "kind", "control"];
const forgotten = new FinalizationRegistry<number>((scene) => c.carom_scene_destroy(scene));

function readEvents(first: number, count: number): T.WorldEvent[] {
  const events = readArray<T.WorldEvent>("event", first, count);
  for (const event of events) event.type = EVENT_TYPES[Math.log2(Number(event.type))];
  return events;
}

/** A running scene. What it hands back is a copy, which later steps leave alone. */
export class World {
  #handle: number;

  constructor(scene: T.Scene = {}, options: T.WorldOptions = {}) {
    this.#handle = loadScene(scene, options);
    forgotten.register(this, this.#handle, this);
    // So that `world.gravity = ...`, which could have no effect, is an error.
    if (new.target === World) Object.preventExtensions(this);
  }

  /** Gives its memory back now, and not when the garbage collector gets round to it. */
  free(): void {
    if (forgotten.unregister(this)) c.carom_scene_destroy(this.#handle);
    this.#handle = 0;
  }

  get time(): number {
    return c.carom_world_time(this.#world);
  }

  /** Of circles. */
  get count(): number {
    return Number(c.carom_world_circle_count(this.#world));
  }

  /** Whether every circle has come to rest. */
  get settled(): boolean {
    return c.carom_world_settled(this.#world) === 1;
  }

  /** Takes one step and returns its events. */
  step(): T.WorldEvent[] {
    return this.run(1, EVENT_TYPES);
  }

  /** Takes `steps` steps (default: the scene's), and returns the events of the types listed. */
  run(steps?: number, events: readonly T.EventType[] = []): T.WorldEvent[] {
    return engine.scoped(() => {
      const total = whole("steps", steps ?? this.#sceneSteps());
      if (total < 0) throw new CaromError("argument", "steps must not be negative");
      const bits = events.map((type) => 1 << position("an event's type", EVENT_TYPES, type));
      this.#call(
        c.carom_world_record,
        bits.reduce((all, bit) => all | bit, 0),
      );
      const count = engine.allocate();
      const kept: T.WorldEvent[] = [];
      for (let step = 0; step < total; step++) {
        this.#callScene(c.carom_scene_step);
        const first = c.carom_world_events(this.#world, count);
        for (const event of readEvents(first, engine.int64At(count))) kept.push(event);
      }
      return kept;
    });
  }

  /** Returns the new circle's id. */
  add(circle: T.CircleKeys): number {
    return engine.scoped(() => {
      const id = engine.allocate();
      this.#call(c.carom_world_add_circle, make("circle", this.#numbered(circle)), id);
      return engine.int64At(id);
    });
  }

  get(id: number): T.Circle {
    return engine.scoped(() => read("circle", this.#circle(id)));
  }

  set(id: number, changes: T.CircleKeys): void {
    engine.scoped(() => {
      const circle = this.#circle(id);
      write("circle", circle, this.#numbered(changes));
      this.#call(c.carom_world_set_circle, BigInt(id), circle);
    });
  }

  /** Adds all or none, and returns their ids. */
  addAll(values: T.ColumnValues & { at: ArrayLike<number> }): Float64Array {
    return engine.scoped(() => {
      const count = columns.countPoints("at", values.at);
      const ids = columns.emptyColumn("id", count);
      this.#call(c.carom_world_add_circles, columns.putColumns(values, count, ids), BigInt(count));
      return columns.copyIds(ids, count);
    });
  }

  /** The columns that are named, or all: `circles("at", "r")` is all that drawing needs. */
  circles<Name extends keyof T.Columns>(...names: Name[]): Pick<T.Columns, Name> {
    return engine.scoped(() => {
      const count = this.count;
      const wanted = [...new Set(names.length ? names : columns.COLUMN_NAMES)];
      const places = wanted.map((name) => [name, columns.emptyColumn(name, count)] as const);
      const struct = make("columns", Object.fromEntries(places));
      this.#call(c.carom_world_read_circles, 0n, struct, BigInt(count), engine.allocate());
      return Object.fromEntries(
        places.map(([name, at]) => [name, columns.copyColumn(name, at, count)]),
      );
    }) as Pick<T.Columns, Name>;
  }

  /** Changes all or none. */
  setAll(ids: ArrayLike<number>, values: T.ColumnValues): void {
    engine.scoped(() => {
      const struct = columns.putColumns(
        values,
        ids.length,
        columns.putColumn("id", ids, ids.length),
      );
      this.#call(c.carom_world_write_circles, struct, BigInt(ids.length));
    });
  }

  remove(ids: number | ArrayLike<number>): void {
    const count = typeof ids === "number" ? 1 : ids.length;
    engine.scoped(() =>
      this.#call(c.carom_world_remove_circles, columns.putColumn("id", ids, count), BigInt(count)),
    );
  }

  push(id: number, impulse: T.Vec): void {
    this.#call(c.carom_world_push, int64("id", id), ...vec("impulse", impulse));
  }

  /** Keeps the density. */
  resize(id: number, r: number): void {
    this.#call(c.carom_world_resize, int64("id", id), r);
  }

  /** Keeps volume and momentum, and returns the new circle's id. */
  split(id: number, how: T.Split = {}): number {
    return engine.scoped(() => {
      const part = engine.allocate();
      this.#call(c.carom_world_split, int64("id", id), make("split", how), part);
      return engine.int64At(part);
    });
  }

  /** Sets a paddle's or flipper's control (0 releases it), now or at a coming time. */
  press(control: string | number, value = 1, time = this.time): void {
    this.#call(c.carom_world_press, this.number("control", control), value, time);
  }

  /** Takes an entry of a scene's `fixtures`, and returns its id. */
  addFixture(fixture: Readonly<Record<string, unknown>>): number {
    return engine.scoped(() => {
      const [text, id] = [new TextEncoder().encode(JSON.stringify(fixture)), engine.allocate()];
      this.#callScene(c.carom_scene_add_fixture, engine.put(text), text.length, id);
      return engine.int64At(id);
    });
  }

  removeFixture(fixture: string | number): void {
    this.#call(c.carom_world_remove_fixture, this.#fixture(fixture));
  }

  /** Switches a fixture, or all those with one name, on or off. */
  enable(fixture: string | number, enabled = true): void {
    for (let id = this.number("fixture", fixture); id !== NONE;) {
      this.#call(c.carom_world_enable_fixture, BigInt(id), Number(enabled));
      id = typeof fixture === "string" ? this.#find("fixture", fixture, id + 1) : NONE;
    }
  }

  /** Moves a fixture from where it was defined, sweeping nothing on the way. */
  place(fixture: string | number, offset: T.Vec, angle = 0): void {
    this.#call(
      c.carom_world_place_fixture,
      this.#fixture(fixture),
      ...vec("offset", offset),
      angle,
    );
  }

  fixtureState(fixture: string | number): T.FixtureState {
    return engine.scoped(() => {
      const state = make("fixture_state");
      this.#call(c.carom_world_get_fixture_state, this.#fixture(fixture), state);
      return read("fixture_state", state);
    });
  }

  /** A circle's exact coming path, ending early when it meets the fixture `until`. */
  predict(id: number, steps: number, until?: string | number): T.Path {
    return engine.scoped(() => {
      const [struct, goal] = [make("path"), this.#fixture(until ?? NONE)];
      this.#callScene(c.carom_scene_predict, int64("id", id), int64("steps", steps), goal, struct);
      const path = read<Record<string, number>>("path", struct);
      return {
        points: readArray<T.Waypoint>("waypoint", path.points, path.point_count),
        events: readEvents(path.events, path.event_count),
        reached: path.reached === 1,
      };
    });
  }

  /** When and where a circle in free flight reaches a line; null if it never does. */
  reachLine(id: number, through: T.Vec, direction: T.Vec): T.Waypoint | null {
    return engine.scoped(() => {
      const [line, struct] = [
        [...vec("through", through), ...vec("direction", direction)],
        make("waypoint"),
      ];
      this.#call(c.carom_world_reach_line, int64("id", id), ...line, struct);
      const arrival = read<T.Waypoint>("waypoint", struct);
      return arrival.time === Infinity ? null : arrival;
    });
  }

  /** All that a point lies in, or that a circle of radius `r` touches. */
  overlap(at: T.Vec, r = 0): T.Found[] {
    return engine.scoped(() => {
      const [first, count] = [engine.allocate(), engine.allocate()];
      this.#call(c.carom_world_query_overlap, ...vec("at", at), r, 0, first, count);
      return readArray("found", engine.pointerAt(first), engine.int64At(count));
    });
  }

  /** The first thing that a point, or a circle of radius `r`, meets in moving by `way`. */
  cast(from: T.Vec, way: T.Vec, r = 0): T.Found | null {
    return engine.scoped(() => {
      const found = engine.allocate();
      this.#call(c.carom_world_cast_circle, ...vec("from", from), r, ...vec("way", way), 0, found);
      return engine.pointerAt(found) ? read<T.Found>("found", engine.pointerAt(found)) : null;
    });
  }

  stats(): T.Stats {
    return engine.scoped(() => {
      const stats = make("stats");
      this.#call(c.carom_world_get_stats, stats);
      return read("stats", stats);
    });
  }

  /** The events of the fixtures with each name. */
  counts(): T.Count[] {
    return engine.scoped(() => {
      const [first, count] = [engine.allocate(), engine.allocate()];
      this.#callScene(c.carom_scene_counts, first, count);
      return readArray("count", engine.pointerAt(first), engine.int64At(count));
    });
  }

  /** Of the whole state, as `carom run` prints it. */
  hash(): string {
    return engine.scoped(() => {
      const hash = engine.allocate();
      this.#call(c.carom_world_hash, hash);
      return engine.view.getBigUint64(hash, true).toString(16).padStart(16, "0");
    });
  }

  /** A snapshot, from which `new World(snapshot)` or `carom run` goes on bit for bit. */
  save(): Uint8Array {
    return engine.scoped(() => {
      const size = engine.allocate();
      this.#callScene(c.carom_scene_save, 0, 0, size);
      const snapshot = engine.allocate(engine.pointerAt(size));
      this.#callScene(c.carom_scene_save, snapshot, engine.pointerAt(size), size);
      return engine.bytes(snapshot, engine.pointerAt(size)).slice();
    });
  }

  /** Goes back to a snapshot. */
  restore(snapshot: Uint8Array): void {
    engine.scoped(() =>
      this.#callScene(c.carom_scene_restore, engine.put(snapshot), snapshot.length),
    );
  }

  /** The number by which events and arrays know a name: the lowest, if several share it. */
  number(what: T.Named, name: string | number): number {
    if (typeof name !== "string") return whole(what, name, 31);
    const number = this.#find(what, name, 0);
    if (number !== NONE) return number;
    throw new CaromError("not_found", `the scene has no ${what} named "${name}"`);
  }

  name(what: T.Named, number: number): string | null {
    const name = c.carom_scene_name(
      this.#scene,
      position("what", NAMED, what),
      int64(what, number),
    );
    return name ? engine.text(name) : null;
  }

  get #scene(): number {
    if (!this.#handle) throw new CaromError("argument", "this world has been freed");
    return this.#handle;
  }

  get #world(): number {
    return c.carom_scene_world(this.#scene);
  }

  #call(call: Call, ...values: Argument[]): void {
    const world = this.#world;
    const status = call(world, ...values);
    checkElement(status, c.carom_world_error(world), c.carom_world_error_index(world));
  }

  #callScene(call: Call, ...values: Argument[]): void {
    engine.check(call(this.#scene, ...values), c.carom_scene_error(this.#scene));
  }

  #sceneSteps(): number {
    const info = make("scene_info");
    this.#callScene(c.carom_scene_get_info, info);
    return read<{ steps: number }>("scene_info", info).steps;
  }

  #circle(id: number): number {
    const circle = make("circle");
    this.#call(c.carom_world_get_circle, int64("id", id), circle);
    return circle;
  }

  #fixture(fixture: string | number): bigint {
    return BigInt(this.number("fixture", fixture));
  }

  #find(what: T.Named, name: string, from: number): number {
    const family = position("what", NAMED, what);
    return engine.scoped(() =>
      Number(c.carom_scene_find(this.#scene, family, engine.putText(name), BigInt(from))),
    );
  }

  #numbered({ kind, material, ...rest }: T.CircleKeys): object {
    return {
      ...rest,
      kind: kind === undefined ? kind : this.number("kind", kind),
      material: material === undefined ? material : this.number("material", material),
    };
  }
}
