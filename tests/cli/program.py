"""Runs the program that the environment's CAROM names, as a user would."""

import csv
import io
import json
import os
import subprocess
from pathlib import Path

CAROM = str(Path(os.environ.get("CAROM", "build/carom")).resolve())
BOX = {"min": [0, 0], "max": [10, 10]}
BOUNCING = {"bounds": BOX, "circles": [{"at": [5, 5], "r": 1, "v": [3, 2]}]}
FOREVER = 10**12


def command(*args):
    return [CAROM, *map(str, args)]


def call(*args, **how):
    return subprocess.run(
        command(*args), capture_output=True, text=True, timeout=120, check=False, **how
    )


def carom(*args, **how):
    done = call(*args, **how)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(*args):
    done = call(*args)
    assert (done.returncode, done.stdout) == (2, ""), done
    return done.stderr


def summary(*args):
    return json.loads(carom(*args, "--json"))


def write(name, content):
    text = json.dumps(content) if isinstance(content, dict) else content
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    return name


def rows(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def rows_of(name):
    return rows(Path(name).read_text())
