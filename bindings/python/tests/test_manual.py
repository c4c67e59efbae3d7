"""The samples of docs/python.md run, in the page's order."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs" / "python.md"


def test_the_samples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(re.findall("^```python\n(.*?)^```", PAGE.read_text(), re.M | re.S)), names)
    assert len(names["overlap"]) > 0 and names["overlap"].min() >= 0
    assert Path("galton.png").exists()
    assert names["seen"].at.shape == (4096, 1, 2)
    assert names["potted"].shape == (200,) and names["potted"].any()
