"""Users' text cannot command a terminal, and reaches a file unchanged."""

import json
import os
import pty
import subprocess
from pathlib import Path

import pytest
from program import carom, command, refusal, write

NAME = "a\x1b]0;title\x07\x9b2J\x7f\ré"
SPELT = r"a\x1b]0;title\x07\x9b2J\x7f\x0dé"
SCENE = {
    "steps": 60,
    "kinds": {NAME: {}},
    "circles": [{"at": [0, 0], "r": 1, "v": [5, 0], "kind": NAME}],
    "fixtures": [{"name": NAME, "shape": "disc", "at": [4, 0], "r": 1}],
}
COMMANDS = [
    ["pairs", "t.csv"],
    ["run", "s.json", "--out", "-"],
    ["run", "s.json", "--events", "-"],
    ["run", "s.json", "--stats", "-", "--every", 60],
    ["sweep", "s.json"],
]


@pytest.fixture(autouse=True)
def inputs(in_an_empty_folder):
    write("s.json", SCENE)
    write("t.csv", f'id,x,y,r\n"{NAME}",0,0,1\nb,1,0,1\n')


def on_a_terminal(args):
    ours, theirs = pty.openpty()
    subprocess.run(command(*args), stdout=theirs, stderr=theirs, check=True)
    os.write(theirs, b"the end")
    shown = b""
    while not shown.endswith(b"the end"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    return shown.decode()


@pytest.mark.parametrize("args", COMMANDS)
def test_control_characters_are_spelt_out_for_a_terminal_or_a_pipe(args):
    for shown in (on_a_terminal(args), carom(*args)):
        assert SPELT in shown
        assert not set(shown) & set("\x1b\x07\x9b\x7f")


@pytest.mark.parametrize("args", COMMANDS)
def test_a_file_gets_them_as_they_are(args):
    with Path("out").open("w") as out:
        subprocess.run(command(*args), stdout=out, check=True)
    assert NAME.encode() in Path("out").read_bytes()


def test_json_and_messages_have_none():
    text = carom("run", "s.json", "--json")
    assert json.loads(text)["counts"] == {NAME: 1}
    said = refusal("pairs", write("t.csv", f'x,y,r\n"{NAME}",0,1\n'))
    assert not set(text + said) & set("\x1b\x07\x9b\x7f")
