"""Each package has all that C has, or parity.txt says why not. It reads only the sources."""

import ast
import re
import runpy
from fnmatch import fnmatch
from pathlib import Path

import pytest

HERE = Path(__file__).parent
C_API = runpy.run_path(str(HERE / "python" / "c_api.py"))
FFI = C_API["read"]()
HEADER_OF = {
    name: header.name
    for header in C_API["HEADERS"].glob("*.h")
    for name in re.findall(r"CAROM_API[^(;#]*\bcarom_(\w+)\(", header.read_text())
}
SOURCES = {
    "python": "".join(path.read_text() for path in HERE.glob("python/carom/*.py")),
    "js": "".join(path.read_text() for path in HERE.glob("js/src/*.ts")),
}

# A record's name in both languages, by its struct's.
STRUCTS = (
    "attractor circle fixture fixture_state floor found kind material motion settings stats touch "
    "waypoint zone"
)
RECORDS = {name: name.title().replace("_", "") for name in STRUCTS.split()}
# Lists carry their own lengths, and a motion and a zone have calls of their own.
LEFT_OUT = {"size", "reserved", "point_count", "only_count", "motion", "zone"}


def called(language):
    names = set(re.findall(r"\b(?:lib|library|c)\.carom_(\w+)", SOURCES[language]))
    if language == "python":
        made = re.findall(r'(?:make|_struct|_change)\(\s*"(\w+)"', SOURCES[language])
        names |= {f"{struct}_init" for struct in made}
    return names


def excuses(language):
    lines = (HERE / "parity.txt").read_text().splitlines()
    rows = (line.split(maxsplit=2) for line in lines if line and not line.startswith("#"))
    return [pattern for languages, pattern, _reason in rows if languages in (language, "both")]


def covers(pattern, name):
    return fnmatch(HEADER_OF[name] if pattern.endswith(".h") else name, pattern)


def fields(struct):
    return {name for name, _ in FFI.typeof(f"carom_{struct}").fields} - LEFT_OUT


@pytest.mark.parametrize("language", SOURCES)
def test_every_function_has_a_counterpart_or_a_reason(language):
    assert len(HEADER_OF) > 200
    missing = HEADER_OF.keys() - called(language)
    patterns = excuses(language)
    assert sorted(n for n in missing if not any(covers(p, n) for p in patterns)) == []
    assert [p for p in patterns if not any(covers(p, n) for n in missing)] == [], "needless reasons"


@pytest.mark.parametrize(("struct", "record"), [*RECORDS.items(), ("columns", "Circles")])
def test_python_has_every_field(struct, record):
    classes = {
        node.name: node for node in ast.parse(SOURCES["python"]).body if hasattr(node, "name")
    }
    have = {each.target.id.rstrip("_") for each in classes[record].body if hasattr(each, "target")}
    assert have == {re.sub("^image_.", "image", name) for name in fields(struct)}


@pytest.mark.parametrize(("struct", "record"), [*RECORDS.items(), ("columns", "Columns")])
def test_javascript_has_every_field(struct, record):
    body = re.search(rf"^export interface {record} {{(.*?)^}}", SOURCES["js"], re.S | re.M)[1]
    assert set(re.findall(r"^  (\w+):", body, re.M)) == fields(struct)
    layout = (HERE / "js" / "native" / "layout.c").read_text()
    assert set(re.findall(rf"F\({struct}, (\w+)\)", layout)) - LEFT_OUT == fields(struct)


@pytest.mark.parametrize("language", SOURCES)
def test_every_constant_has_its_word(language):
    families = "STEPPING|SOLID|TOUCH|ORDER|BOUND|SHAPE|SENSOR|THEN|MOTION|EVENT|FIND|INDEX"
    constants = re.findall(rf"\bCAROM_(?:{families})_(\w+)", " ".join(dir(FFI.dlopen(None))))
    assert len(constants) > 40
    assert [word for word in constants if f'"{word.lower()}"' not in SOURCES[language]] == []
