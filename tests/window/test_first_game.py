"""Plays the game of docs/first-game.md with a real mouse."""

import os
import re
import subprocess
from pathlib import Path

from desk import CAROM, PATIENCE, wait_for, where
from PIL import ImageGrab

GAME = Path(CAROM).parent / "examples" / "example_first_game"
LEFT, TOP = 100, 50
GOLD, PINK, CYAN = (255, 200, 87), (255, 92, 138), (79, 216, 255)


def test_the_preview_follows_the_mouse_and_a_shot_breaks_pegs(display):
    environment = {
        **os.environ,
        "DISPLAY": display,
        "SDL_VIDEODRIVER": "x11",
        "SDL_FRAMEBUFFER_ACCELERATION": "0",
    }

    def xdotool(*arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=environment, check=True)

    def seen(color):
        assert game.poll() is None
        return where(ImageGrab.grab((LEFT, TOP, LEFT + 600, TOP + 700), xdisplay=display), color)

    def pegs():
        return len(seen(PINK)) + len(seen(CYAN))

    with subprocess.Popen([GAME], env=environment, stdout=subprocess.PIPE, text=True) as game:
        try:
            whole = wait_for(pegs, "the pegs") and pegs()
            xdotool("mousemove", LEFT + 500, TOP + 100)
            wait_for(lambda: (seen(GOLD)[:, 0] > 450).any(), "a preview on the right")
            xdotool("click", 1)
            wait_for(lambda: not len(seen(GOLD)), "the shot")
            wait_for(lambda: pegs() < whole, "a peg to break")
        finally:
            game.terminate()  # SDL takes it as a wish to quit
        said = game.communicate(timeout=PATIENCE)[0]
    assert game.returncode == 0
    assert re.fullmatch(r"You broke [1-9]\d* pegs\.\n", said)
