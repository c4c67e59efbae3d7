from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import ArgumentError
from ._native import Index, check, column, copy_array, ffi, lib, make, pointer, points, runtime


def circles(xy: ArrayLike, r: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    centres = points("xy", xy)
    centres = column("xy", centres, np.float64, centres.shape)
    return centres, column("r", r, np.float64, (len(centres),))


def period_of(box: ArrayLike | None) -> tuple[float, float]:
    if box is None:
        return 0, 0
    if np.shape(box) not in ((4,), (2, 2)):
        raise ArgumentError("box must be (x0, y0, x1, y1)")
    low, high = column("box", np.reshape(box, (2, 2)), np.float64, (2, 2))
    if not np.all(low < high):
        raise ArgumentError("box must be (x0, y0, x1, y1), with x0 < x1 and y0 < y1")
    width, height = np.where(np.isinf(high - low), 0, high - low)
    return width, height


@contextmanager
def new_finder(threads: int, index: Index) -> Iterator[Any]:
    made = ffi.new("carom_finder **")
    check(lib.carom_finder_create(made, runtime(threads, index)))
    try:
        yield made[0]
    finally:
        lib.carom_finder_destroy(made[0])


def check_search(finder: Any, status: int) -> None:
    check(status, lib.carom_finder_error(finder), lib.carom_finder_error_index(finder))


def search_of(
    centres: NDArray[Any], radii: NDArray[Any], margin: float, box: ArrayLike | None
) -> Any:
    return make(
        "search",
        count=len(radii),
        at=pointer(centres),
        r=pointer(radii),
        margin=margin,
        period=period_of(box),
    )


def pairs(
    xy: ArrayLike,
    r: ArrayLike,
    *,
    margin: float = 0.0,
    box: ArrayLike | None = None,
    against: tuple[ArrayLike, ArrayLike] | None = None,
    threads: int = 0,
    index: Index = "auto",
) -> NDArray[np.uint32]:
    """The pairs of circles that touch, as rows (a, b) with a < b, ordered by a and then b.

    `xy` has the shape (n, 2), and `r` is one radius or n of them. Gaps up to `margin` count too.
    The sides of `box`, (x0, y0, x1, y1), wrap; an infinite axis does not. With `against`, a second
    (xy, r), each pair has an a from the first set and a b from the second.
    `threads` (0: every core) and `index` change the speed, never the result.
    """
    centres, radii = circles(xy, r)
    search = search_of(centres, radii, margin, box)
    if against is not None:
        if not isinstance(against, tuple) or len(against) != 2:
            raise ArgumentError("against must be a tuple, (xy, r)")
        other_centres, other_radii = circles(*against)
        search.against_count = len(other_radii)
        search.against_at, search.against_r = pointer(other_centres), pointer(other_radii)
    found, count = ffi.new("carom_pair **"), ffi.new("int64_t *")
    with new_finder(threads, index) as finder:
        check_search(finder, lib.carom_finder_find(finder, search, found, count))
        return copy_array(found[0], 2 * count[0], np.uint32).reshape(-1, 2)


def clusters(
    xy: ArrayLike,
    r: ArrayLike,
    *,
    margin: float = 0.0,
    box: ArrayLike | None = None,
    threads: int = 0,
    index: Index = "auto",
) -> NDArray[np.uint32]:
    """The number of each circle's cluster: those that touch, directly or through others, share one.

    Clusters are numbered by their first circle, and `np.bincount` gives their sizes. The arguments
    are those of `pairs`.
    """
    centres, radii = circles(xy, r)
    search = search_of(centres, radii, margin, box)
    numbers, sizes, count = ffi.new("uint32_t **"), ffi.new("uint32_t **"), ffi.new("int64_t *")
    with new_finder(threads, index) as finder:
        check_search(finder, lib.carom_finder_clusters(finder, search, numbers, sizes, count))
        return copy_array(numbers[0], len(radii), np.uint32)
