"""The cascade, what is left out, and names and keys."""

import pytest
from drawings import fault, fixture, fixtures, scene


@pytest.mark.parametrize(
    ("sheet", "attributes", "width"),
    [
        ("", "", 1),
        ("", 'stroke-width="2" style="stroke-width: 4px"', 4),
        ("", "style=\"font-family:'a;stroke-width:9'; /* ; */ STROKE-WIDTH : 4 ;\"", 4),
        ("", 'style="stroke:none"', 0),
        ("", 'stroke-opacity="0"', 0),
        ("", 'stroke="#1230"', 0),
        ("", 'stroke="url(#shade)" stroke-width="6"', 6),
        ("* {stroke-width: 4}", 'stroke-width="2"', 4),
        ("path {stroke-width: 4} * {stroke-width: 6}", "", 4),
        (".b {stroke-width: 4} g path {stroke-width: 6}", "", 4),
        ("#p {stroke-width: 4} .a.b {stroke-width: 6}", "", 4),
        (".b {stroke-width: 6} .x, .a {stroke-width: 4}", "", 4),
        ("#p {stroke-width: 6}", 'style="stroke-width: 4"', 4),
        ("path {stroke-width: 4 ! important}", 'style="stroke-width: 6"', 4),
        (".outer {stroke-width: 6} .a {stroke-width: inherit}", 'stroke-width="2"', 6),
        (".outer .a {stroke-width: 4} .outer > .a {stroke-width: 6}", "", 4),
        (":root>g g>path.a {stroke-width: 4}", "", 4),
        (".ab, .a.x, rect.a, .a:hover, .a g {stroke-width: 6}", "", 1),
        ("/* .a {stroke-width: 6} */ a[href]::after {content: '}'} .b {stroke-width: 4}", "", 4),
        ("@import url(a;b); @font-face {src: url(x)} .a {stroke-width: 4}", "", 4),
        ("@media screen {.a {stroke-width: 4}} @media print {.a {stroke-width: 6}}", "", 4),
    ],
)
def test_the_cascade(sheet, attributes, width):
    path = f'<path id="p" class=" a\tb" d="M0 0h9" {attributes}/>'
    body = f'<g class="outer" stroke="black"><g>{path}</g></g><defs><style>{sheet}</style></defs>'
    assert fixture(body).get("r", 0) == width / 2


def test_css_that_would_be_misread_is_refused():
    assert '"g + path" is not supported' in fault("<style>g + path {display: none}</style>")
    assert "var(--w)" in fault('<g style="stroke-width: var(--w)"/>')
    assert "transform-box" in fault('<g transform="scale(2)" style="transform-box: fill-box"/>')


def test_a_stroke_scales_unless_it_is_told_not_to():
    found = fixtures(
        """<g transform="scale(2 8)" stroke="black" fill="none">
          <path d="M0 0h1"/> <path d="M0 0v1"/> <path d="M0 0h1v1"/>
          <path d="M0 0h1" vector-effect="non-scaling-stroke"/></g>""",
        root='width="400" height="400" viewBox="0 0 100 100"',
    )
    assert [one["r"] for one in found] == [4, 1, 2, 0.125]


def test_what_is_not_seen_is_left_out():
    dot = '<circle r="1"/>'
    unseen = [
        "defs",
        "clipPath",
        "mask",
        "marker",
        "pattern",
        "symbol",
        "text",
        "foreignObject",
        "inkscape:g",
    ]
    found = fixtures(
        "".join(f"<{tag}>{dot}</{tag}>" for tag in unseen)
        + f"""<g display="none"><circle r="1" display="inline"/></g>
        <g opacity="0"><circle r="1" opacity="1"/></g> <g fill="none">{dot}</g>
        <g fill="transparent">{dot}</g> <g transform="scale(0)">{dot}</g> <image href="a.png"/>
        <g visibility="hidden">{dot}<circle id="shown" r="1" visibility="visible"/></g>
        <switch><g systemLanguage="fr">{dot}</g><a id="chosen">{dot}</a>{dot}</switch>
        <rect id="zone" width="1" height="1" fill="none"><desc>{{"sensor": true}}</desc></rect>"""
    )
    assert [one["name"] for one in found] == ["shown", "chosen", "zone"]


@pytest.mark.parametrize(
    ("paint", "color"),
    [
        ("#F80", "#ff8800"),
        ("#12ab34cc", "#12ab34"),
        ("rgb(100%, 0, 16)", "#ff0010"),
        ("Lime", "#00ff00"),
        ("currentColor", "#008080"),
        ("#111", None),
        ("url(#shade)", None),
    ],
)
def test_colors(paint, color):
    assert fixture(f'<g color="teal"><circle r="1" fill="{paint}"/></g>').get("color") == color


def test_names():
    found = fixtures(
        """<circle r="1"/>
        <g id="group"><circle r="1"/><circle id="plain" r="1"/></g>
        <circle id="c" inkscape:label='a "peg"&#9;\\' r="1"/>
        <use id="use1" href="#c"/> <use id="own" href="#plain"/> <use href="#plain"/>""",
        root='id="svg1"',
    )
    label = 'a "peg"\t\\'
    names = [None, "group", "plain", label, label, "own", "plain"]
    assert [one.get("name") for one in found] == names


def test_keys_pass_inwards_and_a_clone_has_the_last_word():
    plain, clone = fixtures(
        """<g><desc>Two goals: {"sensor": true, "r": 7, "name": "goal"}</desc>
          <circle id="c" r="1"><desc>{"r": 8, "one_way": [0.1, 0]}</desc></circle>
          <use href="#c"><desc>{"r": 9}</desc></use><desc>Only prose {here}.</desc></g>"""
    )
    both = {"shape": "disc", "at": [0, 0], "sensor": True, "name": "goal", "one_way": [0.1, 0]}
    assert (plain, clone) == ({**both, "r": 8}, {**both, "r": 9})


def test_free_circles_and_the_scenes_own_keys():
    assert scene(
        """<title>Mine</title>
        <desc>{"drag": 1, "view": {"y_down": false}, "circles": [{"at": [9, 9], "r": 1}]}</desc>
        <g transform="scale(2)"><desc>{"circle": true, "v": [1, 0]}</desc>
          <ellipse id="ball" cx="1" rx="2.05" ry="1.95" stroke="black"/></g>"""
    ) == {
        "title": "Mine",
        "drag": 1,
        "view": {"min": [0, 0], "max": [200, 100], "y_down": False},
        "circles": [{"at": [2, 0], "r": 5, "v": [1, 0]}, {"at": [9, 9], "r": 1}],
    }


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('{"senser": true}', 'senser: unknown key; the nearest known one is "sensor"'),
        ('{"material": "ice"}', "material: "),
        ("{sensor: true}", "its description: line 1: not JSON"),
        ('"sensor": true', "its description: keys need braces"),
        ('{"circle": 1}', "circle: must be true or false"),
        ('{"circle": true}', "it is not round"),
        ('{"scene": {"drag": 2}}', "drag: it has another value elsewhere"),
    ],
)
def test_a_fault_in_keys_names_the_element(keys, cause):
    body = f'<rect id="r1" inkscape:label="wall" width="9" height="1"><desc>{keys}</desc></rect>'
    said = fault(f'<desc>{{"drag": 1}}</desc><circle r="1"/>\n\n{body}')
    assert f'level.svg: line 3: rect "wall" (id r1): {cause}' in said
