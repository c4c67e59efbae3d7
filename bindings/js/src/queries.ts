import { Circles } from "./circles.js";
import { HANDLE } from "./handle.js";
import { bits, c, engine, int64, position, vec } from "./native.js";
import { ORDERS, make, read, readArray, readVec } from "./structs.js";
import type * as T from "./types.js";

const FINDABLE = ["circles", "fixtures", "sensors", "walls"];

/** Questions about a world. None of them changes it. */
export class Queries extends Circles {
  /** Whether every circle has come to rest. */
  get settled(): boolean {
    return c.carom_world_settled(this[HANDLE].world) === 1;
  }

  stats(): T.Stats {
    return this[HANDLE].get("stats", c.carom_world_get_stats);
  }

  /** Of the whole state, as `carom run` prints it. */
  hash(): string {
    return engine.scoped(() => {
      const hash = this[HANDLE].result(c.carom_world_hash);
      return engine.view.getBigUint64(hash, true).toString(16).padStart(16, "0");
    });
  }

  /** All that a point lies in, or that a circle of radius `r` touches. */
  overlap(at: Readonly<T.Vec>, r = 0, filter: T.Filter = {}): T.Found[] {
    return engine.scoped(() => {
      const where = [...vec("at", at), r, this.#filter(filter)];
      return readArray("found", ...this[HANDLE].array(c.carom_world_query_overlap, ...where));
    });
  }

  /** The first thing that a point, or a circle of radius `r`, meets in moving by `way`. */
  cast(from: Readonly<T.Vec>, way: Readonly<T.Vec>, r = 0, filter: T.Filter = {}): T.Found | null {
    return engine.scoped(() => {
      const path = [...vec("from", from), r, ...vec("way", way), this.#filter(filter)];
      const found = engine.pointerAt(this[HANDLE].result(c.carom_world_cast_circle, ...path));
      return found ? read<T.Found>("found", found) : null;
    });
  }

  /** The resting contacts. */
  contacts(): T.Contact[] {
    return engine.scoped(() => {
      const found = this[HANDLE].array(c.carom_world_query_contacts);
      const contacts = readArray<T.Contact>("contact", ...found);
      const [forces] = this[HANDLE].array(c.carom_world_query_contact_forces);
      return contacts.map((contact, i) => ({ ...contact, total_force: readVec(forces + 16 * i) }));
    });
  }

  /** The merges that an order would make among the circles as they lie. */
  planMerges(order: T.Order = "largest"): T.Merge[] {
    return engine.scoped(() => {
      const number = position("order", ORDERS, order);
      return readArray("merge", ...this[HANDLE].array(c.carom_world_plan_merges, number));
    });
  }

  /** When and where a circle in free flight reaches a line; null if it never does. */
  reachLine(id: number, through: Readonly<T.Vec>, direction: Readonly<T.Vec>): T.Waypoint | null {
    return engine.scoped(() => {
      const line = [...vec("through", through), ...vec("direction", direction)];
      const struct = make("waypoint");
      this[HANDLE].call(c.carom_world_reach_line, int64("id", id), ...line, struct);
      const arrival = read<T.Waypoint>("waypoint", struct);
      return arrival.time === Infinity ? null : arrival;
    });
  }

  #filter({ find, ...rest }: T.Filter): number {
    const filter = { ...rest, find: find && bits("find", FINDABLE, find) };
    return make("filter", filter, this[HANDLE].number);
  }
}
