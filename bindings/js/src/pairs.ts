import { countPoints, putColumn } from "./columns.js";
import { CaromError } from "./error.js";
import { c, checkElement, engine } from "./native.js";
import { make, runtime } from "./structs.js";
import type { Index, Vec } from "./types.js";

type Radii = ArrayLike<number> | number;

export interface SearchOptions {
  /** Gaps up to this count too. */
  margin?: number;
  /** Its sides wrap; an infinite axis does not. */
  box?: readonly [x0: number, y0: number, x1: number, y1: number];
  /** Changes the speed, never a result. */
  index?: Index;
}

function periodOf(box: SearchOptions["box"]): Vec | undefined {
  if (box === undefined) return undefined;
  if (box.length !== 4 || !(box[0] < box[2] && box[1] < box[3])) {
    throw new CaromError("argument", "box must be [x0, y0, x1, y1], with x0 < x1 and y0 < y1");
  }
  return [box[2] - box[0], box[3] - box[1]].map((side) => (isFinite(side) ? side : 0)) as Vec;
}

function putSet(xy: ArrayLike<number>, r: Radii, prefix = "") {
  const count = countPoints("xy", xy);
  return {
    [`${prefix}count`]: count,
    [`${prefix}at`]: putColumn("at", xy, count),
    [`${prefix}r`]: putColumn("r", r, count),
  };
}

/** Copies out the array that `find` hands back, whose length it returns with its status. */
function search(
  sets: object,
  { margin, box, index }: SearchOptions,
  find: (finder: number, search: number, first: number) => [status: number, length: number],
): Uint32Array {
  const struct = make("search", { ...sets, margin, period: periodOf(box) });
  const [made, first] = [engine.allocate(), engine.allocate()];
  engine.check(c.carom_finder_create(made, runtime(index)));
  const finder = engine.pointerAt(made);
  try {
    const [status, length] = find(finder, struct, first);
    checkElement(status, c.carom_finder_error(finder), c.carom_finder_error_index(finder));
    return new Uint32Array(engine.buffer, engine.pointerAt(first), length).slice();
  } finally {
    c.carom_finder_destroy(finder);
  }
}

/**
 * The pairs of circles that touch, as a and b in turn, with a < b, ordered by a and then b.
 * `xy` holds x and y in turn, and `r` is one radius or one for each. With `against`, each pair has
 * an a from the first set and a b from that one.
 */
export function pairs(
  xy: ArrayLike<number>,
  r: Radii,
  { against, ...options }: SearchOptions & { against?: { xy: ArrayLike<number>; r: Radii } } = {},
): Uint32Array {
  return engine.scoped(() => {
    const sets = { ...putSet(xy, r), ...(against && putSet(against.xy, against.r, "against_")) };
    const count = engine.allocate();
    return search(sets, options, (finder, struct, first) => [
      c.carom_finder_find(finder, struct, first, count),
      2 * engine.int64At(count),
    ]);
  });
}

/**
 * The number of each circle's cluster: those that touch, directly or through others, share one.
 * Clusters are numbered by their first circle.
 */
export function clusters(
  xy: ArrayLike<number>,
  r: Radii,
  options: SearchOptions = {},
): Uint32Array {
  return engine.scoped(() =>
    search(putSet(xy, r), options, (finder, struct, first) => [
      c.carom_finder_clusters(finder, struct, first, engine.allocate(), engine.allocate()),
      xy.length / 2,
    ]),
  );
}
