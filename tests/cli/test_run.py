import json
import math
import random
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest
from program import BOUNCING, BOX, call, carom, refusal, rows, rows_of, summary, write

DROPS = {
    "dt": 0.05,
    "gravity": [0, -10],
    "bounds": {**BOX, "sides": {"ymin": "open"}},
    "fixtures": [
        {"name": "exit", "shape": "segment", "from": [0, 1], "to": [10, 1], "sensor": True},
        {
            "name": "bat",
            "shape": "disc",
            "at": [2, 4],
            "r": 1,
            "motion": {"control": "go", "velocity": [4, 0]},
        },
    ],
    "materials": {"default": {"restitution": 0.3}},
    "scatter": [{"count": 4, "every": 2, "r": 0.2, "region": {"min": [4.2, 9], "max": [4.4, 9]}}],
}
PRESSES = "time,control,value\n0.11,go,1\n0.61,go,0\n"


def test_demo_is_reported_for_people():
    lines = carom("run", "demo").splitlines()
    assert [line.split(":")[0] for line in lines[:6]] == [f"Step {n}" for n in range(0, 101, 20)]
    assert "14 circles, the largest of radius 2.51" in lines[7]


def test_bundled_scenes_can_be_listed_printed_and_run():
    names = [line.split()[0] for line in carom("scenes").splitlines()]
    assert {"demo", "million", "galton", "billiards", "cradle", "gas", "pile", "fruit"} <= {*names}
    for name in sorted({*names} - {"million"}):
        copy = write("copy.json", carom("scenes", name))
        assert (
            summary("run", name, "--steps", 2)["hash"] == summary("run", copy, "--steps", 2)["hash"]
        )
    assert summary("run", "million", "--set", "scatter[0].count=9")["circles"] == 9
    assert '"galton"' in refusal("run", "galtn")
    assert "carom play bubbles" in refusal("run", "bubbles")


def test_the_putt_drops_and_the_marbles_go_round():
    assert summary("run", "golf")["counts"]["cup"] == 1
    marbles = summary("run", "marbles")
    assert marbles["circles"] == 30
    assert min(marbles["counts"].values()) > 0


def test_each_galton_ball_enters_one_bin():
    end = summary("run", "galton", "--until", "empty")
    counts = list(end["counts"].values())
    assert (end["stopped"], sum(counts)) == ("empty", 500)
    assert sum(counts[5:10]) > 300


def test_the_cradle_passes_its_swing_on():
    balls = rows(carom("run", "cradle", "--steps", 100, "--out", "-"))
    assert [float(ball["y"]) > -2.99 for ball in balls] == [False] * 4 + [True]


def test_of_two_merges_at_one_moment_the_one_into_the_larger_kind_comes_first():
    scene = {
        "kinds": {"left": {}, "right": {}, "small": {"r": 1.1}, "large": {"r": 2}},
        "on_touch": "pass",
        "touch": [
            {"between": ["default", "left"], "do": "merge", "into": "small"},
            {"between": ["default", "right"], "do": "merge", "into": "large"},
        ],
        "circles": [
            {"at": [0, 0], "r": 1},
            {"at": [-3, 0], "r": 1, "v": [7, 0], "kind": "left"},
            {"at": [3, 0], "r": 1, "v": [-7, 0], "kind": "right"},
        ],
    }
    assert summary("run", write("s.json", scene))["largest_r"] == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"steps": 1,\n}', "remove the comma"),
        ('{"gravity": [0, 1, ]}', "remove the comma"),
        ('{\n// slow\n"steps": 1}', "no comments"),
        ('{"title": "\\u0000"}', "may not hold"),
    ],
)
def test_common_slips_in_json_are_named(text, cause):
    assert cause in refusal("run", write("s.json", text))


def test_a_file_comes_before_a_bundled_scene():
    assert summary("run", write("demo", {"steps": 3}))["steps"] == 3


