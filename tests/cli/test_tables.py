"""A table reads the same however it was saved, or the message says why it cannot be read."""

from pathlib import Path

import pytest
from program import call, carom, refusal, rows, rows_of, summary, write

CLEAN = "x,y,r\n0,0,1.5\n2.5,0,1.25\n-5.5,0,1.5\n"
BODY = CLEAN.removeprefix("x,y,r\n")
PAIRS = "a,b,overlap\n0,1,0.25\n"
SAME = {
    "mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
    "three decimals": "x;y;r\n1.000;1.000;1.500\n3.500;1.000;1.250\n9.000;1.000;1.500",
    "quoted decimal commas": 'x,y,r\n0,0,"1,5"\n"2,5",0,"1,250"\n"-5,5",0,"1,5"\n',
    "tabs with an empty cell": "x\tnote\ty\tr\n0\t\t0\t1.5\n2.5\ta b\t0\t1.25\n-5.5\t\t0\t1.5\n",
    "bars": CLEAN.replace(",", " | "),
    "mixed blanks": " x  y\tr\n 0 \t 0 1.5 \n2.5\t\t0  1.25\n-5.5 0 1.5\n",
    "numpy": "# x y r\n" + BODY.replace(",", " ").replace("\n2.5", "\n# half way\n2.5"),
    "title": 'Run 3, "wet"\nx,marks the spot\n,,\n' + CLEAN.replace("\n2.5", "\n,,\n\n2.5"),
    "no header": BODY,
    "comment and no header": "# Drops, as seen from above\n" + BODY,
    "flat z": "x,y,z,r\n0,0,0,1.5\n2.5,0,0.0,1.25\n-5.5,0,-0,1.5\n",
    "title and no header": "Drops of run 3\n" + BODY,
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "units": CLEAN.replace("x,y,r", "X (mm),Y [mm],Radius (mm)"),
    "typeset": CLEAN.replace("-", "\u2212").replace(",", "\u00a0,\u00a0"),
    "header again": CLEAN.replace("\n2.5", "\nx,y,r\n2.5"),
    "joined files with marks": "\ufeff" + CLEAN.replace("\n2.5", "\n\ufeffx,y,r\n2.5"),
    "diameter": 'diameter,note,y,x\n3,"a,\nb",0,0\n2.5,3" pipe,0,25e-1\n+3,,0,-5.5\n',
    "radius before diameter": "diameter,x,y,r\n9," + BODY.strip().replace("\n", "\n9,"),
    "short rows": CLEAN.replace("x,y,r", "x,y,r,note"),
    "across chunks": CLEAN.replace("\n2.5", "\n" + (" " * 99 + "\r\n") * 2000 + "2.5"),
}
REFUSED = {
    "x,y,r\n0,0,1\r\n\r1,1,-2": "line 4: the radius",
    'x,y,r,n\n0,0,1,"a\nb"\n1,nan,1,c': 'line 4: y is "nan"',
    "x,y,r\n0x10,0,1": "not a number",
    "x,y,r\n#N/A,0,1": "not a number",
    "x,y,r\n1e999,0,1": "the limit is 1e+30",
    "x,y,r\n1,,1": "line 2: y is empty",
    "x,y,r\n1,1": "line 2: has 2 cells",
    "x,y,r\n1,5,2,5,1": "needs quotes",
    "x y r h\n1 1 1": "line 2: has 3 cells",
    'x,y,r\n"1,234",0,1.5': "thousands",
    "x\ty\tr\n1,234\t0\t1": "thousands",
    "x;y;r\n1.234;0;1,5": "thousands",
    "x;y;r\n0;0;5\n1.200;0;5": "thousands",
    "x;y;r\n1.234,5;0;1": "thousands",
    'x,y,r,n\n0,0,1,"a\n1,1,1,b\n': "line 2: a quote is not closed",
    'x,y,r,n\n0,0,1,"a\n1,1,1,"b"\n': "line 2: a quoted cell",
    "x,y,weight\n0,0,1": '"r" or "radius" or "diameter"',
    "r,east,north\n0,0,1": 'no column is called "x"',
    "a,b,c\n0,0,1": 'no column is called "x"',
    "x,y,r,radius\n0,0,1,2": "mean the same",
    "x (m),y (m),r (cm)\n0,0,1": "x in m but the size in cm",
    "1,one,1\n0,0,1": "line 1",
    "1,1\n0,0,1": "line 1",
    "NA,NA,1\n0,0,1": "line 1",
    "#N/A,1,1\n0,0,1": "line 1",
    "1;1;1\n0,0,1": "line 2",
    "7,0,0,1\n8,1,1,1": "need a header",
    "0,1,2\n0.5,0.0,1.0": "the columns' numbers",
    "": "found no table",
    "# size east north\n1 0 0": '"# size east north" may be the names',
    "# size,east,north\n1,0,0": "may be the names",
    "# size east north\n1,0,0": "may be the names",
    "% Columns: size (mm) east (mm) north (mm)\n1 0 0": "may be the names",
    "Size in mm\tEast\tNorth\n1\t0\t0": "line 1",
    "Stem size   East   North\n1 0 0": "may be the names",
    "1 0.5 0.25\n2 1.5 0.75\n3 0.1 0.7": "the rows' numbers",
    "1 0.5 -0.25\n2 1.5 0.75": "the rows' numbers",
    "x,y,Area,Feret\n0,0,1,1": '"Area" and "Feret"',
    "x,y,Area\n0,0,-1": "the area must be",
    "x (m),y (m),Area (cm²)\n0,0,1": "x in m but the size in cm²",
    "x,y,r,frame\n0,0,1,1\n0,0,1,": "line 3: frame is empty",
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_table(form):
    table = write("t.csv", SAME[form])
    done = call("pairs", table)
    assert (done.stdout, done.stderr) == (PAIRS, "")
    assert summary("pairs", table)["circles"] == 3


@pytest.mark.parametrize("text", REFUSED)
def test_refused_tables(text):
    message = refusal("pairs", write("t.csv", text))
    assert message.startswith("carom: t.csv: ")
    assert REFUSED[text] in message


def test_a_circle_at_0_1_of_radius_2_is_read_where_it_cannot_be_a_header():
    for text in ("0,1,2\n3,1,1.5\n", "x,y,r\n0,1,2\n3.0,1.0,1.5\n"):
        assert carom("pairs", write("t.csv", text)) == "a,b,overlap\n0,1,0.5\n"


def test_other_encodings_and_endless_rows():
    assert "UTF-8" in refusal("pairs", write("t.csv", CLEAN.encode("utf-16")))
    assert "longer than" in refusal("pairs", write("t.csv", CLEAN + "1" * 2**21))


def test_ids_columns_scale_and_margin():
    table = 'id,East,north,size,x\n"a,b",0,0,10,?\n-7,3,0,10,?\n@c,3,1,0,?\n'
    flags = ["--columns", "east,north,size", "--r-scale", 0.1, "--margin", 1]
    assert carom("pairs", "-", *flags, input=table) == 'a,b,overlap\n"a,b",-7,-1\n-7,"\'@c",0\n'


def test_circles_from_is_relative_to_the_scene_and_reads_what_out_writes():
    Path("in").mkdir()
    carom("run", "demo", "--out", "in/t.csv")
    again = carom("run", write("in/s.json", {"circles_from": "t.csv"}), "--steps", 0, "--out", "-")
    for ours, theirs in zip(rows(again), rows(Path("in/t.csv").read_text()), strict=True):
        assert {**ours, "id": 0} == {**theirs, "id": 0}


@pytest.mark.parametrize(
    ("traits", "appended"),
    [
        ({}, []),
        ({"kind": "=stone"}, ["kind"]),
        ({"material": "wet, clay"}, ["material"]),
        ({"gravity_scale": -0.1}, ["gravity_scale"]),
        (
            {"kind": "=stone", "material": "default", "gravity_scale": 1},
            ["kind", "material", "gravity_scale"],
        ),
    ],
)
def test_out_appends_what_is_needed_to_read_the_same_world_back(traits, appended):
    rules = {
        "materials": {"wet, clay": {"restitution": 0}},
        "kinds": {"=stone": {"material": "wet, clay", "gravity_scale": 2}},
    }
    # The odd one comes after a full batch of plain ones.
    circles = [{"at": [3 * i, 0], "r": 1} for i in range(1100)] + [{"at": [0, 9], "r": 1, **traits}]
    first = summary(
        "run", write("a.json", {**rules, "circles": circles}), "--steps", 0, "--out", "t.csv"
    )
    assert list(rows_of("t.csv")[0])[9:] == appended
    again = summary("run", write("b.json", {**rules, "circles_from": "t.csv"}), "--steps", 0)
    assert again["hash"] == first["hash"]


def test_a_circle_row_may_count_up_along_x():
    assert summary("pairs", write("t.csv", "0,0,0.5\n1,0,0.6\n2,0,0.7\n"))["pairs"] == 2


def test_kinds_and_empty_cells_in_a_table():
    scene = write("s.json", {"kinds": {"plum": {"mass": 7}}, "circles_from": "t.csv"})
    write("t.csv", "x,y,r,kind,mass,colour\n0,0,1,plum,,\n5,0,1,,2,#010203\n")
    got = rows(carom("run", scene, "--steps", 0, "--out", "-"))
    assert [(row["mass"], row["color"]) for row in got] == [("7", "#64b4ff"), ("2", "#010203")]
    write("t.csv", "x,y,r,kind\n\n0,0,1,plun\n")
    assert 't.csv: line 3: no kind is called "plun"' in refusal("run", scene)
    write("t.csv", "x,y,r,vx,vy\n0,0,1,2,\n")
    assert "line 2: vy is empty" in refusal("run", scene)
    write("t.csv", "0,0,0\n")
    assert "line 1: the radius is 0" in refusal("run", scene)


def test_inputs_are_read_as_other_tables_are():
    motion = {"control": "go", "velocity": [1, 0]}
    scene = write(
        "s.json", {"fixtures": [{"shape": "disc", "at": [0, 0], "r": 1, "motion": motion}]}
    )

    def end(text):
        return summary("run", scene, "--inputs", write("in.csv", text))["hash"]

    want = end("time,control,value\n0.5,go,1\n2,go,0\n")
    assert end("Take 2\nValue;Time (s);Control\n0;2;GO\n1;0,5;go\n") == want
    assert end("0.5 go 1\n2 go 0") == want != end("time,control,value\n")
    for row, cause in [
        ("1,og,1", 'nearest name is "go"'),
        ("1,go,2", "-1 to 1"),
        ("-1,go,1", "time"),
    ]:
        message = refusal("run", scene, "--inputs", write("in.csv", f"0,go,1\n{row}\n"))
        assert "in.csv: line 2: " in message
        assert cause in message


def test_a_column_serves_once():
    assert "twice" in refusal("pairs", write("t.csv", CLEAN), "--columns", "x,x,r")


def test_json_shares_standard_output_with_no_file():
    assert "--out" in refusal("pairs", write("t.csv", CLEAN), "--json", "--out", "-")
    assert "--trace" in refusal("run", "demo", "--json", "--trace", "-")
