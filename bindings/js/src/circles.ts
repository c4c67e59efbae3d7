import * as columns from "./columns.js";
import { Fixtures } from "./fixtures.js";
import { HANDLE } from "./handle.js";
import { c, engine, int64, vec } from "./native.js";
import { make, read, write } from "./structs.js";
import type * as T from "./types.js";

/** A world's circles, one at a time or as arrays. */
export class Circles extends Fixtures {
  /** Of circles. */
  get count(): number {
    return Number(c.carom_world_circle_count(this[HANDLE].world));
  }

  /** Returns the new circle's id. */
  add(circle: T.CircleKeys): number {
    return this[HANDLE].add("circle", c.carom_world_add_circle, circle);
  }

  get(id: number): T.Circle {
    return this[HANDLE].get("circle", c.carom_world_get_circle, int64("id", id));
  }

  /** A new `kind` brings its presets, but for the keys that are given. */
  set(id: number, changes: T.CircleKeys): void {
    const handle = this[HANDLE];
    engine.scoped(() => {
      const struct = handle.struct("circle", c.carom_world_get_circle, int64("id", id));
      write("circle", struct, changes, handle.number);
      if (changes.kind === undefined) {
        return handle.call(c.carom_world_set_circle, BigInt(id), struct);
      }
      // Only arrays can tell the engine which keys were given.
      const circle = read<T.Circle>("circle", struct);
      const given = Object.entries(circle).filter(
        ([key]) =>
          changes[key as keyof T.CircleKeys] !== undefined && columns.COLUMN_NAMES.includes(key),
      );
      this.setAll([id], { ...Object.fromEntries(given), image: [circle.image_x, circle.image_y] });
    });
  }

  /** Adds all or none, and returns their ids. */
  addAll(values: T.ColumnValues & { at: ArrayLike<number> }): Float64Array {
    return engine.scoped(() => {
      const count = columns.countPoints("at", values.at);
      const ids = columns.emptyColumn("id", count);
      const struct = columns.putColumns(values, count, ids);
      this[HANDLE].call(c.carom_world_add_circles, struct, BigInt(count));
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
      this[HANDLE].result(c.carom_world_read_circles, 0n, struct, BigInt(count));
      return Object.fromEntries(
        places.map(([name, at]) => [name, columns.copyColumn(name, at, count)]),
      );
    }) as Pick<T.Columns, Name>;
  }

  /** Changes all or none. A new `kind` brings its presets, but for the columns that are given. */
  setAll(ids: ArrayLike<number>, values: T.ColumnValues): void {
    engine.scoped(() => {
      const count = ids.length;
      const struct = columns.putColumns(values, count, columns.putColumn("id", ids, count));
      this[HANDLE].call(c.carom_world_write_circles, struct, BigInt(count));
    });
  }

  remove(ids: number | ArrayLike<number>): void {
    const count = typeof ids === "number" ? 1 : ids.length;
    engine.scoped(() => {
      const first = columns.putColumn("id", ids, count);
      this[HANDLE].call(c.carom_world_remove_circles, first, BigInt(count));
    });
  }

  /** Makes room for this many circles in all, so that adding them in parts wastes no memory. */
  reserve(circles: number): void {
    this[HANDLE].call(c.carom_world_reserve, int64("circles", circles));
  }

  push(id: number, impulse: Readonly<T.Vec>): void {
    this[HANDLE].call(c.carom_world_push, int64("id", id), ...vec("impulse", impulse));
  }

  /** Keeps the density. */
  resize(id: number, r: number): void {
    this[HANDLE].call(c.carom_world_resize, int64("id", id), r);
  }

  /** Keeps volume and momentum, and returns the new circle's id. */
  split(id: number, how: T.Split = {}): number {
    return engine.scoped(() =>
      engine.int64At(this[HANDLE].result(c.carom_world_split, int64("id", id), make("split", how))),
    );
  }
}
