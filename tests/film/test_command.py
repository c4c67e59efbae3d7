import json
import os
import subprocess
from itertools import pairwise

import pytest


def shape(*args):
    command = [os.environ["CAROM"], "shape", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_report_of_a_double_bubble():
    found = json.loads(shape(1, 2, "--json").stdout)
    small, large, wall = (film["radius"] for film in found["films"])
    assert found["area"] == pytest.approx(11.854293)
    assert 1 / wall == pytest.approx(1 / small - 1 / large, rel=1e-4)
    assert found["cells"][0]["pressure"] == pytest.approx(2 / small, rel=1e-4)
    assert found["junctions"][0]["degrees"] == pytest.approx([120] * 3, abs=0.01)
    assert [film["cells"] for film in found["films"]] == [[0, None], [1, None], [0, 1]]
    assert "flat" in shape(1, 1).stdout


@pytest.mark.parametrize("volumes", [(1, 2), (1e-100, 1e-94), (1e100, 1e97)])
def test_a_merged_pair_loses_area_at_every_frame(volumes):
    areas = json.loads(shape(*volumes, "--relax", "--json").stdout)["relaxation"]["areas"]
    assert all(before > after for before, after in pairwise(areas))
    assert areas[-1] / sum(volumes) ** (2 / 3) == pytest.approx(4.835976, rel=1e-4)


@pytest.mark.parametrize("args", [[1], [1, 5], [1, 5, "--relax"], ["--planar", 1, 2, 3, 4, 5]])
def test_pictures_and_movies(tmp_path, args):
    picture, movie = tmp_path / "shape.png", tmp_path / "shape.gif"
    filmed = [] if "--relax" in args else ["--movie", movie]
    assert shape(*args, "--effort", 0.1, "--picture", picture, *filmed).returncode == 0
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert not filmed or movie.read_bytes().startswith(b"GIF89a")


@pytest.mark.parametrize(
    ("args", "naming"),
    [
        *(([1, bad], bad) for bad in ["0", "-2", "nan", "inf", "big", "1,5", "1e-9"]),
        ([1, 2, 3], "--planar"),
        (["--planar", *range(1, 52)], "at most 50"),
        ([1, "--relax"], "two volumes"),
        ([1, "--picture", "shape.pdf"], "shape.pdf"),
    ],
)
def test_bad_input_is_named(args, naming):
    done = shape(*args)
    assert (done.returncode, done.stdout) == (2, "")
    assert naming in done.stderr


def test_a_search_that_does_not_converge_says_so(tmp_path):
    done = shape(1, 2, "--max-iterations", 2, "--picture", tmp_path / "shape.png")
    assert (done.returncode, done.stdout) == (1, "")
    assert "did not converge" in done.stderr
    assert not list(tmp_path.iterdir())
