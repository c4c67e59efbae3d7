"""carom.pairs beside freud on the circles of pairs-periodic, in the form of harness.h."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import carom
import numpy as np

COUNT = 1_000_000
SIDE = np.sqrt(20 * COUNT)
# freud keeps places as floats, so it may misjudge a pair that is this near to touching.
DOUBT = 2e-3
random = np.random.default_rng(1)
xy = random.uniform(0, SIDE, (COUNT, 2))
r = random.uniform(0.5, 1.5, COUNT)


def keys(pairs: Any) -> Any:
    return pairs.astype(np.int64) @ [COUNT, 1]


def compare_with_freud(python: str, seconds: float, ours: Any) -> None:
    with tempfile.TemporaryDirectory() as folder:
        given, answer = Path(folder, "circles.npy"), Path(folder, "pairs.npz")
        np.save(given, np.column_stack([xy, r]))
        script = Path(__file__).with_name("on_freud.py")
        subprocess.run([python, "-I", script, given, str(SIDE), answer], check=True)
        theirs = dict(np.load(answer))
    a, b = np.divmod(np.setxor1d(keys(ours), keys(theirs["pairs"])), COUNT)
    apart = (xy[a] - xy[b] + SIDE / 2) % SIDE - SIDE / 2
    if np.any(np.abs(np.hypot(*apart.T) - r[a] - r[b]) > DOUBT):
        sys.exit("python-periodic: Carom and freud found different pairs")
    print(f"python-periodic\tfreud\t{1e3 * theirs['seconds']:.6g}\tms\t")
    print(f"python-periodic\tagainst freud\t{theirs['seconds'] / seconds:.6g}\tx\t>= 8")


def main() -> None:
    times = []
    for _ in range(4):
        start = time.process_time()
        ours = carom.pairs(xy, r, box=(0, 0, SIDE, SIDE), threads=1)
        times.append(time.process_time() - start)
    print(f"python-periodic\tCarom\t{1e3 * min(times):.6g}\tms\t", flush=True)
    python = os.environ.get("FREUD_PYTHON", "")
    if "--alone" in sys.argv:
        return
    if Path(python).is_file():
        compare_with_freud(python, min(times), ours)
    else:
        print("  freud is left out: FREUD_PYTHON names no interpreter.", file=sys.stderr)


if __name__ == "__main__":
    main()
