import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def among_copies(request, tmp_path, monkeypatch):
    """Runs a test among copies of the files of its module's RELEASE."""
    if release := getattr(request.module, "RELEASE", None):
        shutil.copytree(Path(__file__).with_name(release), tmp_path, dirs_exist_ok=True)
        monkeypatch.chdir(tmp_path)
