"""Whole files: editors' habits, encodings, limits, and the commands that take them."""

import gzip
from pathlib import Path

import pytest
from drawings import DATA, drawing, fault, fixtures, imported
from program import carom, refusal, summary, write
from pytest import approx

MARBLE_RUN = Path(__file__).parents[2] / "examples" / "marble-run.svg"


@pytest.mark.parametrize("editor", ["inkscape", "figma", "illustrator"])
def test_each_editors_file_gives_the_same_level(editor):
    level = imported(DATA / f"{editor}.svg")
    assert level["gravity"] == [0, 100]
    assert level["view"] == {"min": [0, 0], "max": [100, 80], "y_down": True}
    ramp, left, right = level["fixtures"]
    (ball,) = level["circles"]
    assert (ramp["name"], ramp["color"]) == ("rampe à billes", "#ff0000")
    assert [*ramp["from"], *ramp["to"], ramp["r"]] == approx([10, 30, 50, 50, 1], abs=1e-3)
    assert [*ball["at"], ball["r"]] == approx([20, 10, 3], abs=1e-3)
    for peg, x in ((left, 60), (right, 80)):
        assert (peg["name"], peg["shape"]) == ("peg", "disc")
        assert [*peg["at"], peg["r"]] == approx([x, 60, 4], abs=1e-3)


@pytest.mark.parametrize(
    ("declared", "codec"),
    [
        ("UTF-8", "utf-8-sig"),
        ("utf-16", "utf-16"),
        ("UTF-16", "utf-16-be"),
        ("iso-8859-1", "latin-1"),
        ("windows-1252", "cp1252"),
    ],
)
def test_encodings(declared, codec):
    text = (DATA / "inkscape.svg").read_text().replace("UTF-8", declared).replace("\n", "\r\n")
    assert imported(write("level.svg", text.encode(codec))) == imported(DATA / "inkscape.svg")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not an SVG drawing"),
        (b"{}", "not an SVG drawing"),
        (b"<html/>", "it begins with <html>"),
        (b"<svg>\n<g></svg>", "line 2: not XML: mismatched tag"),
        (b'<svg id="\xe9 "/>', "save it as UTF-8"),
        (gzip.compress(b"<svg/>", mtime=0), "it is compressed"),
    ],
)
def test_other_files_are_refused_and_spare_the_output(content, cause):
    write("kept.json", "kept")
    assert cause in refusal("import", write("level.svg", content), "--out", "kept.json")
    assert Path("kept.json").read_text() == "kept"


def test_nothing_outside_the_file_is_opened():
    write("more.svg", '<svg><circle id="c" r="1"/></svg>')
    write("more.csv", "x,y,r\n0,0,1\n")
    write("more.dtd", '<!ATTLIST circle r CDATA "1">')
    outside = '<!DOCTYPE svg [<!ENTITY more SYSTEM "more.svg">]>'
    assert "outside the file" in fault("&more;", prolog=outside)
    assert "outside the file" in fault('<use href="more.svg#c"/>')
    assert "opens no other file" in fault('<desc>{"circles_from": "more.csv"}</desc>')
    assert fixtures("<circle/>", prolog='<!DOCTYPE svg SYSTEM "more.dtd">') == []


def doubled(first, times):
    groups = (f'<g id="g{i + 1}"><use href="#g{i}"/><use href="#g{i}"/></g>' for i in range(times))
    return f'<defs><g id="g0">{first}</g>{"".join(groups)}</defs><use href="#g{times}"/>'


def entities(count, copies):
    rest = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * copies}">' for i in range(count))
    return f'<!DOCTYPE svg [<!ENTITY e0 "{"x" * 100}">{rest}]>'


PAST_A_LIMIT = {
    "at most 64 MiB": lambda: fault(" " * (64 << 20)),
    "at most 16 MiB": lambda: fault(f'<path d="M0 0{" " * (16 << 20)}h1"/>'),
    "at most 200000 elements": lambda: fault("<g/>" * 200_000),
    "elements are nested more than 128": lambda: fault("<g>" * 128 + "</g>" * 128),
    "`use` are nested more than 128": lambda: fault(doubled("", 70)),
    "with all that `use` repeats": lambda: fault(doubled("", 40)),
    "16 MiB of paths": lambda: fault(doubled(f"<desc>{'x' * 100_000}</desc>", 12)),
    "50000 segments in all": lambda: fault('<rect width="9" height="5" rx="1"/>' * 5000),
    "300000 segments": lambda: fault(f'<path d="M0 0{"h1" * 300_001}"/>'),
    "4 times as long": lambda: fault('<g id="&e9;"/>', prolog=entities(9, 10)),
    "4096 entities": lambda: fault("&e5000;", prolog=entities(5000, 1)),
    "too many steps": lambda: fault(
        f"<style>a {'g ' * 30}{{r:1}}</style>{'<g>' * 99}{'</g>' * 99}"
    ),
    "inside itself": lambda: fault('<g id="a"><use href="#b"/></g><use id="b" href="#a"/>'),
    'no element has the id "lost"': lambda: fault('<use href="#lost"/>'),
    "reaches beyond": lambda: fault('<circle r="1e20" transform="scale(1e20)"/>'),
}


@pytest.mark.parametrize("cause", PAST_A_LIMIT)
def test_limits(cause):
    assert cause in PAST_A_LIMIT[cause]()


def test_large_drawings_within_the_limits_are_read():
    sheet = "".join(f".st{i}{{r:{i + 1}px}}" for i in range(20_000))
    discs = "".join(f'<circle class="st{i}"/>' for i in range(20_000))
    photo = f'<image href="data:image/png;base64,{"A" * (20 << 20)}"/>'
    found = fixtures(f"<style>{sheet}</style>{photo}{discs}")
    assert [disc["r"] for disc in found] == list(range(1, 20_001))
    assert len(fixtures(doubled('<circle r="1"/>' * 5, 13))) == 5 * 2**13
    assert len(fixtures("<g>" * 126 + '<circle r="1"/>' + "</g>" * 126)) == 1


def test_every_command_takes_a_drawing_as_it_takes_its_scene():
    level = DATA / "inkscape.svg"
    carom("import", level, "--out", "level.json")
    for command, *flags in (
        ("run", "--set", "fixtures.peg.r=5", "--out", "-"),
        ("predict", "--circle", 0),
    ):
        assert carom(command, level, *flags) == carom(command, "level.json", *flags)
    assert "1 circle after 60 ticks" in carom("play", level, "--no-window", "--steps", 60)
    assert "rampe à billes" in carom("sweep", level, "--seeds", "1..2")
    assert "level.svg" in refusal("run", drawing(""), "--picture", "level.svg")
    assert "level.svg" in refusal("import", drawing(""), "--out", "level.svg")


def test_the_manuals_marbles_reach_the_finish():
    result = summary("run", MARBLE_RUN)
    assert result["circles"] == 41
    assert result["counts"]["finish"] >= 35
