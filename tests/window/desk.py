"""A real window, worked by real key presses. Nothing here counts on the machine's speed: each step
waits until it sees its effect."""

import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import ImageGrab

CAROM = os.environ["CAROM"]
PATIENCE = 90
SCORES = Path("data/carom/scores.txt")
WIDTH, HEIGHT = 640, 360


def run(*arguments):
    return subprocess.run(
        [CAROM, "play", *map(str, arguments)], capture_output=True, text=True, check=False
    )


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return result


def best_scores():
    lines = SCORES.read_text(errors="replace").splitlines() if SCORES.exists() else []
    pairs = (line.split(" ", 1) for line in lines)
    return {pair[1]: int(pair[0]) for pair in pairs if pair[0].isdigit() and len(pair) == 2}


def where(picture, color, within=24):
    """The x and y of each pixel that is near this color."""
    apart = np.abs(np.asarray(picture.convert("RGB"), dtype=int) - color).max(axis=2)
    return np.argwhere(apart <= within)[:, ::-1]


class Window:
    def __init__(self, display, arguments, environment):
        self.display = display
        self.id = None
        self.environment = {
            **os.environ,
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_RENDER_DRIVER": "software",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
            "SDL_AUDIODRIVER": "dummy",
            **environment,
        }
        self.xdotool("mousemove", 1000, 750)
        self.process = subprocess.Popen(
            [CAROM, "play", "--size", f"{WIDTH}x{HEIGHT}", *map(str, arguments)],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def xdotool(self, *arguments):
        return subprocess.run(
            ["xdotool", *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
            check=False,
        ).stdout.strip()

    def find(self):
        def look():
            assert self.process.poll() is None, self.process.stderr.read()
            return self.xdotool("search", "--onlyvisible", "--name", "Carom")

        self.id = wait_for(look, "the window")
        self.xdotool("windowmove", self.id, 0, 0, "windowfocus", "--sync", self.id)
        wait_for(lambda: len(where(self.picture(), (238, 242, 255))), "the first frame")

    def picture(self, size=(WIDTH, HEIGHT)):
        return ImageGrab.grab((0, 0, *size), xdisplay=self.display)

    def title(self):
        return self.xdotool("getwindowname", self.id)

    def press(self, *keys, until=None):
        self.xdotool("key", *keys)
        if until:
            self.await_title(until)

    def await_title(self, title):
        wait_for(lambda: self.title() == title, f"the title {title}")

    @contextmanager
    def holding(self, key):
        self.xdotool("keydown", key)
        try:
            yield
        finally:
            self.xdotool("keyup", key)

    def best(self, name):
        """Pauses, which saves the best score, reads that and resumes."""
        title = self.title()
        self.press("Escape", until=title.replace(" - ", " (paused) - "))
        self.press("Escape", until=title)
        return best_scores().get(name, 0)

    def finish(self):
        """Waits for it to end well, and returns what it printed."""
        output, messages = self.process.communicate(timeout=PATIENCE)
        assert self.process.returncode == 0, messages
        return output + messages

    def quit(self):
        self.press("ctrl+q")
        return self.finish()

    def destroy(self):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()
