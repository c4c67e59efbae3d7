"""LAMMPS dumps and extended XYZ as input."""

import re
import subprocess
from pathlib import Path

import pytest
from program import call, carom, command, refusal, rows, summary, write

DATA = Path(__file__).parent / "data"
BOX = "pp pp pp\n0 10\n0 10\n-0.5 0.5"
ATOMS = "id type x y radius\n7 1 0.25 1 0.625\n8 2 9.5 1 0.625\n9 1 5 5 0.625"
ACROSS = "a,b,overlap,timestep\n7,8,0.5,0\n"


def dump(step=0, box=BOX, atoms=ATOMS):
    count = atoms.count("\n")
    return (
        f"ITEM: TIMESTEP\n{step}\nITEM: NUMBER OF ATOMS\n{count}\n"
        f"ITEM: BOX BOUNDS {box}\nITEM: ATOMS {atoms}\n"
    )


def xyz(comment, body="X 0.25 1 0 0.625\nX 9.5 1 0 0.625"):
    return f"2\n{comment} Properties=species:S:1:pos:R:3:radius:R:1\n{body}\n"


def pairs(text, *flags):
    return carom("pairs", write("t.txt", text), *flags)


def test_the_pairs_are_the_contacts_that_lammps_itself_found():
    want = set()
    for frame in (DATA / "grains-contacts.dump").read_text().split("ITEM: TIMESTEP\n")[1:]:
        lines = frame.splitlines()
        want |= {(lines[0], frozenset(line.split())) for line in lines[8:]}
    got = rows(carom("pairs", DATA / "grains.dump"))
    assert len(got) == len(want) > 90
    assert {(row["timestep"], frozenset((row["a"], row["b"]))) for row in got} == want


@pytest.mark.parametrize(
    "text",
    [
        dump().replace("\n", " \r\n"),
        "\ufeff" + dump().replace("7 1 ", "7\t1  ") + "\n\n",
        dump().rstrip(),
        dump(box="xy xz yz pp pp ff\n0 10 0\n0 10 0\n0 1 0"),
        dump(box="abc origin pp pp pp\n10 0 0 3\n0 10 0 3\n0 0 1 0"),
        dump(box="pp fm pp\n0 10\n0 1\n0 1"),
        dump(atoms="diameter yu xu id c_ke[1]\n1.25 -9 20.25 7 nan\n1.25 1 -0.5 8 0"),
        dump(box="pp pp pp\n-4 4\n0 1\n0 1", atoms="id xs ys radius\n7 0 0 0.5\n8 0.9375 0 0.5"),
    ],
)
def test_each_form_of_a_dump_gives_the_same_pair(text):
    assert pairs(text) == ACROSS


@pytest.mark.parametrize(
    ("comment", "wraps"),
    [
        ('Lattice="10 0 0 0 10 0 0 0 1"', True),
        ('note="a \\" pbc=F" Lattice = [[10, 0, 0], [0, 10, 0], [0, 0, 0]] flag', True),
        ("Lattice={1.0d1 10 1} pbc=[T, False, F]", True),
        ('Lattice="10 0 0 0 10 0 0 0 1" pbc="F T T"', False),
        ("", False),
    ],
)
def test_a_lattice_wraps_unless_pbc_says_otherwise(comment, wraps):
    body = "X 2.5D-1 1 0 0.625\nX 9.5 1 0 0.625"
    want = ["a,b,overlap,frame", *(["0,1,0.5,0", "0,1,0.5,1"] if wraps else [])]
    assert pairs(xyz(comment) + xyz(comment, body)).split() == want


def test_each_frame_has_its_own_box_unless_one_is_given():
    text = dump() + dump(5, box=BOX.replace("10", "20")) + dump(6, atoms="id x y radius") + dump(9)
    assert pairs(text) == pairs(text, "--by", "timestep") == ACROSS + "7,8,0.5,9\n"
    assert summary("pairs", "t.txt", "--box", "0,0,10,10")["pairs"] == 3
    assert summary("pairs", "t.txt", "--box", "none")["pairs"] == 0
    assert summary("pairs", "t.txt")["frames"] == 4
    assert "other columns" in refusal("pairs", "t.txt", "--by", "none")


def test_frames_can_be_pooled_or_split_further():
    text = dump() + dump(1)
    assert len(rows(pairs(text, "--by", "none"))) == 7
    assert pairs(text, "--by", "type", "--margin", 9).split()[0] == "a,b,overlap,timestep,type"
    assert summary("pairs", "t.txt", "--by", "type", "--margin", 9)["pairs"] == 2
    assert [row["cluster"] for row in rows(pairs(text, "--clusters"))] == list("001223")


def test_two_trajectories_go_in_step():
    write("a.dump", dump() + dump(5))
    write("b.dump", dump(atoms="id x y radius\n1 5 5 1") + dump(5, atoms="id x y radius\n2 0 1 0"))
    got = rows(carom("pairs", "a.dump", "--against", "b.dump"))
    assert [(row["a"], row["b"], row["timestep"]) for row in got] == [
        ("9", "1", "0"),
        ("7", "2", "5"),
        ("8", "2", "5"),
    ]
    write("c.dump", dump() + dump(6))
    assert "out of step" in refusal("pairs", "a.dump", "--against", "c.dump", "--json")


