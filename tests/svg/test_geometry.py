"""Paths, shapes, transforms and viewports, by chapters 8 to 10 of SVG 2."""

import cmath
import math
import random
from itertools import pairwise

import pytest
from drawings import along, fault, fixture, fixtures, flat, scene
from pytest import approx


def paths(*outlines):
    return fixtures("".join(f'<path fill="none" stroke="black" d="{d}"/>' for d in outlines))


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        ("M10 20 L30 20 L30 50", "m10,20 20,0 0,30"),
        ("M10 20 L30 20 L30 50", "M10 20H30V50"),
        ("M10 20 L30 20 L30 50", " M 1e1 , 2E+1\n\th+20v300e-1 l0 0"),
        ("M0.6 0.5 L100 -200 L-0.5 0.25", "M0.6.5 100-200-.5.25"),
        ("M1 1 L5 1 L5 5 Z", "M1 1 5 1 5 5 1 1zz"),
        ("M0 0 C0 9 9 9 9 0 C9 -9 18 -9 18 0", "m0 0c0 9 9 9 9 0s9-9 9 0"),
        ("M0 0 L3 0 C3 0 9 9 9 0", "M0 0 L3 0 S9 9 9 0"),
        ("M0 0 C2 4 4 4 6 0 C8 -4 10 -4 12 0 C14 4 16 4 18 0", "M0 0 Q3 6 6 0 t6 0 6 0"),
        ("M0 0 Q3 6 6 0 C6 0 9 9 9 0", "M0 0 Q3 6 6 0 S9 9 9 0"),
        ("M0 0 A5 5 0 0 1 10 0", "M0 0a5 5 0 0110 0"),
        ("M0 0 A5 5 0 0 1 10 0", "M0 0 A-1 1 30 1 1 10 0"),
        ("M0 0 L10 0 L10 5", "M0 0 A0 5 0 0 1 10 0 a5 5 0 1 1 0 0 v5"),
    ],
)
def test_spellings_of_one_path(plain, other):
    first, second = paths(plain, other)
    assert flat(second.pop("points")) == approx(flat(first.pop("points")), abs=1e-7)
    assert second == first


def test_after_a_close_the_pen_is_at_the_start():
    ring, tail, moved = paths("M10 10 h5 v5 z l0 -4 M10 10 m1 1 h2")
    assert (ring["points"], ring["closed"]) == ([[10, 10], [15, 10], [15, 15]], True)
    assert (tail["from"], tail["to"], moved["from"]) == ([10, 10], [10, 6], [11, 11])


def test_arcs_follow_the_ellipse_that_their_flags_choose():
    rng = random.Random(1)
    arcs = []
    for _ in range(200):
        a, b, degrees = rng.uniform(1, 50), rng.uniform(1, 50), rng.uniform(-400, 400)
        start, sweep = rng.uniform(0, 7), rng.uniform(-6.2, 6.2)
        axis = cmath.rect(1, math.radians(degrees))
        p, q = (axis * complex(a * math.cos(t), b * math.sin(t)) for t in (start, start + sweep))
        flags = f"{abs(sweep) > math.pi:d} {sweep > 0:d}"
        outline = f"M{p.real} {p.imag} A{a} {b} {degrees} {flags} {q.real} {q.imag}"
        arcs.append((outline, axis, a, b, sweep))
    for curve, (_, axis, a, b, sweep) in zip(paths(*(arc[0] for arc in arcs)), arcs, strict=True):
        unit = [complex((z / axis).real / a, (z / axis).imag / b) for z in along(curve)]
        assert [abs(z) for z in unit] == approx([1] * len(unit), abs=1e-5)
        assert sum(cmath.phase(z / y) for y, z in pairwise(unit)) == approx(sweep, abs=1e-5)


@pytest.mark.parametrize(
    "outline",
    ["L1 1", "M0 0 L1", "M0 0 X1 1", "M0 0 A1 1 0 2 0 5 5", "M0 0 L1,,1", "M0 0 h1z 3", "M0 1e99"],
)
def test_a_fault_in_a_path_names_it(outline):
    assert 'line 2: path "ramp": d: ' in fault(f'\n<path id="ramp" d="{outline}"/>')


def test_a_fill_closes_an_open_path_unless_it_is_flat():
    wedge, ledge = fixtures('<polyline points="0,0 5,5 10,0"/><path d="M0 0 5 5 10 10"/>')
    assert (wedge["points"], wedge["closed"]) == ([[0, 0], [5, 5], [10, 0]], True)
    assert "closed" not in ledge


def test_basic_shapes():
    assert fixtures("""
        <line x1="1" y2="4" stroke="black" stroke-width="3"/>
        <rect x="1" y="2" width="3" height="4"/>
        <polygon points="0 0,4 0 4-3" fill="none" stroke="black"/>
        <circle cx="5" cy="6" r="2" stroke="black"/>
        <ellipse rx="3"/>
        <ellipse cx="9" rx="4" ry="2" transform="rotate(30 9 0)"/>
        <path d="M7 7z" stroke="black" stroke-linecap="round" stroke-width="4"/>
        <path d="M7 7z" stroke="black"/> <rect width="5"/> <circle/> <path/> <polygon/>
    """) == [
        {"shape": "segment", "from": [1, 0], "to": [0, 4], "r": 1.5},
        {"shape": "chain", "points": [[1, 2], [4, 2], [4, 6], [1, 6]], "closed": True},
        {"shape": "chain", "points": [[0, 0], [4, 0], [4, -3]], "closed": True, "r": 0.5},
        {"shape": "disc", "at": [5, 6], "r": 2.5},
        {"shape": "disc", "at": [0, 0], "r": 3},
        {"shape": "ellipse", "at": [9, 0], "r": [4, 2], "turn_degrees": 30},
        {"shape": "disc", "at": [7, 7], "r": 2},
    ]


