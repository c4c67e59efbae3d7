"""Writes drawings, and reads what they become."""

import json
from pathlib import Path

from program import carom, refusal, write

DATA = Path(__file__).parent / "data"
NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)


def drawing(body, root='viewBox="0 0 200 100"', prolog=""):
    return write("level.svg", f"{prolog}<svg {NAMESPACES} {root}>{body}</svg>")


def imported(path):
    return json.loads(carom("import", path))


def scene(*parts, **more):
    return imported(drawing(*parts, **more))


def fixtures(*parts, **more):
    return scene(*parts, **more).get("fixtures", [])


def fixture(*parts, **more):
    (one,) = fixtures(*parts, **more)
    return one


def fault(*parts, **more):
    return refusal("import", drawing(*parts, **more))


def flat(points):
    return [value for point in points for value in point]


def along(curve):
    """Places on a curve, as complex numbers."""
    points = [complex(*point) for point in curve["points"]]
    for i in range(0, len(points) - 1, 3):
        a, b, c, d = points[i : i + 4]
        for t in (step / 8 for step in range(9)):
            yield (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
