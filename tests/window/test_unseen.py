"""`carom play` with no display. These also pass in a build without SDL2."""

import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from desk import run, where
from PIL import Image, ImageChops, ImageStat

DATA = Path(__file__).parent / "data"
GAMES = ["classic", "pinball", "pachinko", "bubbles", "fruit", "pool"]


def succeed(*arguments):
    result = run(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_with_no_display_it_names_the_flags_that_need_none(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    result = run("pinball", "--record", "game.txt")
    assert result.returncode == 1
    assert all(word in result.stderr for word in ("no display", "--picture", "--movie"))
    assert not Path("game.txt").exists()


@pytest.mark.parametrize("game", GAMES)
def test_a_recording_replays_to_the_same_score_and_picture(game):
    options = ["--size", "320x240", "--picture"]
    played = succeed(
        game, "--autopilot", "--seed", 7, "--steps", 900, "--record", "a.txt", *options, "a.png"
    )
    assert float(played.split()[2]) > 0
    assert succeed("--inputs", "a.txt", *options, "b.png") == played
    stage = (150, 0, 170, 240)
    assert Image.open("a.png").crop(stage) == Image.open("b.png").crop(stage)


def test_the_seed_decides_the_game():
    def inputs(seed):
        succeed("bubbles", "--autopilot", "--seed", seed, "--no-window", "--record", "a.txt")
        return Path("a.txt").read_text().splitlines()[2:]

    assert inputs(1) == inputs(1) != inputs(2)


def test_a_recording_of_version_1_still_replays():
    assert succeed("--inputs", DATA / "version-1.txt", "--no-window").startswith("classic: score")


def test_a_recording_may_be_saved_by_another_editor():
    text = (DATA / "version-1.txt").read_text().replace(" ", " \t").replace("\n", " \r\n\r\n")
    Path("a.txt").write_text("\ufeff" + text.replace("carom \trecording", "carom recording"))
    assert succeed("--inputs", "a.txt", "--no-window") == succeed(
        "--inputs", DATA / "version-1.txt", "--no-window"
    )


@pytest.mark.parametrize("ending", ["\r", "\r\n", " \n\n"])
def test_a_recording_may_have_any_line_ending(ending):
    kept = DATA / "version-1.txt"
    Path("a.txt").write_bytes(kept.read_text().replace("\n", ending).encode())
    assert succeed("--inputs", "a.txt", "--no-window") == succeed("--inputs", kept, "--no-window")


def test_a_recording_may_come_from_a_pipe():
    kept = DATA / "version-1.txt"
    command = [os.environ["CAROM"], "play", "--inputs", "-", "--no-window"]
    piped = subprocess.check_output(command, input=kept.read_text(), text=True)
    assert piped == succeed("--inputs", kept, "--no-window")


def test_a_second_fingers_place_is_replayed():
    """This table scores 700 for the left flipper, and a second mouse button works the right."""
    table = json.loads((DATA / "table.json").read_text())
    motion = {"control": "left", "velocity": [0, 0.001]}
    table["fixtures"] = [{"shape": "disc", "at": [0, 0], "r": 0.001, "motion": motion}]
    Path("table.json").write_text(json.dumps(table))
    for place, score in ((" -1 0", 700), ("", 0)):
        lines = f"game 0 table.json\n0 pointer-2 0 0 0{place}\nend 5 {score}\n"
        Path("a.txt").write_text("carom recording 1\n" + lines)
        assert f"score {score} " in succeed("--inputs", "a.txt", "--no-window")


@pytest.mark.parametrize(
    ("head", "cause"),
    [(None, "its scene has changed"), ("1", "in Carom 1.0.0"), ("2 9.8.7", "in Carom 9.8.7")],
)
def test_a_replay_that_comes_to_another_score_says_why_and_plays_on(head, cause):
    succeed("classic", "--steps", 1, "--no-window", "--record", "a.txt")
    first = f"carom recording {head}" if head else Path("a.txt").read_text().splitlines()[0]
    Path("a.txt").write_text(f"{first}\ngame 0 bubbles\nend 5 123\ngame 0 classic\nend 5 0\n")
    result = run("--inputs", "a.txt", "--picture", "a.png")
    assert result.returncode == 1
    assert "12.3" in result.stderr
    assert cause in result.stderr
    assert "classic: score 0" in result.stdout
    assert Path("a.png").exists()


@pytest.mark.parametrize("seed", ["-", "7"])
def test_in_version_1_fruit_is_the_scene_that_was_watched(seed):
    Path("a.txt").write_text(f"carom recording 1\ngame {seed} fruit\nend 60 0\n")
    assert "circles after 60 ticks" in succeed("--inputs", "a.txt", "--no-window")


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("3 2.0.0\n", ":1: this release reads only"),
        ("2\n", ":1: expected `carom recording 2 RELEASE`"),
        ("2 \x1b[2J\n", ":1: expected `carom recording 2 RELEASE`"),
        ("1\n", "holds no game"),
        ("1\ngame x classic\n", ":2: expected `game"),
        ("1\ngame 0 classic\n0 left 0 0 0\n", "cut short"),
        ("1\ngame 0 classic\n0 jump 0 0 0\nend 1 0\n", ":3: unknown button"),
        ("1\ngame 0 classic\n0 left nan 0 0\nend 1 0\n", ":3: expected"),
        ("1\ngame 0 classic\n5 - 0 0 0\n5 - 0 0 0\nend 9 0\n", ":4: ticks must rise"),
        ("1\ngame 0 classic\n5 - 0 0 0\nend 5 0\n", ":4: the round ends before"),
        ("1\ngame 0 classic\nend 1e12 0\n", ":3: a round may last"),
        ("1\rgame 0 classic\r\n\r0 jump 0 0 0\rend 1 0\r", ":4: unknown button"),
        ("1\ngame 0 classic\nend 1 0\0 5\n", ":3: this is not text"),
        pytest.param(f"1\ngame 0 classic{' ' * 9999}end 1 0\n", ":2: the line is too", id="long"),
        ("1\ngame 0 no-such-game\nend 1 0\n", "no-such-game"),
    ],
)
def test_a_bad_recording_is_refused(rest, cause):
    Path("a.txt").write_text("carom recording " + rest)
    Path("a.png").write_text("an earlier picture")
    result = run("--inputs", "a.txt", "--picture", "a.png")
    assert result.returncode == 2
    assert cause in result.stderr
    assert Path("a.png").read_text() == "an earlier picture"