def test_an_unfilled_circle_is_a_ring():
    ring = fixture('<circle r="20" fill="none" stroke="black" stroke-width="2"/>')
    assert (ring["closed"], ring["r"]) == (True, 1)
    assert all(abs(z) == approx(20, rel=1e-5) for z in along(ring))


def test_a_skewed_circle_is_the_right_ellipse():
    oval = fixture('<circle r="10" transform="matrix(1 0.3 0.8 -2 0 0)"/>')
    axis = cmath.rect(1, math.radians(oval["turn_degrees"]))
    for t in range(7):
        z = 10 * (complex(1, 0.3) * math.cos(t) + complex(0.8, -2) * math.sin(t)) / axis
        assert math.hypot(z.real / oval["r"][0], z.imag / oval["r"][1]) == approx(1)


@pytest.mark.parametrize(
    ("given", "rx", "ry"),
    [('rx="3"', 3, 3), ('ry="2" rx="-1"', 2, 2), ('rx="8"', 8, 5), ('rx="99" ry="1"', 20, 1)],
)
def test_rounded_corners(given, rx, ry):
    for z in along(fixture(f'<rect x="-20" y="-5" width="40" height="10" {given}/>')):
        x, y = max(abs(z.real) - 20 + rx, 0), max(abs(z.imag) - 5 + ry, 0)
        assert math.hypot(x / rx, y / ry) == approx(1, abs=1e-5)


@pytest.mark.parametrize(
    ("attributes", "place"),
    [
        ('transform="translate(5)"', [15, 20]),
        ('transform="scale(2)"', [20, 40]),
        ('transform="translate(1,2),scale(2 -1)"', [21, -18]),
        ('transform="scale (2)translate(1-2)"', [22, 36]),
        ('transform="rotate(90)"', [-20, 10]),
        ('transform="rotate(-450 10 0)"', [30, 0]),
        ('transform="skewX(45)"', [30, 20]),
        ('transform="skewY(45)"', [10, 30]),
        ('transform="matrix(1 2 3 4 5 6)"', [75, 106]),
        ('transform="scale(9)" style="transform: translateY(10%) rotate(0.5turn)"', [-10, -10]),
        ('transform="scale(9)" style="transform: none"', [10, 20]),
        ('transform="scale(2)" transform-origin="center"', [-80, -10]),
        ('transform="scale(2)" style="transform-origin: 5px bottom"', [15, -60]),
    ],
)
def test_transforms(attributes, place):
    assert fixture(f'<g {attributes}><path d="M10 20 h1"/></g>')["from"] == place


@pytest.mark.parametrize(
    "text", ["rotate(1 2)", "matrix(1 0 0 1)", "spin(3)", "scale(2", "scale()"]
)
def test_a_fault_in_a_transform_names_it(text):
    assert 'g "arm": transform: ' in fault(f'<g id="arm" transform="{text}"/>')


@pytest.mark.parametrize(
    ("length", "units"),
    [("1in", 96), ("2.54cm", 96), ("25.4mm", 96), ("72pt", 96), ("6pc", 96), ("2em", 20)],
)
def test_units(length, units):
    assert fixture(f'<g font-size="10"><circle r="{length}"/></g>')["r"] == units


def test_percentages_are_of_the_view_box():
    disc = fixture('<circle cx="50%" cy="50%" r="10%"/>', root='width="9cm" viewBox="5 5 70 10"')
    assert (disc["at"], disc["r"]) == ([35, 5], 5)


@pytest.mark.parametrize(
    ("root", "view"),
    [
        ('width="1mm" height="100%" viewBox="-5,10,20,30"', {"min": [-5, 10], "max": [15, 40]}),
        ('width="2in" height="50"', {"min": [0, 0], "max": [192, 50]}),
        ('width="100%" height="100%"', {}),
    ],
)
def test_the_page_is_the_view(root, view):
    assert scene("", root=root) == {"view": {**view, "y_down": True}}


@pytest.mark.parametrize(
    ("aspect", "ends"),
    [
        ("", [[110, 200], [130, 220]]),
        ("xMinYMax", [[100, 200], [120, 220]]),
        ("xMaxYMin meet", [[120, 200], [140, 220]]),
        ("xMidYMid slice", [[100, 190], [140, 230]]),
        ("xMinYMax slice", [[100, 180], [140, 220]]),
        ("none", [[100, 200], [140, 220]]),
    ],
)
def test_viewports(aspect, ends):
    box = f'viewBox="5 5 10 10" preserveAspectRatio="{aspect}"'
    place = 'x="100" y="200" width="40" height="20"'
    line = '<path d="M5 5 15 15"/>'
    inner, symbol = fixtures(
        f'<svg {place} {box}>{line}</svg><symbol id="s" {box}>{line}</symbol>'
        f'<use href="#s" {place}/>'
    )
    assert [inner["from"], inner["to"]] == [symbol["from"], symbol["to"]] == ends


def test_a_clone_is_placed_inside_its_transform_and_inherits_from_it():
    clone = fixture("""
        <use xlink:href="#far" href="#a" x="1" transform="scale(10)" stroke="black"/>
        <g display="none" stroke-width="7" transform="scale(5)">
          <path id="a" d="M0 0h1" transform="translate(0 2)"/> <path id="a" d="M9 9h9"/>
        </g>""")
    assert (clone["from"], clone["to"], clone["r"]) == ([10, 20], [20, 20], 5)
