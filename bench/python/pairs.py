"""carom.pairs beside SciPy on the circles of pairs-uniform, in the form of harness.h."""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import carom
import numpy as np
from scipy.spatial import cKDTree

COUNT = 1_000_000
now = time.process_time if "--cpu" in sys.argv else time.perf_counter
random = np.random.default_rng(1)
xy = random.uniform(0, np.sqrt(20 * COUNT), (COUNT, 2))
r = random.uniform(0.5, 1.5, COUNT)


def with_scipy() -> Any:
    # These options build the tree fastest. It knows one distance, so the radii come afterwards.
    tree = cKDTree(xy, balanced_tree=False, compact_nodes=False)
    near = tree.query_pairs(2 * r.max(), output_type="ndarray")
    a, b = near.T
    apart = xy[a] - xy[b]
    return near[apart[:, 0] ** 2 + apart[:, 1] ** 2 <= (r[a] + r[b]) ** 2]


def timed(name: str, search: Callable[[], Any]) -> tuple[float, Any]:
    times = []
    for _ in range(5):
        start = now()
        found = search()
        times.append(now() - start)
    print(f"python-pairs\t{name}\t{1e3 * statistics.median(times):.6g}\tms\t")
    return statistics.median(times), found


seconds, ours = timed("Carom", lambda: carom.pairs(xy, r, threads=1))
if "--alone" not in sys.argv:
    peer_seconds, theirs = timed("SciPy", with_scipy)
    if not np.array_equal(ours, np.unique(theirs, axis=0)):
        sys.exit("python-pairs: Carom and SciPy found different pairs")
    print(f"python-pairs\tagainst SciPy\t{peer_seconds / seconds:.6g}\tx\t>= 8")
