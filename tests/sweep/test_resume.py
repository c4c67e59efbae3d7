import os
import random
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

OUT = Path("rows.csv")
SHORT = ["--seeds", "1..6", "--vary", "drag=0,1", "--out", OUT]
LONG = ["--seeds", "1..200", "--vary", "drag=0,1", "--histogram", "radii.csv", "--every", 1500]
# Long enough to be stopped midway, however many cores there are.
LONG += ["--set", "bounds.sides=wall", "--steps", 3000, "--threads", 2]


def lines(path=OUT):
    return path.read_text().splitlines(keepends=True) if path.exists() else []


def descendants(pid):
    found = []
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in map(int, children.read_text().split()):
            found += [child, *descendants(child)]
    return found


def stop_midway(runner, number, victim=lambda pid: pid):
    """Signals a sweep once it has added some rows, and gives its exit status and messages."""
    wanted = len(lines()) + 10
    command = runner.command(*LONG, "--out", OUT, "--resume")
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        while len(lines()) < wanted:
            assert process.poll() is None
            time.sleep(0.001)
        os.kill(victim(process.pid), number)
        said = process.communicate(timeout=60)[1].decode()
    assert len(lines()) < 401
    return process.returncode, said


@pytest.fixture
def unbroken(sweep):
    means = sweep(*LONG, "--out", "whole.csv", "--json")
    radii = Path("radii.csv").read_text()
    Path("radii.csv").unlink()
    return Path("whole.csv").read_text(), radii, means


def finish(runner):
    means = runner(*LONG, "--out", OUT, "--json", "--resume")
    return OUT.read_text(), Path("radii.csv").read_text(), means


def test_killed_and_resumed_equals_unbroken(sweep, unbroken):
    for _ in range(3):
        stop_midway(sweep, signal.SIGKILL)
        whole_rows = [line for line in lines() if line.endswith("\n")]
        assert len(set(whole_rows)) == len(whole_rows)
    status, said = stop_midway(sweep, signal.SIGINT)
    assert status == 1
    assert "--resume" in said
    assert finish(sweep) == unbroken


def test_a_killed_rank_loses_nothing(ranks, unbroken):
    status, _ = stop_midway(ranks, signal.SIGKILL, lambda pid: descendants(pid)[-1])
    assert status != 0
    assert finish(ranks) == unbroken


def test_a_full_disk_loses_nothing(sweep, unbroken):
    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

    done = sweep.call(*LONG, "--out", OUT, preexec_fn=cap)
    assert done.returncode == 1
    assert "cannot write" in done.stderr
    assert finish(sweep) == unbroken


def test_a_file_cut_anywhere_is_completed(sweep):
    sweep(*SHORT)
    whole = OUT.read_bytes()
    header = whole.index(b"\n")
    ends = [0, 5, header, header + 1, *range(len(whole) - 22, len(whole) + 1)]
    for end in ends + random.Random(1).sample(range(len(whole)), 15):
        OUT.write_bytes(whole[:end])
        sweep(*SHORT, "--resume")
        assert OUT.read_bytes() == whole


def test_only_the_missing_runs_are_done(sweep):
    sweep(*SHORT, timed=True)
    header, *rows = lines()
    kept = [rows[7], rows[0], rows[4], rows[0], rows[11]]
    OUT.write_text("\ufeff" + "".join([header, *kept, "\n"]), newline="\r\n")
    sweep(*SHORT, "--resume", timed=True)
    after = lines()[1:]
    assert [row.split(",")[-2] for row in after] == [str(run) for run in range(12)]
    assert all(after[run] == rows[run] for run in (0, 4, 7, 11))


def test_a_gap_far_behind_the_last_row_is_filled(sweep):
    Path("empty.json").write_text('{"steps": 0}')
    args = ["--seeds", "1..20000", "--out", OUT]
    sweep(*args, scene="empty.json")
    whole = lines()
    OUT.write_text("".join(whole[:3] + whole[5:-10]))
    sweep(*args, "--resume", scene="empty.json")
    assert lines() == whole


@pytest.mark.parametrize(
    "change",
    [
        ["--seeds", "1..7"],
        ["--steps", 9],
        ["--set", "dt=0.04"],
        ["--until", "empty"],
    ],
)
def test_another_sweeps_file_is_refused(sweep, change):
    sweep(*SHORT)
    before = "".join(lines()[:2])
    OUT.write_text(before)
    sweep.refuses(*SHORT, *change, "--resume", naming="different sweep")
    assert OUT.read_text() == before


def test_rows_with_and_without_timings_are_not_mixed(sweep):
    sweep(*SHORT)
    sweep.refuses(*SHORT, "--resume", timed=True, naming="different sweep")


def test_an_edited_table_of_circles_makes_another_sweep(sweep):
    args = [*SHORT, "--set", "circles_from=circles.csv", "--resume"]
    Path("circles.csv").write_text("x,y,r\n5,9,0.5\n")
    sweep(*args)
    Path("circles.csv").write_text("x,y,r\n5,9,0.6\n")
    sweep.refuses(*args, naming="different sweep")


def test_what_cannot_be_resumed_is_left_alone(sweep):
    sweep(*SHORT)
    header, *rows = lines()
    for content, flags, naming in [
        ("notes", ["--resume"], "different sweep"),
        (header + rows[0] + rows[1][9:] + rows[2], ["--resume"], "line 3"),
        (header + rows[0], [], "add --resume"),
    ]:
        OUT.write_text(content)
        sweep.refuses(*SHORT, *flags, naming=naming)
        assert OUT.read_text() == content
    sweep.refuses("--resume", naming="--out")


OTHER = ["--seeds", "1..2", "--out", OUT]
ASIDE = Path("rows.csv.unfinished")


def stop_new_sweep(sweep, journal, number):
    with subprocess.Popen(sweep.command(*LONG, "--out", OUT), stderr=subprocess.DEVNULL) as process:
        while len(lines(journal)) < 10:
            assert process.poll() is None
            time.sleep(0.001)
        process.send_signal(number)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_finished_file_stays_until_its_replacement_is_whole(sweep, unbroken, number):
    sweep(*OTHER, "--histogram", "other.csv")
    finished = OUT.read_text(), Path("rows.csv.histograms").read_text()
    stop_new_sweep(sweep, ASIDE, number)
    part = lines(ASIDE)
    sweep.refuses(*OTHER, naming="rows.csv.unfinished holds a different sweep")
    sweep.refuses(*OTHER, "--resume", naming="different sweep")
    sweep.refuses(*LONG, "--out", OUT, naming="add --resume")
    assert (OUT.read_text(), Path("rows.csv.histograms").read_text()) == finished
    assert lines(ASIDE) == part
    assert finish(sweep) == unbroken
    assert {path.name for path in Path().glob("rows.*")} == {"rows.csv", "rows.csv.histograms"}
    assert "400 of 400 runs are done" in sweep.call(*LONG, "--out", OUT, "--resume").stderr


def test_an_unfinished_file_is_never_overwritten(sweep):
    stop_new_sweep(sweep, OUT, signal.SIGKILL)
    part = lines()
    sweep.refuses(*OTHER, naming="rows.csv holds a different sweep that is unfinished")
    assert lines() == part
    OUT.unlink()
    sweep(*OTHER)
    assert (len(lines()), ASIDE.exists()) == (3, False)


def test_a_sweep_that_fails_leaves_the_old_file(sweep):
    OUT.write_text("precious")
    done = sweep.call(*OTHER, "--histogram", "/dev/full")
    assert (done.returncode, OUT.read_text()) == (1, "precious")