@pytest.mark.parametrize(
    "arguments",
    [
        ["no-such-game"],
        ["classic", "--picture", "a.jpg"],
        ["classic", "--movie", "a.mp4"],
        ["classic", "--size", "0x0", "--no-window"],
        ["classic", "--size", "800", "--no-window"],
        ["classic", "--overlay", "sparkles", "--no-window"],
        ["classic", "--steps", "5"],
        ["classic", "--steps", "5", "--from", "6", "--movie", "a.gif"],
        ["classic", "--inputs", "missing.txt", "--no-window"],
        ["pinball", "--inputs", DATA / "version-1.txt", "--no-window"],
    ],
)
def test_bad_usage_is_refused(arguments):
    result = run(*arguments)
    assert result.returncode == 2
    assert result.stderr.startswith("carom: ")
    assert not list(Path().iterdir())


def test_a_table_of_presses_works_a_scenes_controls():
    paddle = {"shape": "segment", "from": [1, 5], "to": [2, 5], "r": 0.5, "color": "#00ff00"}
    paddle["motion"] = {"control": "go", "velocity": [7, 0]}
    scene = {"bounds": {"min": [0, 0], "max": [10, 10]}, "fixtures": [paddle]}
    Path("scene.json").write_text(json.dumps(scene))
    Path("presses.csv").write_text("time,control,value\n0,go,1\n1,go,0\n")
    succeed("scene.json", "--inputs", "presses.csv", "--steps", 120, "--picture", "a.png")
    assert where(Image.open("a.png"), (0, 255, 0))[:, 0].min() > 750


@pytest.mark.parametrize(("every", "frames"), [(4, 16), (1, 51)])
def test_a_movie_plays_in_real_time_and_ends_on_the_picture(every, frames):
    options = ["--size", "320x180", "--from", 60, "--steps", 120, "--every", every]
    succeed("pinball", "--autopilot", *options, "--movie", "a.gif", "--picture", "a.png")
    with Image.open("a.gif") as movie:
        milliseconds = 0
        for frame in range(movie.n_frames):
            movie.seek(frame)
            assert movie.info["duration"] >= 20, "browsers slow down any less"
            milliseconds += movie.info["duration"]
        last = movie.convert("RGB")
        assert movie.n_frames == frames
    assert abs(milliseconds - (60 + every) * 1000 / 60) <= 10
    error = ImageStat.Stat(ImageChops.difference(last, Image.open("a.png").convert("RGB")))
    assert max(error.rms) < 6


def test_a_title_stays_text_in_an_svg():
    title = '</text><script>"&é'
    Path("scene.json").write_text(json.dumps({"title": title}))
    succeed("scene.json", "--steps", 1, "--picture", "a.svg")
    assert title in [element.text for element in ElementTree.parse("a.svg").iter()]


@pytest.mark.parametrize("overlay", ["velocities", "normals", "path", "grid", "quadtree"])
def test_an_overlay_changes_the_picture_and_not_the_game(overlay):
    options = ["billiards", "--steps", 30, "--size", "480x270", "--picture"]
    assert succeed(*options, "a.png") == succeed(*options, "b.png", "--overlay", overlay)
    assert ImageChops.difference(Image.open("a.png"), Image.open("b.png")).getbbox()
