"""Growth, drag by size and the bath, against their closed forms."""

import math

import pytest
from program import BOX, call, carom, refusal, rows, rows_of, summary, write

STEPPINGS = pytest.mark.parametrize("stepping", ["continuous", "discrete"])


def circles_after(scene, steps, *flags):
    return [
        {key: float(cell) for key, cell in row.items() if key != "color"}
        for row in rows(
            carom("run", write("s.json", scene), "--steps", steps, "--out", "-", *flags)
        )
    ]


def event_times(kind):
    return [float(row["time"]) for row in rows_of("e.csv") if row["type"] == kind]


@pytest.mark.parametrize("steps", [1, 7, 300])
def test_growing_rims_meet_at_their_moment_at_any_step(steps):
    drops = [{"at": [0, 0], "r": 1, "growth": 0.3}, {"at": [3, 4], "r": 2, "growth": 0.1}]
    scene = {"on_touch": "merge", "solid": "disc", "dt": 6 / steps, "circles": drops}
    (drop,) = circles_after(scene, steps, "--events", "e.csv")
    assert event_times("merge") == pytest.approx([5], abs=1e-9)
    assert drop["mass"] == pytest.approx(math.pi * drop["r"] ** 2)
    assert drop["r"] - math.hypot(2.5, 2.5) in (pytest.approx(0.1), pytest.approx(0.3))


def test_growth_counts_in_the_speed_of_an_impact():
    scene = {"dt": 3, "bounds": BOX, "circles": [{"at": [2, 5], "r": 1, "growth": 0.5}]}
    (ball,) = circles_after(scene, 1, "--events", "e.csv")
    assert event_times("hit") == pytest.approx([2])
    assert (ball["x"], ball["vx"], ball["r"]) == pytest.approx((3, 1, 2.5))


def test_a_drop_that_evaporates_is_lost_at_its_moment():
    scene = {"dt": 0.3, "circles": [{"at": [0, 0], "r": 2, "growth": -0.5}]}
    assert circles_after(scene, 20, "--events", "e.csv") == []
    assert event_times("lost") == pytest.approx([4])


@STEPPINGS
@pytest.mark.parametrize("exponent", [1, 2])
def test_terminal_speed_follows_the_size(stepping, exponent):
    bubbles = [{"at": [20 * r, 0], "r": r, "gravity_scale": -1} for r in (0.5, 1, 3)]
    scene = {"stepping": stepping, "dt": 0.002, "gravity": [0, -10], "circles": bubbles}
    for bubble in circles_after(scene | {"drag": 5, "drag_exponent": exponent}, 9000):
        assert bubble["vy"] == pytest.approx(2 * bubble["r"] ** exponent, rel=0.03)


def test_a_large_bubble_catches_a_small_one():
    bubbles = [{"at": [0, y], "r": r, "gravity_scale": -1} for y, r in ((0, 2), (10, 0.5))]
    scene = {"on_touch": "merge", "gravity": [0, -10], "drag": 20, "circles": bubbles}
    assert len(circles_after(scene, 400)) == 2
    assert len(circles_after(scene | {"drag_exponent": 2}, 400)) == 1


@STEPPINGS
def test_a_bath_warms_every_size_alike_and_each_diffuses_by_its_own_drag(stepping):
    specks = [{"count": 1500, "r": r, "mass": 3 / r} for r in (1, 2)]
    scene = {"stepping": stepping, "on_touch": "pass", "dt": 0.02, "scatter": specks}
    scene |= {"drag": 8, "drag_exponent": 1, "temperature": 2}
    for entry in specks:
        entry["region"] = {"min": [0, 0], "max": [0, 0]}
    got = circles_after(scene, 400)
    for r, own in ((1, got[:1500]), (2, got[1500:])):
        drag, mass = 8 / r, 3 / r
        energy = sum(mass * (c["vx"] ** 2 + c["vy"] ** 2) / 2 for c in own) / 1500
        spread = sum(c["x"] ** 2 + c["y"] ** 2 for c in own) / 1500
        assert energy == pytest.approx(2, rel=0.09)
        assert spread == pytest.approx(4 * 2 / (mass * drag) * (8 - 1.5 / drag), rel=0.09)


def test_a_bath_with_no_drag_is_refused():
    assert "drag" in refusal("run", write("s.json", {"temperature": 1}))


def mixture(heat, **keys):
    entries = [{"count": 32, "r": r, "growth": r / 50} | heat for r in (0.3, 0.42)]
    bounds = BOX | {"sides": "wrap"}
    scene = {"solid": "disc", "dt": 0.05, "steps": 5000, "bounds": bounds, "scatter": entries}
    return write("s.json", scene | keys)


MIXTURES = [
    ({"temperature": 1}, {}),
    ({}, {"temperature": 1, "drag": 2}),
    ({"v": 1}, {"materials": {"default": {"restitution": 0.5}}}),
]


@pytest.mark.parametrize(("heat", "keys"), [*MIXTURES, ({}, {"dt": 30})])
def test_a_packing_stops_at_the_jam_with_no_overlap(heat, keys):
    got = summary("run", mixture(heat, **keys), "--until", "jammed", "--out", "end.csv")
    assert (got["stopped"], got["limited_steps"]) == ("jammed", 0)
    assert 0.80 < got["area_fraction"] < 0.86
    near = rows(carom("pairs", "end.csv", "--box", "0,0,10,10", "--margin", 1e-3))
    assert max(float(pair["overlap"]) for pair in near) < 1e-4
    assert len(near) > 1.6 * 64, "a rigid packing has about two contacts to a disc"


@pytest.mark.parametrize(("heat", "keys"), MIXTURES)
def test_growth_past_the_jam_is_an_error(heat, keys):
    done = call("run", mixture(heat, **keys), "--out", "-")
    assert (done.returncode, done.stdout) == (1, "")
    assert "--until jammed" in done.stderr


def test_one_long_step_through_the_jam_is_an_error_too():
    few = [f"--set=scatter[{i}].count=5" for i in (0, 1)]
    done = call("run", mixture({}, dt=200), "--steps", 1, *few)
    assert done.returncode == 1 and "have jammed" in done.stderr


def test_a_pile_that_grows_under_an_open_sky_is_no_jam():
    got = summary("run", "pile", "--set", "scatter[0].growth=0.002", "--steps", 400)
    assert (got["steps"], got["limited_steps"]) == (400, 0)


def test_growth_that_stops_short_of_the_jam_or_has_room_is_no_error():
    near = summary("run", mixture({}, temperature=1, drag=2), "--steps", 740)
    assert near["area_fraction"] > 0.8
    colony = mixture({}, drag=5, dt=0.1, bounds=BOX | {"sides": "open"})
    assert summary("run", colony, "--steps", 800)["lost"] > 10


def test_a_packing_leaves_the_scene_its_own_step_and_materials():
    ball = {"at": [5, 5], "r": 1, "growth": 1}
    scene = {"dt": 0.5, "bounds": BOX, "circles": [ball | {"v": [60, 0]}]}
    scene["materials"] = {"default": {"restitution": 0.25}}
    flags = ["--until", "jammed", "--steps", 1, "--save", "s.carom"]
    first = summary("run", write("s.json", scene), *flags)
    later = summary("run", "s.carom", "--steps", 1)
    assert later["time"] == pytest.approx(first["time"] + 0.5)
    assert later["temperature"] < first["temperature"] / 2


def test_only_growing_circles_can_be_run_until_jammed():
    assert "growth above 0" in refusal("run", "gas", "--until", "jammed")
    assert "continuous" in refusal("sweep", mixture({}, stepping="discrete"), "--until", "jammed")
