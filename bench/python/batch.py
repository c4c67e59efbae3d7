"""Cycles of act, step and observe in 4,096 classic tables, in the form of harness.h.

The engine's own rate is that of a C loop that steps as many worlds in turn, and observes nothing.
Worlds that take all their steps in one call stay in the cache, and show what memory costs.
"""

import os
import subprocess
import sys
import time

import carom
import numpy as np

WORLDS, STEPS, TURNS = 4096, 300, 3
now = time.process_time if "--cpu" in sys.argv else time.perf_counter
random = np.random.default_rng(1)
serves = random.uniform(-3, 3, (WORLDS, 2))
# Slow enough that no paddle reaches the end of its travel.
controls = random.uniform(-0.1, 0.1, WORLDS)


def table(threads: int) -> carom.World:
    """With a floor, so that every ball stays in play."""
    return carom.World("classic", {"bounds.sides": "wall"}, threads=threads)


def hash_alone(index: int) -> str:
    world = table(1)
    world.update(0, v=serves[index])
    world.press("paddle", controls[index])
    world.run(STEPS)
    return world.hash()


def rate(batch: carom.Batch, steps_a_call: int) -> float:
    batch.reset(ids=0, v=serves)
    start = now()
    for _ in range(STEPS // steps_a_call):
        batch.step(controls, steps=steps_a_call)
    seconds = now() - start
    if any(batch[index].hash() != want for index, want in hashes.items()):
        sys.exit("python-batch: a world of the batch differs from one stepped alone")
    return WORLDS * STEPS / seconds


def engine_rate() -> float:
    program = f"{os.environ['CAROM_BUILD']}/bench/worlds_in_turn"
    starts = np.column_stack([serves, controls]).tobytes()
    rate, last_hash = subprocess.check_output([program, str(STEPS)], input=starts).split()
    if last_hash.decode() != hash_alone(WORLDS - 1):
        sys.exit("python-batch: the C loop stepped other worlds")
    return float(rate)


def report(figure: str, value: float, unit: str, target: str = "") -> None:
    print(f"python-batch\t{figure}\t{value:.6g}\t{unit}\t{target}")


hashes = {index: hash_alone(index) for index in range(0, WORLDS, 16)}
one, two = (
    carom.Batch(table(threads), WORLDS, observe=["at", "v", "fixture_offset"], fixtures=["paddle"])
    for threads in (1, 2)
)
runs = [(one, STEPS), (one, 1)] + ([] if "--alone" in sys.argv else [(two, 1)])
turns = [[engine_rate(), *(rate(*run) for run in runs)] for _ in range(TURNS)]
engine, cached, cycles, *threaded = np.median(turns, axis=0).tolist()
report("the engine's own steps a second", engine, "")
report("steps a second, each world in the cache", cached, "")
report("cycles a second", cycles, "")
report("share of the engine's own rate", cycles / engine, "x", ">= 0.6")
for each in threaded:
    report("two threads", each / cycles, "x", ">= 1.8")
