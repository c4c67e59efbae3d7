import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Index, check, column, copy_array, ffi, lib, make, pointer, points, runtime


def pairs(
    xy: ArrayLike, r: ArrayLike, *, margin: float = 0.0, threads: int = 0, index: Index = "auto"
) -> NDArray[np.uint32]:
    """The pairs of circles that touch, as rows (a, b) with a < b, ordered by a and then b.

    `xy` has the shape (n, 2), and `r` is one radius or n of them. Gaps up to `margin` count too.
    `threads` (0: every core) and `index` change the speed, never the result.
    """
    centres = points("xy", xy)
    centres = column("xy", centres, np.float64, centres.shape)
    radii = column("r", r, np.float64, (len(centres),))
    search = make("search", count=len(radii), at=pointer(centres), r=pointer(radii), margin=margin)
    finder, found, count = (
        ffi.new("carom_finder **"),
        ffi.new("carom_pair **"),
        ffi.new("int64_t *"),
    )
    check(lib.carom_finder_create(finder, runtime(threads, index)))
    try:
        status = lib.carom_finder_find(finder[0], search, found, count)
        check(status, lib.carom_finder_error(finder[0]), lib.carom_finder_error_index(finder[0]))
        return copy_array(found[0], 2 * count[0], np.uint32).reshape(-1, 2)
    finally:
        lib.carom_finder_destroy(finder[0])
