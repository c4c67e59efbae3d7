"""The files of 1.1.0 open whole and go on sensibly. Nothing here depends on a chaotic path."""

import json
import math
from pathlib import Path

import pytest
from program import carom, rows, rows_of, summary, write
from stored import check_half_a_sweep, check_replay

RELEASE = "1.1.0"
COLUMNS = ["--with", "kind,material,gravity_scale,angle,roll,thrust,growth,image"]
SWEEP = "sweep bath.json --seeds 1..2 --vary temperature=0.5,1 --steps 50 --discard 0.1 --msd"


@pytest.fixture(params=["scene", "snapshot"])
def run_to_the_end(request):
    """Runs a scene, or its snapshot from the time 1, to the time 4, and writes end.csv."""

    def run(scene, *options):
        snapshot = [Path(scene).with_suffix(".carom"), "--steps", 300]
        start = [scene] if request.param == "scene" else snapshot
        end = summary("run", *start, "--out", "end.csv", *COLUMNS, *options)
        assert (end["steps"], end["limited_steps"]) == (400, 0)
        return end

    return run


def check_circle(number, within=1e-3, **expected):
    (row,) = (row for row in rows_of("end.csv") if row["id"] == str(number))
    assert {key: float(row[key]) for key in expected} == pytest.approx(expected, abs=within)


@pytest.mark.parametrize("name", ["rules", "floor", "bath", "level"])
def test_a_snapshot_holds_what_was_saved(name):
    now = summary("run", f"{name}.carom", "--steps", 0, "--out", "now.csv", *COLUMNS)
    saved = json.loads(Path(f"{name}.summary").read_text())
    for key in ("steps", "time", "circles", "hits", "merges", "lost", "virial", "counts"):
        assert now[key] == saved[key], key
    for row, saved_row in zip(rows_of("now.csv"), rows_of(f"{name}-saved.csv"), strict=True):
        assert row.items() >= saved_row.items()


def test_fixtures_and_touch_rules(run_to_the_end):
    end = run_to_the_end("rules.json", "--events", "events.csv")
    assert (end["circles"], end["merges"], end["lost"]) == (15, 1, 3)
    assert end["counts"].items() >= {"brick": 3, "pocket": 1, "portal": 1, "water": 1}.items()
    assert end["counts"]["oval"] == end["counts"]["bowl"] == 0
    check_circle(0, vx=2 / 7 * 3.5)
    check_circle(1, y=6.75, vy=-10)
    check_circle(3, y=12, r=0.45)
    check_circle(4, x=52, y=17)
    check_circle(5, within=0.1, y=8.5)
    check_circle(6, within=0.1, y=9.6)
    check_circle(7, vx=2, vy=-1)
    check_circle(12, vx=8 / 9)
    check_circle(14, x=154)
    check_circle(16, x=164, y=18, r=1.5, angle=9)
    check_circle(18, within=0.02, x=180, y=1.5)

    late = [row for row in rows_of("events.csv") if float(row["time"]) > 1]
    assert [(row["type"], row["other"]) for row in late if row["circle"] == "8"] == [("exit", "9")]
    assert not [row for row in late if row["circle"] == "17"], "its contacts were kept"


def test_the_floor(run_to_the_end):
    assert run_to_the_end("floor.json")["settled"]
    check_circle(0, x=5 + 1.5**2 / 2, spin=0, angle=10)
    check_circle(1, x=1 + (2.5**2 - 4) / 8)


def test_the_bath(run_to_the_end):
    end = run_to_the_end("bath.json")
    assert end["circles"] == 62
    check_circle(0, r=0.54, angle=math.pi / 2, thrust_x=0.5, image_x=1)
    circles = rows_of("end.csv")
    assert sum(float(row["vx"]) for row in circles) / 62 == pytest.approx(8, abs=0.4)
    assert 0.2 < sum(float(row["vy"]) ** 2 for row in circles) / 62 < 1, "kT / m is 0.5"


def test_the_drawing(run_to_the_end):
    end = run_to_the_end("level.svg")
    assert (end["circles"], end["counts"]["finish"]) == (0, 1)


def test_a_trace_and_a_table_start_a_scene_where_they_left_off():
    saved = rows_of("bath-saved.csv")
    for source in ("bath-saved.csv", {"file": "bath.xyz", "frame": "last"}):
        carom("run", write("again.json", {"circles_from": source}), "--steps", 0, "--out", "a.csv")
        for row, saved_row in zip(rows_of("a.csv"), saved, strict=True):
            assert all(row[key] == saved_row[key] for key in ("x", "y", "r", "vx", "vy", "mass"))
    clusters = rows(carom("pairs", "bath.xyz", "--clusters"))
    assert [row["step"] for row in clusters] == ["0"] * 62 + ["100"] * 62


def test_a_sweep_keeps_its_columns():
    carom(*SWEEP.split(), "--out", "now.csv")
    assert rows_of("now.csv")[0].keys() >= rows_of("sweep.csv")[0].keys()


def test_half_a_sweep_is_finished_by_its_own_release_and_left_alone_by_others():
    check_half_a_sweep(RELEASE, SWEEP.split())


@pytest.mark.parametrize("game", ["classic", "pinball", "pachinko", "pool", "fruit", "bubbles"])
def test_a_recording_plays_to_its_end(game):
    check_replay(RELEASE, game)
