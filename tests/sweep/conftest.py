"""CTest gives the program in CAROM, and mpiexec in CAROM_MPIEXEC if Carom was built with MPI."""

import json
import os
import subprocess

import pytest

BOARD = {
    "stepping": "discrete",
    "steps": 60,
    "dt": 0.05,
    "gravity": [0, -2],
    "on_touch": "merge",
    "bounds": {"min": [0, 0], "max": [12, 12], "sides": {"ymin": "open"}},
    "materials": {"peg": {"restitution": 0.5}},
    "fixtures": [
        {"name": name, "shape": "disc", "at": [x, 3], "r": 1, "material": "peg"}
        for name, x in [("left", 2), ('a,"b"', 6), ("right", 10)]
    ],
    "scatter": [{"count": 30, "r": [0.1, 0.3], "v": 1}],
}


class Sweep:
    """`carom sweep` of a small board, in a folder of its own."""

    def __init__(self, folder, launcher=()):
        self.folder = folder
        self.launcher = launcher

    def command(self, *args, scene="board.json", timed=False):
        flags = [] if timed else ["--no-timings"]
        return [*self.launcher, os.environ["CAROM"], "sweep", scene, *flags, *map(str, args)]

    def call(self, *args, scene="board.json", timed=False, **options):
        command = self.command(*args, scene=scene, timed=timed)
        return subprocess.run(
            command, capture_output=True, text=True, timeout=100, check=False, **options
        )

    def __call__(self, *args, **options):
        done = self.call(*args, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refuses(self, *args, naming, **options):
        done = self.call(*args, **options)
        assert (done.returncode, done.stdout) == (2, "")
        assert done.stderr.count(naming) >= 1
        assert done.stderr.count("carom: ") == 1


@pytest.fixture
def sweep(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.json").write_text(json.dumps(BOARD))
    return Sweep(tmp_path)


@pytest.fixture
def ranks(sweep):
    """The same on three ranks, in a network namespace that has nothing but its loopback."""
    mpiexec = os.environ.get("CAROM_MPIEXEC")
    if not mpiexec:
        pytest.skip("Carom was built without MPICH")
    apart = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    if subprocess.run([*apart, "true"], check=False).returncode != 0:
        pytest.skip("a network namespace is not permitted here")
    # MPI keeps memory to the end, and hooks the allocator in a way that sanitizers cannot bear.
    quiet = ["env", "LSAN_OPTIONS=detect_leaks=0", "UCX_MEM_EVENTS=no"]
    launch = [mpiexec, "-launcher", "fork", "-hosts", "127.0.0.1", "-iface", "lo", "-n", "3"]
    return Sweep(sweep.folder, [*apart, *quiet, *launch])