def test_numbers_are_shortest_and_exact():
    rng = random.Random(1)
    numbers = [rng.uniform(-1, 1) * 10 ** rng.randint(-9, 17) for _ in range(3000)]
    numbers += [round(rng.uniform(0, 99), rng.randint(0, 9)) for _ in range(1000)]
    edges = [2.0**n for n in range(-30, 60)] + [10.0**n for n in range(-8, 17)]
    numbers += [math.nextafter(x, to) for x in edges for to in (0, x, math.inf)] + [5e-324, 1e30]
    circles = [{"at": [x, 0], "r": 1} for x in numbers]
    scene = write("s.json", {"on_touch": "pass", "circles": circles})
    printed = [row["x"] for row in rows(carom("run", scene, "--steps", 0, "--out", "-"))]
    assert [float(text) for text in printed] == numbers
    for text, number in zip(printed, numbers, strict=True):
        if 1e-4 <= abs(number) < 1e15:
            assert len(text) == len(repr(float(number)).removesuffix(".0"))


def test_tables_of_a_run():
    names = ["trace", "stats", "histogram", "events", "out"]
    flags = [word for name in names for word in (f"--{name}", name)]
    end = summary("run", "demo", "--every", 50, "--bin-width", 0.5, *flags)
    assert {row["step"] for row in rows_of("trace")} == {"0", "50", "100"}
    last = [row for row in rows_of("trace") if row.pop("step") == "100"]
    assert last == rows_of("out")
    assert [row["steps"] for row in rows_of("stats")] == ["0", "50", "100"]
    assert float(rows_of("stats")[-1]["kinetic"]) == end["kinetic"]
    assert sum(row["type"] == "merge" for row in rows_of("events")) == end["merges"] == 6


@pytest.mark.parametrize("bins", [(), ("--bin-width", 0.1), ("--bin-width", 0.0005)])
def test_histogram_holds_each_circle_once(bins):
    radii = [0.3, 0.5, 0.7, 1, 1, 2**0.5, 2, 1e-9, 1e9]
    scene = write("s.json", {"circles": [{"at": [0, 0], "r": r} for r in radii]})
    got = rows(carom("run", scene, "--steps", 0, "--histogram", "-", *bins))
    assert sum(int(row["count"]) for row in got) == len(radii)
    for row in got:
        assert int(row["count"]) == sum(
            float(row["r_low"]) <= r < float(row["r_high"]) for r in radii
        )


def test_until_empty_waits_for_every_release():
    end = summary("run", write("s.json", DROPS), "--until", "empty")
    assert (end["stopped"], end["lost"], end["counts"]) == ("empty", 4, {"exit": 4, "bat": 0})
    assert 7 < end["time"] < 7.5


@pytest.mark.parametrize("stepping", ["continuous", "discrete"])
def test_a_circle_is_lost_at_the_side_and_the_normal_points_at_it(stepping):
    bounds = {"min": [0, 1], "max": [10, 10], "sides": "open"}
    circles = [{"at": [5, 5], "r": 1, "v": [0, -9]}, {"at": [5, 8], "r": 1, "v": [7, 0]}]
    scene = write("s.json", {"stepping": stepping, "bounds": bounds, "circles": circles})
    events = rows(carom("run", scene, "--events", "-"))
    got = [float(event[key]) for event in events for key in ("x", "y", "nx", "ny", "speed")]
    assert got == pytest.approx([5, 1, 0, -1, 9, 10, 8, 1, 0, 7])


def test_until_settled():
    scene = write("s.json", {**DROPS, "on_touch": "pass"})
    end = summary("run", scene, "--set", "bounds.sides=wall", "--until", "settled")
    assert (end["stopped"], end["circles"]) == ("settled", 4)


@pytest.mark.parametrize("restitution", [0, 0.5])
def test_until_settled_in_discrete_stepping(restitution):
    scene = {
        "stepping": "discrete",
        "steps": 3000,
        "gravity": [0, -10],
        "bounds": {"min": [0, 0], "max": [10, 10]},
        "materials": {"default": {"restitution": restitution}},
        "fixtures": [{"shape": "segment", "from": [5, 3], "to": [9, 3]}],
        "circles": [{"at": [2, 5], "r": 1, "v": [0, 1]}, {"at": [7, 8], "r": 1}],
    }
    args = ["run", write("s.json", scene), "--until", "settled"]
    end = summary(*args, "--out", "o")
    assert (end["stopped"], end["settled"]) == ("settled", True)
    assert [float(circle["y"]) for circle in rows_of("o")] == pytest.approx([1, 4])
    assert rows(carom("sweep", *args[1:]))[0]["hash"] == end["hash"]
    for moving in ["circles[0].v=[0.01,0]", "dt=1e-6", "bounds.sides=wrap"]:
        assert summary(*args, "--set", moving)["stopped"] == "steps"


