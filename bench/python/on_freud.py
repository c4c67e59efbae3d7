"""Finds the pairs among the rows of x, y and r in one file, and saves them with the time taken."""

import sys
import time
from typing import Any

import freud
import numpy as np


def search(method: Any, box: Any, points: Any, r: Any) -> Any:
    # It knows one distance, so the radii come afterwards.
    near = method(box, points).query(points, {"r_max": 2 * float(r.max()), "exclude_ii": True})
    found = near.toNeighborList()
    a, b = found.query_point_indices, found.point_indices
    kept = (a < b) & (found.distances <= r[a] + r[b])
    return np.column_stack([a[kept], b[kept]])


def main() -> None:
    circles, side = np.load(sys.argv[1]), float(sys.argv[2])
    points = np.column_stack([circles[:, :2] - side / 2, np.zeros(len(circles))]).astype("f4")
    freud.parallel.set_num_threads(1)
    # Its third method, LinkCell, is some eighty times slower than these with only 10,000 points.
    methods = [freud.locality.AABBQuery, freud.locality.CellQuery]
    times = []
    for method in 2 * methods:
        start = time.process_time()
        pairs = search(method, freud.box.Box.square(side), points, circles[:, 2])
        times.append(time.process_time() - start)
    np.savez(sys.argv[3], pairs=pairs, seconds=min(times))


if __name__ == "__main__":
    main()
