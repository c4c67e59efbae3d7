"""Checks that no floor includes one above it, and that no headers include each other in a ring."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# The folders of src/ whose own headers each may include. Public headers follow their library.
MAY_INCLUDE: dict[str, set[str]] = {
    "base": set(),
    "geometry": {"base"},
    "index": {"base"},
    "store": {"base", "geometry", "index"},
    "step": {"base", "geometry", "index", "store"},
    "world": {"base", "geometry", "index", "store", "step"},
    "film": {"base"},
    "scene": {"base"},
    "draw": {"base"},
    "games": set(),
    "cli": {"games"},
}
LIBRARY_OF_HEADER = {
    "node": "scene",
    "scene": "scene",
    "table": "scene",
    "film": "film",
    "draw": "draw",
}
MAY_USE = {
    "draw": {"film"},
    "games": {"scene", "draw", "film"},
    "cli": {"scene", "draw", "film"},
}


def includes(path: Path) -> Iterator[Path]:
    for name in re.findall(r'^\s*#\s*include [<"](.*)[>"]', path.read_text(), re.MULTILINE):
        places = (folder / name for folder in (path.parent, ROOT / "src", ROOT / "include"))
        if found := next((place for place in places if place.is_file()), None):
            yield found.resolve()


def is_allowed(path: Path, included: Path) -> bool:
    floor = path.relative_to(ROOT).parts[1]
    top, folder, *_ = included.relative_to(ROOT).parts
    if top == "src":
        return folder == floor or folder in MAY_INCLUDE[floor]
    library = LIBRARY_OF_HEADER.get(included.stem.split("_")[0])
    return library in (None, floor) or library in MAY_USE.get(floor, ())


def main() -> None:
    sources = sorted(ROOT.glob("src/**/*.[ch]"))
    graph = {path: list(includes(path)) for path in [*sources, *ROOT.glob("include/**/*.h")]}
    faults = [
        f"{path.relative_to(ROOT)} may not include {included.relative_to(ROOT)}"
        for path in sources
        for included in graph[path]
        if not is_allowed(path, included)
    ]
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        faults.append("an include cycle: " + ", ".join(path.name for path in error.args[1]))
    if faults:
        sys.exit("\n".join(faults))
    print(f"The {len(graph)} C files keep to their floors.")


if __name__ == "__main__":
    main()
