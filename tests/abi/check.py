"""Holds the public ABI to record.txt: it may gain lines, but may neither lose nor change one.

Usage: PYTHONPATH=bindings/python check.py BUILD [--record]
"""

import subprocess
import sys
from pathlib import Path

import c_api

RECORD = Path(__file__).with_name("record.txt")
LIBRARIES = ["carom", "carom_scene", "carom_draw", "carom_film"]


def layouts(ffi):
    for name in ffi.list_types()[0]:
        ctype = ffi.typeof(name)
        if ctype.kind != "struct":
            yield f"type {name}: {ctype.cname}"
        elif ctype.fields:
            # A struct that begins with its size may be appended to.
            if ctype.fields[0][0] != "size":
                yield f"struct {name}: {ffi.sizeof(name)} bytes"
            for field, place in ctype.fields:
                if field != "reserved":
                    yield f"struct {name}.{field}: {place.type.cname} at {place.offset}"


def functions(ffi, name, path):
    library = ffi.dlopen(str(path))
    listing = subprocess.check_output(["nm", "--dynamic", "--defined-only", path], text=True)
    for symbol in (line.split()[-1] for line in listing.splitlines()):
        if not symbol.startswith("carom_") or not hasattr(library, symbol):
            sys.exit(f"{path} exports {symbol}, which no public header declares")
        yield (
            symbol,
            f"function {symbol} in lib{name}: {ffi.typeof(getattr(library, symbol)).cname}",
        )


def present_abi(build):
    ffi = c_api.read()
    exported = {}
    for name in LIBRARIES:
        folder = build if name == "carom" else build / "src" / name.removeprefix("carom_")
        exported.update(functions(ffi, name, (folder / f"lib{name}.so").resolve()))
    declared = ffi.dlopen(None)
    if missing := {name for name in dir(declared) if name.islower()} - set(exported):
        sys.exit(f"declared, but in no library: {', '.join(sorted(missing))}")
    constants = (f"constant {n}: {getattr(declared, n)}" for n in dir(declared) if n.isupper())
    return [*constants, *layouts(ffi), *sorted(exported.values())]


def main():
    present = present_abi(Path(sys.argv[1]))
    if "--record" in sys.argv:
        RECORD.write_text("".join(f"{line}\n" for line in present))
    recorded = RECORD.read_text().splitlines()
    if broken := [line for line in recorded if line not in present]:
        sys.exit("These no longer hold, which breaks programs already built:\n" + "\n".join(broken))
    print(f"All {len(recorded)} recorded facts of the ABI hold.")
    if added := len(present) - len(recorded):
        print(f"{added} more are new: `make abi-record` records them.")


if __name__ == "__main__":
    main()
