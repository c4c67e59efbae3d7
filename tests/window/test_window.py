"""Each game in a real window."""

import json
import time
from pathlib import Path

import numpy as np
from desk import HEIGHT, WIDTH, best_scores, run, wait_for, where

PADDLE = (255, 100, 100)


def buttons_in(recording):
    rows = [line.split() for line in Path(recording).read_text().splitlines()]
    return {name for row in rows if row[0].isdigit() for name in row[1].split("+")} - {"-"}


def replayed_score(recording):
    """Replays it with no window, which fails unless that comes to the recorded score."""
    result = run("--inputs", recording, "--no-window")
    assert result.returncode == 0, result.stderr
    return float(result.stdout.splitlines()[-1].split()[2])


def paddle_x(window, size=(WIDTH, HEIGHT)):
    pixels = where(window.picture(size), PADDLE)
    return np.median(pixels[:, 0]) if len(pixels) else np.nan


def test_classic_paddle_follows_the_arrows_and_stops_for_a_pause(play):
    window = play("classic", "--record", "game.txt")
    with window.holding("Left"):
        wait_for(lambda: paddle_x(window) < WIDTH / 2 - 90, "the paddle at the left")
    with window.holding("Right"):
        wait_for(lambda: paddle_x(window) > WIDTH / 2 + 90, "the paddle at the right")

    window.press("p", until="Classic (paused) - Carom")
    wait_for(lambda: np.isnan(paddle_x(window)), "the table to dim")
    paused = window.picture()
    with window.holding("Left"):
        time.sleep(0.3)
    assert window.picture() == paused

    window.press("r", until="Classic - Carom")
    wait_for(lambda: abs(paddle_x(window) - WIDTH / 2) < 4, "the paddle in the middle")
    window.quit()
    assert Path("game.txt").read_text().count("\ngame ") == 2
    assert buttons_in("game.txt") == {"left", "right"}
    replayed_score("game.txt")


def test_pinball_scores_once_the_ball_is_launched(play):
    window = play("pinball", "--record", "game.txt")
    assert window.best("pinball") == 0

    def launch():
        with window.holding("space"):
            time.sleep(1)
        window.press("Shift_L", "Right", "z")
        time.sleep(1)
        return window.best("pinball")

    wait_for(launch, "a score")
    window.quit()
    assert buttons_in("game.txt") == {"action", "left", "right", "nudge-left"}
    assert replayed_score("game.txt") == best_scores()["pinball"] > 0


def test_pachinko_scores_once_balls_are_launched(play):
    window = play("pachinko", "--record", "game.txt", "--seed", 1)

    def launch():
        with window.holding("space"):
            time.sleep(0.5)  # At full power, a whole tray of balls can miss.
        return window.best("pachinko")

    wait_for(launch, "a score")
    window.quit()
    assert replayed_score("game.txt") == best_scores()["pachinko"] > 0


def test_bubbles_are_blown_by_key_and_aimed_by_mouse(play):
    window = play("bubbles", "--record", "game.txt")

    def soap():
        """The length of its bar, the second gauge, which is the only vivid thing there."""
        row = np.asarray(window.picture((900, 620)).convert("RGB"), dtype=int)[278, :300]
        return np.count_nonzero(np.ptp(row, axis=1) > 100)

    window.xdotool("windowsize", window.id, 900, 620)
    wait_for(lambda: soap() > 100, "the roomy panel")
    full = soap()
    window.xdotool("mousemove", 800, 180)
    with window.holding("space"):
        wait_for(lambda: full - 30 < soap() < full - 3, "soap to be used")
    window.quit()
    last_input = Path("game.txt").read_text().splitlines()[-2].split()
    assert float(last_input[2]) > 2 * float(last_input[3]), "the pointer is at the upper right"
    assert buttons_in("game.txt") == {"action"}
    assert replayed_score("game.txt") > 0
    assert not best_scores(), "the round has not ended"


