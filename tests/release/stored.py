"""Checks that hold for the files of every release."""

from pathlib import Path

from program import call, carom, rows_of


def check_half_a_sweep(release, sweep):
    before = rows_of("sweep.csv")
    done = call(*sweep, "--out", "sweep.csv", "--resume")
    after = rows_of("sweep.csv")
    if carom("--version").split() == ["carom", release]:
        assert done.returncode == 0, done.stderr
        assert (after[:2], len(after)) == (before, 4)
    else:
        assert (done.returncode, after) == (2, before)
        assert "version" in done.stderr


def check_replay(release, game):
    """Corrected physics may bring another score, and the replay must then give the stored one."""
    path = Path(f"{game}.recording")
    _, ticks, score = path.read_text().splitlines()[-1].split()
    shown = f"{int(score) / 10:.1f}" if game == "bubbles" else score
    done = call("play", "--inputs", path, "--no-window")
    assert done.stdout.startswith(f"{game}: score ")
    assert done.stdout.endswith(f" after {ticks} ticks\n")
    if done.stdout.split()[2] == shown:
        assert done.returncode == 0, done.stderr
    else:
        assert done.returncode == 1
        assert f"scored {shown}" in done.stderr
        assert release in done.stderr or release in carom("--version")
