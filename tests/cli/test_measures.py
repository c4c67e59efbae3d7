"""Temperature, pressure and displacements, in the summary, in --stats and in sweeps."""

import json
import math

import pytest
from program import BOX, carom, refusal, rows, rows_of, summary, write

WRAPPED = BOX | {"sides": "wrap"}
# They meet head on at the times 1.5, 4.5 and so on, with an impulse of 4 across a distance of 2.
PAIR = {
    "dt": 0.5,
    "bounds": WRAPPED,
    "circles": [{"at": [x, 5], "r": 1, "mass": 2, "v": [v, 0]} for x, v in ((2.4, 1), (7.6, -1))],
}
SLOWING = {
    "dt": 0.01,
    "drag": 0.5,
    "bounds": WRAPPED,
    "circles": [{"at": [1, 5], "r": 0.1, "mass": 2, "v": [20, 0]}],
    "fixtures": [{"shape": "disc", "at": [5, 5], "r": 1, "sensor": True, "name": "gate"}],
}


def test_the_pressure_is_that_of_the_virial_theorem():
    got = summary("run", write("s.json", PAIR), "--steps", 12, "--stats", "s.csv", "--every", 4)
    assert got["virial"] == pytest.approx(2 * 4 * 2)
    assert got["temperature"] == pytest.approx(1)
    assert got["pressure"] == pytest.approx((2 + 16 / (2 * 6)) / 100)
    assert got["area_fraction"] == pytest.approx(2 * math.pi / 100)
    since_the_row_before = [float(row["pressure"]) for row in rows_of("s.csv")]
    assert since_the_row_before == pytest.approx([0.02, 0.04, 0.02, 0.04])


def test_spin_is_no_heat_and_an_open_world_has_no_pressure():
    scene = {"circles": [{"at": [0, 0], "r": 1, "mass": 1, "v": [2, 0], "spin": 9}]}
    got = summary("run", write("s.json", scene), "--steps", 1)
    assert got["temperature"] == pytest.approx(2)
    assert "pressure" not in got and "msd" not in got


def test_discard_leaves_the_beginning_out_of_means_counts_and_displacements():
    flags = [write("s.json", SLOWING), "--steps", 400, "--msd"]
    whole, late = summary("run", *flags), summary("run", *flags, "--discard", 1)
    assert whole["temperature"] == pytest.approx(400 * math.exp(-4))
    assert whole["pressure"] == pytest.approx((1 - math.exp(-4)), rel=0.02)
    assert late["temperature"] == pytest.approx(400 * (math.exp(-1) - math.exp(-4)) / 3, rel=1e-4)
    assert late["pressure"] == pytest.approx(late["temperature"] / 100)
    assert whole["msd"] == pytest.approx((40 * (1 - math.exp(-2))) ** 2, rel=0.01)
    assert late["msd"] == pytest.approx((40 * (math.exp(-0.5) - math.exp(-2))) ** 2, rel=0.01)
    assert (whole["counts"], late["counts"]) == ({"gate": 4}, {"gate": 2})
    assert whole["hash"] == late["hash"]
    (means,) = json.loads(carom("sweep", *flags, "--discard", 1, "--per", 2, "--json"))[
        "combinations"
    ]
    for key in ("virial", "temperature", "pressure", "area_fraction", "msd"):
        assert means[key]["mean"] == late[key]
    assert means["counts"]["gate"]["mean"] == 1


@pytest.mark.parametrize("command", ["run", "sweep"])
def test_a_run_that_would_be_all_discarded_is_refused(command):
    assert "nothing is left" in refusal(
        command, write("s.json", PAIR), "--steps", 4, "--discard", 2
    )


def test_a_sweep_varies_a_start():
    scene = {"bounds": WRAPPED, "scatter": [{"count": 40, "r": 0.5}]}
    varied = ["--vary", "scatter[0].layout=hex,packed", "--vary", "scatter[0].temperature=1,3"]
    got = rows(carom("sweep", write("s.json", scene), "--steps", 5, *varied))
    assert [float(row["temperature"]) for row in got] == pytest.approx([1, 3, 1, 3])
    assert len({row["hash"] for row in got}) == 4