def test_the_mouse_pulls_the_slider_of_pool_and_the_break_replays(play):
    window = play("pool", "--record", "game.txt")

    ready, pulled = (0x5F, 0xE0, 0xB0), (238, 242, 255)

    def knob(color):
        """Its pixels of this color, among those of the tray."""
        return where(window.picture().crop((250, 270, 500, HEIGHT)), color)

    x, y = np.median(knob(ready), axis=0).astype(int) + np.array([250, 270])
    window.xdotool("mousemove", x, y, "mousedown", 1)
    for left in range(x, 0, -10):
        window.xdotool("mousemove", left, y)
    wait_for(lambda: len(knob(pulled)) > 200, "the knob to be pulled")
    window.xdotool("mouseup", 1)
    wait_for(lambda: len(knob(pulled)) + len(knob(ready)) < 50, "the balls to roll")
    window.quit()
    assert buttons_in("game.txt") == {"pointer"}
    replayed_score("game.txt")


def test_the_menu_leads_to_games_and_back(play):
    window = play()
    window.press("Down", "Down", "Down", "Return", until="Bubbles - Carom")
    window.press("h", until="Bubbles (help) - Carom")
    window.press("Escape", until="Bubbles - Carom")
    window.press("Escape", until="Bubbles (paused) - Carom")
    window.press("Up", "Up", "Return", until="Carom")
    window.xdotool("mousemove", 420, 110, "click", 1)
    window.await_title("Classic - Carom")
    window.press("Escape", until="Classic (paused) - Carom")
    window.press("q")
    window.finish()
    assert "pinball" not in best_scores(), "the backdrop's score is not the player's"


def test_the_viewer_zooms_pans_and_drops_circles(play):
    scene = {
        "bounds": {"min": [0, 0], "max": [40, 20]},
        "fixtures": [{"shape": "segment", "from": [19, 10], "to": [21, 10], "r": 1}],
        "circles": [{"at": [3, 3], "r": 1}],
    }
    scene["fixtures"][0]["color"] = "#00ff00"
    Path("scene.json").write_text(json.dumps(scene))
    window = play("scene.json", "--record", "game.txt")

    def green():
        return where(window.picture(), (0, 255, 0))

    area = len(green())
    window.xdotool("mousemove", WIDTH // 2, HEIGHT // 2, "click", "--repeat", 2, 4)
    wait_for(lambda: len(green()) > 1.8 * area, "the zoom")
    with window.holding("Right"):
        wait_for(lambda: green()[:, 0].max(initial=0) < WIDTH / 2, "the pan")
    window.press("Tab")
    wait_for(lambda: len(green()) == area, "the whole view")

    window.xdotool("mousemove", 480, 120)
    empty = window.picture().getpixel((480, 120))
    window.xdotool("click", 1)
    wait_for(lambda: window.picture().getpixel((480, 120)) != empty, "the new circle")
    window.quit()
    assert ": 2 circles" in run("--inputs", "game.txt", "--no-window").stdout


def test_a_resized_window_is_drawn_afresh(play):
    window = play("classic")
    window.xdotool("windowsize", window.id, 500, 740)
    wait_for(lambda: abs(paddle_x(window, (500, 740)) - 250) < 4, "the paddle in the new middle")
    assert np.median(where(window.picture((500, 740)), PADDLE)[:, 1]) > 600


def test_a_recording_replays_in_a_window(play):
    assert run("classic", "--autopilot", "--steps", 90, "--no-window", "--record", "a.txt").stdout
    window = play("--inputs", "a.txt")
    window.await_title("Classic (paused) - Carom")
    assert "after 90 ticks" in window.quit()
    assert not best_scores()


def test_a_signal_ends_the_game_and_keeps_its_recording(play):
    window = play("classic", "--record", "game.txt")
    window.process.terminate()
    window.finish()
    replayed_score("game.txt")


def heard():
    return Path("sound.raw").read_bytes().strip(b"\0") if Path("sound.raw").exists() else b""


def test_sound_is_played_unless_muted(play):
    window = play("pinball", "--mute", SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="sound.raw")
    with window.holding("Left"):
        time.sleep(0.3)
    window.best("pinball")
    assert not heard()
    window.press("m")
    wait_for(lambda: window.press("Left") or heard(), "a flipper's sound")


def test_mute_is_remembered(play):
    window = play("pinball")
    window.press("m")
    window.best("pinball")
    window.quit()
    window = play("pinball", SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="sound.raw")
    with window.holding("Left"):
        time.sleep(0.3)
    window.best("pinball")
    assert not heard()


def test_with_no_sound_device_it_plays_silently(play):
    window = play("classic", SDL_AUDIODRIVER="no-such-driver")
    with window.holding("Left"):
        wait_for(lambda: paddle_x(window) < WIDTH / 2 - 20, "the paddle to move")
    assert window.quit() == ""
