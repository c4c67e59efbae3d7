"""What a table's columns mean: frames, sizes that are no radii, and a third dimension."""

import math
import random

import pytest
from program import call, carom, refusal, rows, summary, write

FILM = "x,y,r,{},well\n0,0,1,1,A\n0,0,1,2,A\n1,0,1,1.0,B\n5,0,1,2,B\n4,0,1,2,A\n"


def pairs(*args):
    return [tuple(row.values()) for row in rows(carom("pairs", *args))]


@pytest.mark.parametrize("title", ["frame", "Step", "TIMESTEP", "Slice"])
def test_frames_are_kept_apart(title):
    table = write("t.csv", FILM.format(title))
    assert carom("pairs", table) == f"a,b,overlap,{title}\n0,2,1,1\n3,4,1,2\n"


def test_by_names_another_column_or_none():
    table = write("t.csv", FILM.format("frame"))
    assert pairs(table, "--by", "well") == [("0", "1", "2", "A")]
    assert [pair[:2] for pair in pairs(table, "--by", "none")] == [
        ("0", "1"),
        ("0", "2"),
        ("1", "2"),
        ("3", "4"),
    ]
    assert 'no column is called "plate"' in refusal("pairs", table, "--by", "plate")
    assert "plate" in refusal("pairs", write("t.csv", "0,0,1\n"), "--by", "plate")


def test_shuffled_frames_give_their_pairs_in_row_order():
    rng = random.Random(1)
    circles = [(rng.uniform(0, 20), rng.uniform(0, 20), rng.randrange(7)) for _ in range(600)]
    table = write("t.csv", "x,y,frame,r\n" + "".join(f"{x},{y},{f},1\n" for x, y, f in circles))
    want = [
        (str(i), str(j))
        for i, a in enumerate(circles)
        for j, b in enumerate(circles)
        if i < j and a[2] == b[2] and math.dist(a[:2], b[:2]) <= 2
    ]
    assert [pair[:2] for pair in pairs(table)] == want


def test_a_trace_is_a_film():
    scene = {"on_touch": "pass", "circles": [{"at": [0, 0], "r": 1}, {"at": [1, 0], "r": 1}]}
    carom("run", write("s.json", scene), "--steps", 2, "--trace", "t.csv")
    assert pairs("t.csv") == [("0", "1", "1", step) for step in "012"]
    assert 'line 4: the column "step"' in refusal("run", write("s.json", {"circles_from": "t.csv"}))


def radius(header, *flags):
    """Of a circle whose size is given as 4."""
    (pair,) = pairs(write("t.csv", f"{header}\n0,0,4\n0,0,0\n"), *flags)
    return float(pair[2])


AS_AREA = math.sqrt(4 / math.pi)


@pytest.mark.parametrize(
    ("title", "want"),
    [("Diam_km", 2), ("diam", 2), ("Feret", 2), ("Area", AS_AREA), ("area (mm^2)", AS_AREA)],
)
def test_a_size_is_found_and_read_by_its_name(title, want):
    header = f"x (mm),y (mm),{title}"
    assert radius(header) == radius(header, "--columns", f"x,y,{title}") == want


@pytest.mark.parametrize(
    ("title", "want"),
    [
        ("equivalent_diameter_area", 2),
        ("MinFeret", 2),
        ("ConvexArea", AS_AREA),
        ("area_um2", AS_AREA),
        ("AreaShape_MeanRadius", 4),
        ("caesarean", 4),
        ("size", 4),
    ],
)
def test_a_chosen_size_is_read_by_its_name(title, want):
    assert radius(f"x,y,{title}", "--columns", f"x,y,{title}") == want


def test_size_is_overrules_the_name_and_chooses_the_column():
    assert radius("x,y,r", "--size-is", "diameter") == 2
    assert radius("x,y,Area", "--size-is", "radius") == 4
    table = write("t.csv", "x,y,Area,Feret\n0,0,4,6\n0,0,0,0\n")
    assert float(pairs(table, "--size-is", "area")[0][2]) == AS_AREA
    assert float(pairs(table, "--size-is", "diameter")[0][2]) == 3


def test_a_scale_that_may_already_halve_is_refused_until_settled():
    assert radius("x,y,diameter", "--r-scale", 0.5) == 1
    assert radius("x,y,Diameter (cm)", "--columns", "x,y,Diameter (cm)", "--r-scale", 0.5) == 1
    assert radius("x,y,Diam_km", "--r-scale", 0.5, "--size-is", "radius") == 2
    assert "--size-is" in refusal("pairs", "t.csv", "--r-scale", 0.5)
    assert radius("x,y,Area", "--r-scale", 0.5, "--size-is", "area") == AS_AREA / 2


def test_a_varying_z_is_mentioned_unless_it_is_used():
    table = write("t.csv", "x,y,z,r\n0,0,0,1\n0,0,50,1\n")
    scene = write("s.json", {"circles_from": table, "steps": 0})
    for args in (["pairs", table], ["run", scene], ["sweep", scene, "--vary", "drag=0,1"]):
        done = call(*args)
        assert (done.returncode, done.stderr.count("t.csv: the column z varies")) == (0, 1)
    for flags in (["--by", "z"], ["--columns", "x,z,r"]):
        assert call("pairs", table, *flags).stderr == ""
        assert summary("pairs", table, *flags)["pairs"] == 0