def test_a_resumed_run_keeps_its_releases_and_presses():
    scene, inputs = write("s.json", DROPS), ("--inputs", write("in.csv", PRESSES))
    want = summary("run", scene, "--steps", 100, *inputs)
    assert want["counts"]["bat"] > 0
    for again in [(), inputs]:
        carom("run", scene, "--steps", 4, *inputs, "--save", "w")
        carom("run", "w", "--steps", 46, "--save", "w", *again)
        got = summary("run", "w", "--steps", 50, *again)
        assert {**got, "seconds": 0} == {**want, "seconds": 0}
    assert "snapshot" in refusal("run", "w", "--set", "dt=1")


@pytest.mark.parametrize("circle", ["0", "2"])
def test_prediction_is_the_run(circle):
    args = [write("s.json", DROPS), "--inputs", write("in.csv", PRESSES), "--steps", 200]
    keys = ["step", "x", "y", "vx", "vy"]
    trace = rows(carom("run", *args, "--trace", "-"))
    want = [{key: row[key] for key in keys} for row in trace if row["id"] == circle]
    assert want
    assert rows(carom("predict", *args, "--circle", circle)) == want


def test_prediction_until_a_fixture():
    scene = write("s.json", DROPS)
    for name in ["exit", "#0"]:
        end = summary("predict", scene, "--circle", 0, "--until", name)
        assert end["reached"]
        assert end["event_time"] == pytest.approx(math.sqrt(2 * 7.8 / 10), abs=1e-9)
    assert summary("predict", scene, "--circle", 0, "--until", "bat")["stopped"] == "lost"
    assert "exti" in refusal("predict", scene, "--circle", 0, "--until", "exti")
    assert "circle 9" in refusal("predict", scene, "--circle", 9)


@pytest.mark.parametrize(("name", "cell"), [('a,"b"\n\\é', 'a,"b"\n\\é'), ("=1+1", "'=1+1")])
def test_names_stay_text(name, cell):
    peg = {"name": name, "shape": "disc", "at": [8, 7], "r": 1}
    scene = write("s.json", {**BOUNCING, "steps": 40, "fixtures": [peg]})
    assert summary("run", scene, "--events", "e", "--stats", "t")["counts"] == {name: 1}
    assert rows_of("e")[0]["fixture"] == cell
    assert rows_of("t")[-1][f"counts.{name}"] == "1"


def test_pictures_and_movies():
    carom("run", "demo", "--steps", 3, "--picture", "a.png", "--movie", "a.gif", "--size", 200)
    assert max(struct.unpack(">II", Path("a.png").read_bytes()[16:24])) == 200
    assert max(struct.unpack("<HH", Path("a.gif").read_bytes()[6:10])) == 200
    carom("pairs", write("t.csv", "0,0,1\n1,0,1\n"), "--picture", "a.svg", "--movie", "b.gif")
    assert ElementTree.parse("a.svg").getroot().tag.endswith("svg")
    assert Path("b.gif").read_bytes().startswith(b"GIF89a")


def test_a_scene_from_standard_input():
    assert json.loads(carom("run", "-", "--json", input='{"steps": 2}'))["steps"] == 2


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["run"], "SCENE"),
        (["run", "demo", "gas"], '"gas"'),
        (["run", "demo", "--steps"], "--steps needs a value"),
        (["run", "demo", "--out", "--json"], "--out needs a value"),
        (["run", "demo", "--steps", "1.5"], "whole number"),
        (["run", "demo", "--every", "0"], "--every"),
        (["run", "demo", "--colour"], "--colour"),
        (["run", "demo", "--picture", "a.jpg"], ".png or .svg"),
        (["run", "demo", "--movie", "a.mp4"], ".gif"),
        (["run", "."], "directory"),
        (["run", "/dev/zero"], "at most"),
        (["predict", "demo"], "--circle"),
        (["pairs", "t.csv", "--columns", "a,b"], "three names"),
        (["pairs", "t.csv", "--margin", "nan"], "--margin"),
        ([], "Usage"),
    ],
)
def test_bad_usage(args, cause):
    assert cause in refusal(*args)


def test_help():
    assert call("help", "run").stdout == carom("run", "-h")
    assert "--until" in carom("predict", "--help")
    assert carom("--version").startswith("carom ")
