"""Reads the public headers with cffi, for setup.py and for the record of the ABI."""

import re
from pathlib import Path

from cffi import FFI

HEADERS = Path(__file__).parents[2] / "include" / "carom"


def version() -> str:
    return str(re.findall(r'define CAROM_VERSION "(.*)"', (HEADERS / "core.h").read_text())[0])


def declare(ffi: FFI, header: Path, seen: set[Path]) -> None:
    if header in seen:
        return
    seen.add(header)
    text = header.read_text()
    for included in re.findall(r'#include "(.*)"', text):
        declare(ffi, HEADERS / included, seen)
    # cffi reads neither C++ guards, nor directives, nor the export mark.
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    ffi.cdef(re.sub(r"^#(.*\\\n)*.*|CAROM_API", "", text, flags=re.MULTILINE))


def read() -> FFI:
    ffi = FFI()
    seen: set[Path] = set()
    for header in sorted(HEADERS.glob("*.h")):
        declare(ffi, header, seen)
    return ffi
