import os
import subprocess

import pytest
from desk import Window


@pytest.fixture(autouse=True)
def in_an_empty_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def display():
    """An X server of our own, on whichever number is free."""
    reading, writing = os.pipe()
    options = ["-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(
        ["Xvfb", "-displayfd", str(writing), *options], pass_fds=[writing]
    ) as server:
        os.close(writing)
        with os.fdopen(reading) as pipe:
            number = pipe.readline().strip()
        yield f":{number}"
        server.terminate()


@pytest.fixture
def play(display):
    """Opens `carom play` with these arguments, and closes it after the test."""
    windows = []

    def open_window(*arguments, **environment):
        windows.append(Window(display, arguments, environment))
        windows[-1].find()
        return windows[-1]

    yield open_window
    for window in windows:
        window.destroy()
