import { countPoints, putColumn } from "./columns.js";
import { c, checkElement, engine, make, runtime } from "./native.js";
import type { Index } from "./types.js";

/**
 * The pairs of circles that touch, as a and b in turn, with a < b, ordered by a and then b.
 * `xy` holds x and y in turn, and `r` is one radius or one for each. Gaps up to `margin` count too.
 */
export function pairs(
  xy: ArrayLike<number>,
  r: ArrayLike<number> | number,
  { margin, index }: { margin?: number; index?: Index } = {},
): Uint32Array {
  return engine.scoped(() => {
    const count = countPoints("xy", xy);
    const arrays = { at: putColumn("at", xy, count), r: putColumn("r", r, count) };
    const search = make("search", { count, margin, ...arrays });
    const [made, first, found] = [engine.allocate(), engine.allocate(), engine.allocate()];
    engine.check(c.carom_finder_create(made, runtime(index)));
    const finder = engine.pointerAt(made);
    try {
      const status = c.carom_finder_find(finder, search, first, found);
      checkElement(status, c.carom_finder_error(finder), c.carom_finder_error_index(finder));
      const length = 2 * engine.int64At(found);
      return new Uint32Array(engine.buffer, engine.pointerAt(first), length).slice();
    } finally {
      c.carom_finder_destroy(finder);
    }
  });
}
