"""An output is replaced whole or not at all."""

import json
import os
import pty
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from program import BOUNCING, FOREVER, call, carom, command, refusal, rows_of, summary, write


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


def start_long_run(*flags):
    """Returns once it is stepping."""
    scene = write("s.json", BOUNCING)
    args = command("run", scene, "--steps", FOREVER, "--stats", "-", *flags)
    child = subprocess.Popen(args, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert child.stdout.readline().startswith("steps,")
    return child


def test_a_kill_leaves_the_old_file_and_no_litter():
    child = start_long_run("--trace", write("old", "precious"))
    child.kill()
    child.communicate()
    assert files() == {"s.json": json.dumps(BOUNCING), "old": "precious"}


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_saves_only_the_snapshot(interrupt):
    child = start_long_run("--out", write("old", "precious"), "--save", "w")
    child.send_signal(interrupt)
    assert "interrupted" in child.communicate()[1]
    assert (child.returncode, Path("old").read_text()) == (1, "precious")
    stopped = summary("run", "w", "--steps", 0)
    assert stopped["hash"] == summary("run", "s.json", "--steps", stopped["steps"])["hash"]


def test_a_closed_pipe_ends_the_run():
    child = start_long_run("--out", write("old", "precious"))
    child.stdout.close()
    assert child.wait(timeout=60) == 1
    assert (child.stderr.read(), Path("old").read_text()) == ("", "precious")


def test_a_full_disk_changes_no_output():
    def cap_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    before = {write("small", "precious"): "precious", write("large", "too"): "too"}
    done = call("run", "demo", "--out", "small", "--trace", "large", preexec_fn=cap_files)
    assert (done.returncode, files()) == (1, before)
    assert "cannot write large" in done.stderr


@pytest.mark.parametrize("args", [("run", "demo"), ("predict", "demo", "--circle", 0), ("--help",)])
def test_a_full_standard_output_is_a_failure(args):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command(*args), stdout=full, stderr=subprocess.PIPE, check=False)
    assert done.returncode == 1
    assert b"No space left" in done.stderr


def test_streams_are_written_and_not_replaced():
    want = carom("run", "demo", "--out", "-")
    assert want.startswith("id,x,y")
    assert carom("run", "demo", "--out", "/dev/stdout", "--trace", "/dev/null") == want
    with Path(write("log", "before\n")).open("a") as log:
        subprocess.run(command("run", "demo", "--out", "/dev/stdout"), stdout=log, check=True)
    assert Path("log").read_text() == "before\n" + want
    os.mkfifo("pipe")
    with subprocess.Popen(command("run", "demo", "--out", "pipe")):
        assert Path("pipe").read_text() == want
    assert Path("pipe").is_fifo()


def test_links_and_permissions_stay():
    Path(write("real", "old")).chmod(0o640)
    Path("link").symlink_to("real")
    Path("dangling").symlink_to("new")
    carom("run", "demo", "--out", "link", "--stats", "dangling")
    assert Path("link").is_symlink()
    assert (len(rows_of("real")), len(rows_of("new"))) == (14, 101)
    assert Path("real").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--out", "a", "--trace", "./a"], "both name"),
        (["--out", "-", "--trace", "/dev/stdout"], "both name"),
        (["--out", "s.json"], "would replace the input"),
        (["--save", "s.json"], "would replace the input"),
        (["--out", "t.csv"], "would replace the input"),
        (["--inputs", "in.csv", "--events", "in.csv"], "would replace the input"),
        (["--out", "."], "directory"),
        (["--out", "a", "--save", "no/such"], "no/such"),
    ],
)
def test_bad_outputs_are_found_before_the_run(flags, cause):
    write("t.csv", "0,0,1\n")
    write("in.csv", "time,control,value\n")
    scene = write("s.json", {"circles_from": "t.csv"})
    before = files()
    assert cause in refusal("run", scene, "--steps", FOREVER, *flags)
    assert files() == before


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    args = command("run", write("s.json", BOUNCING), "--steps", FOREVER)
    with subprocess.Popen(args, stderr=theirs) as child:
        os.close(theirs)
        shown = os.read(ours, 200)
        child.kill()
    os.close(ours)
    assert f"/{FOREVER} steps".encode() in shown
