import { CaromError } from "./error.js";
import { HANDLE } from "./handle.js";
import { c, engine, real, vec } from "./native.js";
import { Rules } from "./rules.js";
import { make, read, readVec, write } from "./structs.js";
import type * as T from "./types.js";

type Stored = Record<"points" | "point_count" | "only" | "only_count", number>;

/** A world's fixtures, each by its id or name, with their motions and zones. */
export class Fixtures extends Rules {
  /** The ids of all, or of those with one name. */
  fixtures(name?: string): number[] {
    const handle = this[HANDLE];
    return name === undefined ? handle.ids(c.carom_world_next_fixture) : handle.fixturesNamed(name);
  }

  /** Its definition, unmoved. */
  fixture(fixture: string | number): T.Fixture {
    const id = this[HANDLE].onlyFixture(fixture);
    const stored = this[HANDLE].get<Stored>("fixture", c.carom_world_get_fixture, id);
    const { points, point_count, only, only_count, ...rest } = stored;
    return {
      ...rest,
      points: Array.from({ length: point_count }, (_, i) => readVec(points + 16 * i)),
      only: only ? [...new Int32Array(engine.buffer, only, only_count)] : null,
    } as T.Fixture;
  }

  /** Changes its definition, and puts it back where that says. */
  setFixture(fixture: string | number, { points, only, ...rest }: T.Changes<T.Fixture>): void {
    engine.scoped(() => {
      const stored: Partial<Stored> = {};
      if (points !== undefined) {
        stored.points = engine.put(Float64Array.from(points.flatMap((at) => vec("a point", at))));
        stored.point_count = points.length;
      }
      if (only !== undefined) {
        const kinds = Int32Array.from([only ?? []].flat(), (kind) => this.number("kind", kind));
        stored.only = only === null ? 0 : engine.put(kinds);
        stored.only_count = kinds.length;
      }
      const [getter, setter] = [c.carom_world_get_fixture, c.carom_world_set_fixture];
      const id = this[HANDLE].onlyFixture(fixture);
      this[HANDLE].change("fixture", getter, setter, { ...rest, ...stored }, id);
    });
  }

  /** Removes a fixture, or all those with one name. */
  removeFixture(fixture: string | number): void {
    for (const id of this[HANDLE].fixtures(fixture)) {
      this[HANDLE].call(c.carom_world_remove_fixture, BigInt(id));
    }
  }

  /** Switches a fixture, or all those with one name, on or off. */
  enable(fixture: string | number, enabled = true): void {
    for (const id of this[HANDLE].fixtures(fixture)) {
      this[HANDLE].call(c.carom_world_enable_fixture, BigInt(id), Number(enabled));
    }
  }

  /** Of several with one name, the first's. */
  fixtureState(fixture: string | number): T.FixtureState {
    return this[HANDLE].get("fixture_state", c.carom_world_get_fixture_state, this.#first(fixture));
  }

  /** Puts a fixture (the first with a name) this far from where it was defined, striking nothing. */
  place(fixture: string | number, offset: Readonly<T.Vec>, angle = 0): void {
    const pose = [...vec("offset", offset), real("angle", angle)];
    this[HANDLE].call(c.carom_world_place_fixture, this.#first(fixture), ...pose);
  }

  /** As `place`, but over the next step, striking what is in its way: a mallet. */
  sweep(fixture: string | number, offset: Readonly<T.Vec>, angle = 0): void {
    const pose = [...vec("offset", offset), real("angle", angle)];
    this[HANDLE].call(c.carom_world_sweep_fixture, this[HANDLE].onlyFixture(fixture), ...pose);
  }

  motion(fixture: string | number): T.Motion {
    const id = this[HANDLE].onlyFixture(fixture);
    return this[HANDLE].get("motion", c.carom_world_get_fixture_motion, id);
  }

  /** Changes its motion, from where it is now. Another `type` starts afresh; null stops it. */
  setMotion(fixture: string | number, changes: T.Changes<T.Motion> | null): void {
    const handle = this[HANDLE];
    const id = handle.onlyFixture(fixture);
    if (changes === null) return handle.call(c.carom_world_set_fixture_motion, id, 0);
    engine.scoped(() => {
      const present = handle.struct("motion", c.carom_world_get_fixture_motion, id);
      const { type } = read<T.Motion>("motion", present);
      if (changes.type === undefined && type === "none") {
        throw new CaromError("argument", "the fixture has no motion yet, so give a type");
      }
      const motion = (changes.type ?? type) === type ? present : make("motion");
      write("motion", motion, changes, handle.number);
      handle.call(c.carom_world_set_fixture_motion, id, motion);
    });
  }

  zone(fixture: string | number): T.Zone {
    const id = this[HANDLE].onlyFixture(fixture);
    return this[HANDLE].get("zone", c.carom_world_get_fixture_zone, id);
  }

  /** Changes a sensor's zone. null takes it away. */
  setZone(fixture: string | number, changes: T.Changes<T.Zone> | null): void {
    const id = this[HANDLE].onlyFixture(fixture);
    const [getter, setter] = [c.carom_world_get_fixture_zone, c.carom_world_set_fixture_zone];
    if (changes === null) this[HANDLE].call(setter, id, 0);
    else this[HANDLE].change("zone", getter, setter, changes, id);
  }

  #first(fixture: string | number): bigint {
    return BigInt(this[HANDLE].fixtures(fixture)[0]);
  }
}
