"""The manual's links lead somewhere, its scenes load, and its tutorial is the tested example."""

import re
from pathlib import Path

from program import summary, write

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text(), re.M | re.S)


def prose(page):
    return re.sub("```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    headings = re.findall("^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_leads_somewhere():
    pattern = r'(?:\]\(|src=")(?!https:)([^)"]+)'
    links = [(page, link) for page in PAGES for link in re.findall(pattern, prose(page))]
    assert links
    assert not [(page.name, link) for page, link in links if not leads_somewhere(page, link)]


def test_every_scene_on_a_page_runs(tmp_path):
    scenes = [text for page in PAGES for text in blocks(page, "json")]
    assert scenes
    for text in scenes:
        assert summary("run", write(tmp_path / "scene.json", text), "--steps", 10)["steps"] == 10


def test_the_tutorial_is_the_whole_of_its_example():
    _, code = (ROOT / "examples" / "first_game.c").read_text().split("\n", 1)
    assert "\n".join(blocks(ROOT / "docs" / "first-game.md", "c")) == code
