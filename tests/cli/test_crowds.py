"""A crowd among fixtures ends the same on any threads, and whatever the step had cached."""

import random

import pytest
from program import summary, write

CIRCLES = 6200  # enough for three threads
SIDE = 200


def fixture(rng, unit, corner):
    at = [corner + rng.uniform(0, SIDE * unit) for _ in "xy"]
    shapes = [
        {"shape": "disc", "at": at, "r": rng.choice([0.01, 0.3, 1]) * unit},
        {"shape": "disc", "at": at, "r": unit, "sensor": True},
        {"shape": "segment", "from": at, "to": [x + rng.uniform(-3, 3) * unit for x in at]},
        {"shape": "arc", "at": at, "r": unit, "degrees": [0, rng.uniform(30, 300)]},
    ]
    return rng.choices(shapes, weights=[20, 1, 2, 1])[0]


def crowd(seed):
    rng = random.Random(seed)
    unit = 10 ** rng.uniform(-3, 3)
    corner = rng.choice([0, 1e6 * unit])
    return {
        "seed": seed,
        "gravity": [0, rng.choice([0, -30 * unit])],
        "on_touch": ["bounce", "pass", "merge"][seed % 3],
        "bounds": {
            "min": [corner] * 2,
            "max": [corner + SIDE * unit] * 2,
            "sides": ["wall", "open", "wall", "wrap"][seed % 4],
        },
        "materials": {"default": {"restitution": rng.choice([0.3, 1]), "friction": 0.2}},
        "fixtures": [fixture(rng, unit, corner) for _ in range(17_000 if seed == 1 else 2000)],
        "scatter": [{"count": CIRCLES, "r": [0.2 * unit, 0.5 * unit], "v": 8 * unit}],
    }


@pytest.mark.parametrize("seed", range(6))
def test_a_broken_run_on_three_threads_equals_a_whole_one(seed):
    scene = write("s.json", crowd(seed))
    whole = summary("run", scene, "--steps", 30, "--threads", 1)
    summary("run", scene, "--steps", 13, "--threads", 2, "--save", "middle")
    assert summary("run", "middle", "--steps", 17, "--threads", 3)["hash"] == whole["hash"]
    assert whole["hits"] > 100
