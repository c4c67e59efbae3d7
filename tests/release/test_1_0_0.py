"""The files of 1.0.0 open whole and go on sensibly. Nothing here depends on a chaotic path."""

import pytest
from program import carom, rows_of, summary
from stored import check_half_a_sweep, check_replay

RELEASE = "1.0.0"
SWEEP = ["sweep", "scene.json", "--seeds", "1..2", "--vary", "drag=0,0.1", "--steps", 50]


@pytest.mark.parametrize(
    "start", [["scene.json", "--inputs", "inputs.csv"], ["scene.carom", "--steps", 200]]
)
def test_the_scene_and_its_snapshot_run_to_the_end(start):
    end = summary("run", *start, "--out", "end.csv")
    assert (end["steps"], end["circles"], end["merges"], end["lost"]) == (300, 16, 1, 1)
    counts = end["counts"]
    assert (counts["line"], counts["eye"], counts["off"]) == (10, 1, 0)
    assert min(counts["bumper"], counts["bowl"], counts["gate"]) > 0
    circles = {int(row["id"]): row for row in rows_of("end.csv")}
    assert float(circles[2]["y"]) == pytest.approx(3.25, abs=0.05), "it lies on the gate"
    plum = circles.get(4) or circles[5]
    assert (plum["r"], plum["mass"], plum["color"]) == ("0.5", "2", "#9b6bff")


def test_the_snapshot_holds_the_circles_that_were_saved():
    carom("run", "scene.carom", "--steps", 0, "--out", "now.csv")
    for now, saved in zip(rows_of("now.csv"), rows_of("saved.csv"), strict=True):
        assert now.items() >= saved.items()


def test_the_generator_gives_the_same_circles():
    carom("run", "scene.json", "--steps", 100, "--out", "now.csv")
    now, saved = ([row["r"] for row in rows_of(name)[-5:]] for name in ("now.csv", "saved.csv"))
    assert now == saved


def test_a_sweep_keeps_its_columns():
    carom(*SWEEP, "--out", "now.csv")
    assert rows_of("now.csv")[0].keys() >= rows_of("sweep.csv")[0].keys()


def test_half_a_sweep_is_finished_by_its_own_release_and_left_alone_by_others():
    check_half_a_sweep(RELEASE, SWEEP)


@pytest.mark.parametrize("game", ["classic", "pinball", "pachinko", "bubbles"])
def test_a_recording_plays_to_its_end(game):
    check_replay(RELEASE, game)
