import functools
from pathlib import Path
from typing import Any

from ._errors import Error
from ._native import check, ffi, lib, make


@functools.cache
def png_library() -> Any:
    """The one part of the package that needs libraries of the system."""
    try:
        return ffi.dlopen(str(Path(__file__).with_name("libcarom_png.so")))
    except OSError as error:
        raise Error(f"PNG needs Cairo and Pango; SVG needs nothing. {error}") from None


def has_png() -> bool:
    try:
        png_library()
    except Error:
        return False
    return True


def view_of(info: Any, width: int, height: int) -> Any:
    view = make("view", width=width, height=height, title=info.title)
    if info.has_view:
        view.min, view.max = info.view_min, info.view_max
    if info.y_down:
        view.y_up = 0
    return view


def render(world: Any, view: Any, picture_format: int) -> bytes:
    library = png_library() if picture_format == lib.CAROM_PICTURE_PNG else lib
    chunks: list[bytes] = []

    def write(_context: Any, data: Any, count: int) -> int:
        chunks.append(ffi.buffer(data, count)[:])
        return int(lib.CAROM_OK)

    writer = ffi.callback("carom_writer", write, error=lib.CAROM_ERROR_IO)
    drawing = ffi.new("carom_drawing **")
    check(lib.carom_drawing_create(drawing))
    try:
        check(lib.carom_picture_world(drawing[0], world, view))
        check(library.carom_drawing_write(drawing[0], picture_format, writer, ffi.NULL))
    finally:
        lib.carom_drawing_destroy(drawing[0])
    return b"".join(chunks)
