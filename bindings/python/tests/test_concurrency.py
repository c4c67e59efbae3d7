import multiprocessing
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import carom
import pytest


def cloud(count):
    return carom.World(
        on_touch="merge",
        stepping="discrete",
        bounds={"min": [0, 0], "max": [3000, 3000]},
        scatter=[{"count": count, "r": [0.5, 2], "v": 2}],
        threads=2,
    )


def advanced(world):
    world.run(3)
    return world


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_step_worlds_after_the_parent_has_used_threads(method):
    here = advanced(cloud(100_000))
    with multiprocessing.get_context(method).Pool(1) as pool:
        there = pool.apply_async(advanced, [cloud(100_000)]).get(timeout=60)
    assert there.hash() == here.hash()


def test_threads_may_share_a_world():
    shared, alone = cloud(2000), cloud(2000)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(advanced, [shared] * 20))
    alone.run(60)
    assert shared.hash() == alone.hash()


def test_other_threads_run_during_steps_and_ctrl_c_stops_them():
    world = cloud(2000)
    interrupter = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    interval = sys.getswitchinterval()
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    # With no switches by the clock, the timer's thread runs only if steps release the GIL.
    sys.setswitchinterval(1000)
    try:
        with pytest.raises(KeyboardInterrupt):
            interrupter.start()
            world.run(10**7)
    finally:
        sys.setswitchinterval(interval)
        signal.signal(signal.SIGINT, handler)
    again = cloud(2000)
    again.run(world.stats().steps)
    assert again.hash() == world.hash()
