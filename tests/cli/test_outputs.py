"""An output is replaced whole or not at all."""

import json
import os
import pty
import resource
import signal
import struct
import subprocess
from pathlib import Path

import pytest
from program import BOUNCING, CAROM, FOREVER, call, carom, command, refusal, rows_of, summary, write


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
def test_an_interrupt_saves_the_snapshot_and_no_final_result(interrupt):
    child = start_long_run("--out", write("old", "precious"), "--save", "w")
    child.send_signal(interrupt)
    assert "interrupted" in child.communicate()[1]
    assert (child.returncode, Path("old").read_text()) == (1, "precious")
    stopped = summary("run", "w", "--steps", 0)
    assert stopped["hash"] == summary("run", "s.json", "--steps", stopped["steps"])["hash"]


LOGS = {"--trace": "trace", "--events": "events", "--histogram": "radii", "--movie": "a.gif"}


def interrupt_long_run(*flags):
    """Returns the last row of its statistics, and its messages."""
    child = start_long_run(*flags)
    for _ in range(200):
        child.stdout.readline()
    child.send_signal(signal.SIGTERM)
    rest = child.stdout.read()
    assert child.wait(timeout=60) == 1
    return rest.splitlines()[-1].split(","), child.stderr.read()


def test_an_interrupt_keeps_every_log_up_to_the_snapshots_step():
    flags = [word for flag, name in LOGS.items() for word in (flag, write(name, "old"))]
    flags += ["--size", 64, "--every", 1]
    last, _ = interrupt_long_run(*flags, "--save", "w")
    stopped = {name: Path(name).read_bytes() for name in LOGS.values()}
    assert int(last[0]) == summary("run", "w", "--steps", 0)["steps"]
    assert rows_of("events")
    carom("run", "s.json", "--steps", last[0], *flags)
    assert stopped == {name: Path(name).read_bytes() for name in LOGS.values()}


def test_with_no_snapshot_an_interrupts_logs_replace_nothing():
    last, said = interrupt_long_run("--trace", write("old", "precious"), "--histogram", "new")
    assert Path("old").read_text() == "precious"
    assert "old.stopped" in said
    assert rows_of("old.stopped")[-1]["step"] == rows_of("new")[-1]["step"] == last[0]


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


def in_a_shell(script, *wrapper):
    """The script has the program as $0."""
    args = [*wrapper, "sh", "-ec", script, CAROM]
    return subprocess.run(args, capture_output=True, text=True, check=False)


def test_an_open_descriptor_is_written_where_it_stands():
    want = carom("run", "demo", "--out", "-")
    write("log", "before\n")
    done = in_a_shell('exec 3>>log; "$0" run demo --out /dev/fd/3; echo after >&3')
    assert (done.returncode, files()) == (0, {"log": f"before\n{want}after\n"})
    for script in (
        "--out /dev/fd/3 3<log",
        "--out a --trace /dev/fd/3",
        "--out log --trace /dev/fd/5 5>>log",
    ):
        assert in_a_shell(f'"$0" run demo {script}').returncode == 2
        assert files() == {"log": f"before\n{want}after\n"}


def test_a_bind_mount_is_written_in_place():
    if in_a_shell(f"mount --bind {write('real', 'x' * 9999)} real", "unshare", "-rm").returncode:
        pytest.skip("a mount namespace is not permitted here")
    write("mounted", "")
    script = 'mount --bind real mounted; "$0" run demo --stats stats --out mounted'
    done = in_a_shell(script, "unshare", "-rm")
    assert done.returncode == 0, done.stderr
    assert Path("real").read_text() == carom("run", "demo", "--out", "-")
    assert files().keys() == {"real", "mounted", "stats"}


needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")


@needs_root
def test_another_users_file_in_a_sticky_folder_is_written_and_stays_theirs():
    Path(write("theirs", "old")).chmod(0o666)
    os.chown("theirs", 1234, 4321)
    Path().chmod(0o1777)
    os.chown(".", 1234, 4321)
    done = in_a_shell('"$0" run demo --out theirs', "setpriv", "--bounding-set=-all")
    assert done.returncode == 0, done.stderr
    assert files() == {"theirs": carom("run", "demo", "--out", "-")}
    assert (Path("theirs").stat().st_uid, Path("theirs").stat().st_gid) == (1234, 4321)


def test_a_replaced_file_keeps_its_group():
    groups = [4321] if os.geteuid() == 0 else set(os.getgroups()) - {os.getegid()}
    if not groups:
        pytest.skip("this user has only one group")
    os.chown(write("shared", "old"), -1, min(groups))
    carom("run", "demo", "--out", "shared")
    assert (len(rows_of("shared")), Path("shared").stat().st_gid) == (14, min(groups))


def test_a_replaced_file_keeps_its_access_list():
    # Version 2, and entries for the owner, user 1234, the group, the mask and the others.
    entries = [(1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
    rights = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(write("shared", "old"), "system.posix_acl_access", rights)
    except OSError:
        pytest.skip("this file system has no access lists")
    carom("run", "demo", "--out", "shared")
    assert os.getxattr("shared", "system.posix_acl_access") == rights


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
