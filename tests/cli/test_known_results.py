"""Runs the commands of docs/experiments.md at a small size, and holds them to the theory."""

import math
import re
import shlex
from pathlib import Path

import pytest
from PIL import Image
from program import carom, rows_of

PAGE = (Path(__file__).parents[2] / "docs" / "experiments.md").read_text().replace("\\\n", " ")
COMMANDS = {
    words[2]: words[1:] for words in map(shlex.split, re.findall("^carom sweep .*", PAGE, re.M))
}


def results(scene, across, figure, *smaller):
    """The figure in each run, by the column that sets the runs apart."""
    words = COMMANDS[scene]
    assert figure in carom(*words, "--seeds", "1..1", *smaller)
    assert Image.open(words[words.index("--picture") + 1]).width > 1000
    rows = rows_of(words[words.index("--out") + 1])
    assert not any(int(row["limited_steps"]) for row in rows)
    return {round(float(row[across]), 4): float(row[figure]) for row in rows}


def test_every_command_of_the_page_is_tested():
    assert list(COMMANDS) == ["hard-discs", "cooling", "dew", "brownian", "jam"]


def test_the_equation_of_state_of_hard_discs():
    got = results("hard-discs", "area_fraction", "pressure", "--steps", 500)
    assert got == pytest.approx({0.3: 2.063, 0.5: 4.106, 0.65: 8.408}, rel=0.015)


def test_haffs_law():
    contact = (1 - 7 * 0.1 / 16) / 0.9**2
    rate = (1 - 0.98**2) / 4 * 2 * (0.4 / math.pi) * contact * math.sqrt(math.pi)
    got = results("cooling", "time", "temperature")
    assert got == pytest.approx({t: (1 + rate * t) ** -2 for t in got}, rel=0.05)
    assert min(got.values()) < 0.3


def test_the_coverage_of_dew():
    smaller = ["--set", "scatter[0].count=5000", "--set", "bounds.max=[225,225]"]
    got = results("dew", "time", "area_fraction", *smaller)
    late = [cover for time, cover in got.items() if time >= 4]
    assert len(late) >= 3 and sum(late) / len(late) == pytest.approx(0.55, abs=0.025)


def test_einsteins_diffusion():
    got = results("brownian", "time", "msd")
    assert got == pytest.approx({t: t - (1 - math.exp(-4 * t)) / 4 for t in got}, rel=0.07)
    assert max(got) >= 40


def test_the_jamming_of_a_mixture():
    smaller = [f"--set=scatter[{i}].count=50" for i in (0, 1)] + ["--set", "bounds.max=[12,12]"]
    got = results("jam", "scene.temperature", "area_fraction", *smaller)
    assert len(got) >= 3 and got == pytest.approx(dict.fromkeys(got, 0.84), abs=0.015)
