"""The further columns of --out, --trace and --events."""

import pytest
from program import carom, refusal, rows, rows_of, summary, write

SCENE = {
    "stepping": "discrete",
    "floor": {"g": 10, "sliding": 0.01},
    "bounds": {"min": [0, 0], "max": [9, 9], "sides": "wrap"},
    "kinds": {"dew": {"growth": 0.25}},
    "circles": [
        {"at": [1, 1], "r": 0.5, "v": [-5, 0], "roll": [2, 1], "spin": 3, "thrust": [0, 0.5]},
        {"at": [5, 6], "r": 0.5, "kind": "dew", "growth": 0},
    ],
}


def test_columns_come_in_one_order_however_they_are_asked_for():
    asked = ["--with", "image, angle", "--with", "kind"]
    trace = rows(carom("run", write("s.json", SCENE), "--steps", 60, "--trace", "-", *asked))
    assert list(trace[0])[-5:] == ["color", "kind", "angle", "image_x", "image_y"]
    assert float(trace[-2]["angle"]) == pytest.approx(3)
    assert (trace[-2]["image_x"], trace[-2]["image_y"], trace[-1]["kind"]) == ("-1", "0", "dew")


@pytest.mark.parametrize("names", ["angel", "kind,x", ","])
def test_an_unknown_column_is_refused_with_the_known_ones(names):
    assert "thrust, growth" in refusal("run", write("s.json", SCENE), "--with", names)


def test_a_table_from_out_starts_the_same_run():
    carom("run", write("s.json", SCENE), "--steps", 0, "--out", "start.csv")
    assert {"roll_x", "thrust_y", "growth"} <= rows_of("start.csv")[0].keys()
    again = write("again.json", {**SCENE, "circles": [], "circles_from": "start.csv"})
    assert summary("run", again)["hash"] == summary("run", "s.json")["hash"]


def test_a_timed_scatter_keeps_its_keys_in_a_snapshot():
    keys = {"angle": 1, "roll": [1, 2], "thrust": [3, 4], "growth": -0.01}
    scene = write("s.json", {**SCENE, "scatter": [{"count": 3, "r": 0.2, "every": 0.5, **keys}]})
    carom("run", scene, "--steps", 10, "--save", "part")
    whole = summary("run", scene, "--steps", 90)
    assert summary("run", "part", "--steps", 80)["hash"] == whole["hash"]


def test_an_event_ends_with_the_velocity_afterwards():
    wall = {"shape": "segment", "from": [2, -9], "to": [2, 9]}
    scene = write("s.json", {"fixtures": [wall], "circles": [{"at": [0, 0], "r": 1, "v": [3, 1]}]})
    (hit,) = rows(carom("run", scene, "--events", "-"))
    assert (hit["vx"], hit["vy"]) == ("-3", "1")


def test_headers_may_be_words_and_an_angle_may_be_in_degrees():
    write("t.csv", "X,Y,R,Angle (deg),Roll X,Thrust Y\n0,0,1,180,2,3\n")
    scene = write("s.json", {"floor": {"g": 1}, "circles_from": "t.csv"})
    (one,) = rows(carom("run", scene, "--steps", 0, "--out", "-", "--with", "angle"))
    assert float(one["angle"]) == pytest.approx(3.14159265)
    assert (one["roll_x"], one["roll_y"], one["thrust_y"]) == ("2", "0", "3")
