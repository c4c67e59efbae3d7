/** The engine's batch, with JavaScript's arrays going in and out. */

import * as columns from "./columns.js";
import { CaromError } from "./error.js";
import { type Handle, Owned } from "./handle.js";
import { bits, c, checkElement, engine, int64, position, whole } from "./native.js";
import { EVENT_TYPES, make, readEvents } from "./structs.js";
import type * as T from "./types.js";

const OBSERVABLE = [...columns.COLUMN_NAMES, ...columns.OUTPUT_NAMES];

const isColumn = (name: string) => columns.COLUMN_NAMES.includes(name);
const listOf = (ids: number | ArrayLike<number>) => (typeof ids === "number" ? [ids] : ids);

/** How many worlds some actions have rows for. */
export function countRows({ controls, ids = [], ...values }: T.Actions): number {
  const rows = Object.entries(values).flatMap(([name, column]) =>
    typeof column === "object"
      ? [column.length / columns.formOf(name)[1] / (listOf(ids).length || 1)]
      : [],
  );
  return Math.ceil(rows[0] ?? controls?.length ?? 1);
}

export class Runner<Name extends T.Observable> {
  readonly batch: Owned;
  readonly #observed: readonly Name[];
  readonly #circles: ArrayLike<number> | null;
  readonly #width: number;
  readonly #fixtures: number[];

  /** `present` gives the ids of the world's circles. */
  constructor(
    origin: Handle,
    count: number,
    options: T.BatchOptions<Name> & { observe: readonly Name[] },
    present: () => ArrayLike<number>,
  ) {
    const { observe, circles, width, fixtures = [], events = [], ...unknown } = options;
    for (const key of Object.keys(unknown))
      throw new CaromError("argument", `unknown key "${key}"`);
    if (circles !== undefined && width !== undefined) {
      throw new CaromError("argument", "give circles or width, but not both");
    }
    observe.forEach((name) => position("what is observed", OBSERVABLE, name));
    this.#observed = [...new Set(observe)];
    this.#circles = width === undefined ? Float64Array.from(listOf(circles ?? present())) : null;
    this.#width = this.#circles?.length ?? whole("width", width, 31);
    if (this.#width < 0) throw new CaromError("argument", "width must not be negative");
    this.#fixtures = fixtures.flatMap((fixture) => origin.fixtures(fixture));
    origin.call(c.carom_world_record, bits("an event's type", EVENT_TYPES, events));
    this.batch = engine.scoped(() => {
      const made = engine.allocate();
      origin.callScene(c.carom_scene_batch, int64("count", count), made);
      return new Owned("batch", engine.pointerAt(made), c.carom_batch_destroy);
    });
  }

  get count(): number {
    return Number(c.carom_batch_count(this.batch.pointer));
  }

  step(actions: T.Actions, steps: number): T.Observations<Name> {
    const { count } = this;
    return this.#observe(count, (seen) => {
      const [acts, total] = [this.#actions(actions, count), int64("steps", steps)];
      this.#check(c.carom_batch_step(this.batch.pointer, acts, total, seen), "world");
    });
  }

  reset(mask: ArrayLike<boolean | number> | undefined, actions: T.Actions): void {
    const { count } = this;
    const flags = mask && Uint8Array.from(mask, (flag) => [false, true, 0, 1].indexOf(flag));
    if (flags && (flags.length !== count || flags.includes(255))) {
      throw new CaromError("argument", `mask must hold ${count} booleans`);
    }
    engine.scoped(() => {
      const chosen = flags ? engine.put(flags.map((place) => place % 2)) : 0;
      const acts = this.#actions(actions, count);
      this.#check(c.carom_batch_reset(this.batch.pointer, chosen, acts, 0), "world");
    });
  }

  try(actions: T.Actions, count: number, maxSteps: number): T.Observations<Name> {
    return this.#observe(whole("count", count), (seen) => {
      const [acts, most] = [this.#actions(actions, count), int64("maxSteps", maxSteps)];
      const status = c.carom_batch_try(this.batch.pointer, BigInt(count), acts, most, seen);
      this.#check(status, "variant");
    });
  }

  #check(status: number, noun: string): void {
    const batch = this.batch.pointer;
    checkElement(status, c.carom_batch_error(batch), c.carom_batch_error_index(batch), noun);
  }

  #actions({ controls, ids, ...values }: T.Actions, count: number): number {
    const actions: Record<string, number> = {};
    if (controls !== undefined && count) {
      if (!controls.length || controls.length % count) {
        throw new CaromError("argument", `controls needs a row for each of ${count} worlds`);
      }
      actions.controls = columns.putColumn("controls", controls, controls.length);
      actions.control_count = controls.length / count;
    }
    if (Object.keys(values).length) {
      if (ids === undefined) throw new CaromError("argument", "ids must name what is changed");
      actions.circle_count = listOf(ids).length;
      actions.circles = columns.putColumn("id", listOf(ids), actions.circle_count);
      actions.columns = columns.putColumns(values, count * actions.circle_count, 0);
    }
    return make("actions", actions);
  }

  #observe(count: number, run: (observations: number) => void): T.Observations<Name> {
    return engine.scoped(() => {
      const arrays = this.#observed.map((name) => {
        const each = name.startsWith("fixture_") ? this.#fixtures.length : 1;
        const rows = count * (isColumn(name) ? this.#width : each);
        return { name, rows, at: columns.emptyColumn(name, rows) };
      });
      const places = (ofColumns: boolean) =>
        Object.fromEntries(
          arrays.filter(({ name }) => isColumn(name) === ofColumns).map((a) => [a.name, a.at]),
        );
      run(
        make("observations", {
          ...places(false),
          columns: make("columns", places(true)),
          circles: this.#circles ? columns.putColumn("id", this.#circles, this.#width) : 0,
          circle_count: this.#observed.some(isColumn) ? this.#width : 0,
          fixtures: columns.putColumn("id", this.#fixtures, this.#fixtures.length),
          fixture_count: this.#fixtures.length,
        }),
      );
      const copies = arrays.map(({ name, at, rows }) => [name, columns.copyColumn(name, at, rows)]);
      return { ...Object.fromEntries(copies), events: this.#events() };
    });
  }

  #events(): T.BatchEvent[] {
    const [batch, count, starts] = [this.batch.pointer, engine.allocate(), engine.allocate()];
    const first = c.carom_batch_events(batch, count, starts);
    const events = readEvents(first, c.carom_batch_event_velocities(batch), engine.int64At(count));
    let world = 0;
    return events.map((event, i) => {
      while (engine.int64At(engine.pointerAt(starts) + 8 * (world + 1)) <= i) world++;
      return Object.assign(event, { world });
    });
  }
}
