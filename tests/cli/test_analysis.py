"""carom pairs in a periodic box, against a second table, and as clusters."""

import math
import random
import re

import pytest
from program import carom, refusal, rows, summary, write


def some(seed, count):
    draw = random.Random(seed).uniform
    return [(draw(-30, 60), draw(0, 20), draw(0.2, 1)) for _ in range(count)]


def table(name, circles):
    return write(name, "x,y,r\n" + "".join(f"{x},{y},{r}\n" for x, y, r in circles))


def overlap(a, b, width, height):
    apart = math.hypot(math.remainder(a[0] - b[0], width), math.remainder(a[1] - b[1], height))
    return a[2] + b[2] - apart


def listed(*args):
    return {(int(p["a"]), int(p["b"])): float(p["overlap"]) for p in rows(carom("pairs", *args))}


@pytest.mark.parametrize(
    ("box", "width", "height"), [("-5,0,25,20", 30, 20), ("0,,30,", 30, math.inf)]
)
def test_a_box_wraps_within_a_table_and_across_two(box, width, height):
    ours, theirs = some(1, 200), some(2, 150)
    for second, flags in ((ours, []), (theirs, ["--against", table("b.csv", theirs)])):
        want = {
            (i, j): overlap(a, b, width, height)
            for i, a in enumerate(ours)
            for j, b in enumerate(second)
            if (flags or i < j) and overlap(a, b, width, height) >= -0.1
        }
        got = listed(table("a.csv", ours), "--box", box, "--margin", 0.1, *flags)
        assert list(got) == list(want)
        assert got == pytest.approx(want, abs=1e-12)


@pytest.mark.parametrize("box", ["0,30,0,20", "0,0,30", "0,0,30,20,1", "0,,30,20", "a,b,c,d", ""])
def test_a_box_of_another_form_is_refused(box):
    assert "X0,Y0,X1,Y1" in refusal("pairs", table("a.csv", some(1, 3)), "--box", box)


FILM = "frame,id,x,y,r\n2,p,0,0,1\n1,q,0,0,1\n2,s,1,0,1\n1,t,9,0,1\n"


def test_a_film_meets_the_same_frame_of_another_or_all_of_a_still():
    write("film.csv", FILM)
    write("other.csv", "step,id,x,y,r\n1.0,u,9,0,1\n3,v,0,0,1\n")
    write("still.csv", "x,y,r\n-2,0,1\n")
    assert carom("pairs", "film.csv", "--against", "other.csv") == "a,b,overlap,frame\nt,u,2,1\n"
    assert carom("pairs", "film.csv", "--against", "still.csv").split() == [
        "a,b,overlap,frame",
        "p,0,0,2",
        "q,0,0,1",
    ]
    assert "give it first" in refusal("pairs", "still.csv", "--against", "film.csv")
    assert summary("pairs", "still.csv", "--against", "film.csv", "--by", "none")["pairs"] == 2


def test_clusters_are_numbered_by_their_first_row_through_all_frames():
    write("film.csv", FILM)
    assert carom("pairs", "film.csv", "--clusters").split() == [
        "id,cluster,size,frame",
        "p,0,2,2",
        "q,1,1,1",
        "s,0,2,2",
        "t,2,1,1",
    ]
    got = summary("pairs", "film.csv", "--clusters", "--by", "none", "--box", "0,0,10,10")
    assert (got["pairs"], got["clusters"], got["largest"]) == (6, 1, 4)


def test_the_second_table_is_an_input_too():
    table("a.csv", some(1, 3))
    table("b.csv", some(2, 3))
    assert "b.csv" in refusal("pairs", "a.csv", "--against", "b.csv", "--out", "b.csv")
    assert "one table" in refusal("pairs", "a.csv", "--against", "b.csv", "--clusters")
    assert "standard input" in refusal("pairs", "-", "--against", "-")


@pytest.mark.parametrize(
    "text",
    [
        "1,2,3,4\n2,9,3,4\n",
        "a;2;3;4\nb;9,0;3;4\n",
        "Stems of plot 3\n\n  1  2 3 4 0 0\n# by hand\n 2  9 3 4 0 0\n",
        "All the stems, by hand\nn,east (m),north (m),Diam (m)\n1,2,3,8\n2,9,3,8\n",
        "# n e n size\n1 2 3 4\n2 9 3 4\n",
        "tag,n,2,3,4\na,0,2,3,4\nb,0,9,3,4\n",
        "0,1,2,3,4\n0,0,2,3,4\n0,0,9,3,4\n",
    ],
)
def test_columns_can_be_chosen_by_position(text):
    assert listed(write("t.txt", text), "--columns", "2,3,4") == {(0, 1): 1}


def test_positions_hide_no_faulty_row():
    for text, cause in (
        ("1,NA,3,4\n2,9,3,4\n", "line 1"),
        ("n,a,b,c\n1,2,3,4\n-,-,-,-\n", "line 3"),
        ("1,2,3\n", "no header|header row"),
    ):
        assert re.search(cause, refusal("pairs", write("t.csv", text), "--columns", "2,3,4"))


def test_a_scene_takes_the_options_of_pairs():
    write("trees.csv", "gx,gy,dbh,frame\n2,3,40,1\n5,6,80,2\n")
    long_form = {"file": "trees.csv", "columns": ["gx", "gy", "dbh"], "r_scale": 0.01}

    def scene(**more):
        return write("s.json", {"circles_from": long_form | {"size_is": "diameter"} | more})

    for frame, want in ((1, ["2", "3", "0.2"]), ("last", ["5", "6", "0.4"])):
        (tree,) = rows(carom("run", scene(frame=frame), "--steps", 0, "--out", "-"))
        assert [tree[key] for key in "xyr"] == want
    assert summary("run", scene(frame=1, columns=[1, 2, 3]), "--steps", 0)["largest_r"] == 0.2
    assert "one frame" in refusal("run", scene())
    assert "no frame 7" in refusal("run", scene(frame=7))
    assert "three columns" in refusal("run", scene(columns=["gx", "gy"]))
    assert "circles_from.file" in refusal("run", scene(file=3))
