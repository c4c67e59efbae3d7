"""Extended XYZ, to and from ASE."""

from pathlib import Path

import ase.io
import numpy as np
from program import carom, rows, rows_of, summary, write

EXTRAS = "material,gravity_scale,angle,roll,thrust,growth,image"
SCENE = {
    "dt": 0.25,
    "bounds": {"min": [-2, 1], "max": [10, 9], "sides": {"xmin": "wrap", "xmax": "wrap"}},
    "materials": {"soft": {"restitution": 0.5}},
    "kinds": {"grün 5%": {"r": 0.4, "color": "#017ffe"}},
    "circles": [{"at": [0, 5], "r": 1, "spin": 2, "material": "soft", "gravity_scale": 3}],
    "scatter": [{"count": 12, "kind": "grün 5%", "v": 9}],
}


def test_ase_reads_a_trace_as_the_csv_has_it():
    flags = ["run", write("s.json", SCENE), "--steps", 6, "--every", 3, "--with", EXTRAS]
    carom(*flags, "--trace", "t.xyz")
    carom(*flags, "--trace", "t.csv")
    frames = ase.io.read("t.xyz", ":")
    assert [(f.info["step"], f.info["time"]) for f in frames] == [(0, 0), (3, 0.75), (6, 1.5)]
    last, want = frames[-1], rows_of("t.csv")[-13:]
    assert last.cell.lengths().tolist() == [12, 8, 1] and last.pbc.tolist() == [True, False, False]
    assert list(last.arrays["kind"][:2]) == ["default", "gr%C3%BCn%205%25"]
    got = last.arrays | {"x": last.positions[:, 0], "y": last.positions[:, 1]}
    got |= {"r": got["radius"], "vy": got["velo"][:, 1], "mass": last.get_masses()}
    for column in ("id", "x", "y", "r", "vy", "mass", "spin", "angle", "gravity_scale", "image_x"):
        assert got[column].tolist() == [float(row[column]) for row in want], column


def test_ase_reads_a_world_with_no_box_and_no_circles():
    carom("run", write("s.json", {}), "--steps", 0, "--out", "end.txt", "--format", "xyz")
    atoms = ase.io.read("end.txt", format="extxyz")
    assert len(atoms) == 0 and not atoms.pbc.any()
    assert summary("pairs", "end.txt")["circles"] == 0


def test_a_scene_goes_on_from_xyz_as_from_csv():
    for name in ("end.xyz", "end.csv"):
        carom("run", write("s.json", SCENE), "--steps", 3, "--out", name)
    again = SCENE | {"circles": [], "scatter": [], "circles_from": "end.xyz"}
    flags = ["--steps", 0, "--out", "again.xyz", "--format", "csv"]
    carom("run", write("again.json", again), *flags)
    assert Path("again.xyz").read_text() == Path("end.csv").read_text()


def test_pairs_in_what_ase_wrote_are_those_that_ase_finds():
    random = np.random.default_rng(1)
    places = np.column_stack([random.uniform(-20, 20, (80, 2)), np.zeros(80)])
    atoms = ase.Atoms("H80", places, cell=[9, 40, 1], pbc=[True, False, False])
    atoms.new_array("radius", r := random.uniform(0.3, 1, 80))
    ase.io.write("ase.xyz", [atoms, atoms])
    want = np.argwhere(np.triu(atoms.get_all_distances(mic=True) <= r + r[:, None], 1)).tolist()
    got = [[int(row["a"]), int(row["b"])] for row in rows(carom("pairs", "ase.xyz"))]
    assert got == 2 * want and len(want) > 20