def test_files_with_no_sizes_take_one_radius():
    write("plain.xyz", "2\nAtoms. Timestep: 0\n1 0 0 0\nAr 1 0 0 and more\n")
    write("atom.dump", dump(atoms="id type xs ys zs\n1 1 0 0 0\n2 1 0.1 0 0"))
    for name in ("plain.xyz", "atom.dump"):
        assert "--radius" in refusal("pairs", name)
        assert rows(carom("pairs", name, "--radius", 0.75))[0]["overlap"] == "0.5"
    assert "column of sizes" in refusal("pairs", write("t.csv", "x,y,r\n0,0,1\n"), "--radius", 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (dump()[:-3], "line 12: the file may have been cut short"),
        (dump()[:-8], "line 12: has 3 cells.*cut short"),
        (dump().replace("\n3\n", "\n4\n") + dump(1), "line 13: timestep 0 ends after 3 of its 4"),
        (dump().replace("\n3\n", "\n2\n"), "line 12: timestep 0 goes on after the 2 rows"),
        (dump().replace("\n3\n", "\n99999999\n"), "ends after 3 of its 99999999"),
        (dump().replace("\n3\n", "\n99999999999\n"), "at most 100000000"),
        (dump().replace("\n3\n", "\n-3\n"), "line 4: expected a frame's count"),
        (dump()[:40] + dump(), "line 4: expected a frame's count"),
        (dump() + dump()[:30], "line 15: expected the next ITEM"),
        (dump().replace("9.5", "-nan"), 'line 11: x is "-nan"'),
        (dump().replace("9.5", "9\0"), "line 11: this is not text"),
        (dump(box="pp pp pp\n0 10\n0\n0 1"), "line 7: expected 2 numbers"),
        (dump(box="pp pp pp\n10 0\n0 10\n0 1"), "wrong way round"),
        (dump(box="xy xz yz pp pp pp\n0 12 2\n0 10 0\n0 1 0"), "tilted.*--box"),
        (dump(box="\n0 10\n0 10\n0 1"), "whether its box wraps.*--box"),
        ((DATA / "grains-contacts.dump").read_text(), "local dump"),
        (xyz('Lattice="10 0 0 5 10 0 0 0 1"'), "tilted"),
        (xyz('Lattice="10 0 0 0 10 0 0 0"'), "line 2: Lattice must be nine"),
        (xyz('Lattice="10 0 0 0 10 0 0 0 1'), "line 2: a quote"),
        (xyz('pbc="T T F"'), "no size"),
        (xyz("").replace(":R:1", ":R"), "triplets"),
        (xyz("", "X 0 0 0 1") + xyz(""), "line 4: frame 0 ends after 1 of its 2"),
    ],
)
def test_a_damaged_file_is_refused_and_replaces_nothing(text, cause):
    write("kept.csv", "kept")
    assert re.search(cause, refusal("pairs", write("t.txt", text), "--out", "kept.csv"))
    assert Path("kept.csv").read_text() == "kept"


def test_a_dump_cut_anywhere_gives_whole_frames_or_a_refusal():
    text = dump() + dump(5)
    for length in range(len(dump()), len(text), 3):
        done = call("pairs", write("t.txt", text[:length]))
        assert done.returncode == (0 if length in (len(dump()), len(text) - 1) else 2)
        assert (ACROSS + "7,8,0.5,5\n").startswith(done.stdout)


def test_a_long_trajectory_takes_the_memory_of_one_frame():
    atoms = "id x y radius" + "".join(f"\n{i} {i % 40} {i // 40} 0.4" for i in range(1000))
    frame = dump(box="ff ff pp\n0 40\n0 40\n0 1", atoms=atoms).encode()
    flags = command("pairs", "-", "--json")
    with subprocess.Popen(flags, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        peaks = []
        for frames in (30, 300):
            process.stdin.write(frame * frames)
            status = Path(f"/proc/{process.pid}/status").read_text()
            peaks.append(int(re.search(r"VmHWM:\s*(\d+)", status)[1]))
        assert b'"circles": 330000' in process.communicate()[0]
    assert peaks[1] - peaks[0] < 3000, "in KiB; all the rows would take 12,000"


def test_a_scene_starts_from_the_frame_that_it_names():
    atoms = "id x y radius vx vy mass omegaz\n1 2 3 0.5 4 5 6 7"
    write("t.dump", dump() + dump(50, atoms=atoms) + dump(60))
    scene = write("s.json", {"circles_from": {"file": "t.dump", "frame": 50}})
    (circle,) = rows(carom("run", scene, "--steps", 0, "--out", "-"))
    assert list(circle.values())[1:8] == ["2", "3", "0.5", "4", "5", "6", "7"]
    assert summary("run", scene, "--steps", 0, "--set", "circles_from.frame=last")["circles"] == 3
    assert "several frames" in refusal("run", write("s.json", {"circles_from": "t.dump"}))
