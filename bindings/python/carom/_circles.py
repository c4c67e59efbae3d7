"""Adding, reading and changing circles."""

from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _records
from ._errors import ArgumentError
from ._handle import Handle
from ._native import Vec, ffi, lib, make, whole
from ._records import Circle, Circles
from ._structs import read, real, vec

COLUMNS = [each.name for each in fields(Circles)]
WRITABLE = [name for name in COLUMNS if name not in ("id", "asleep")]


def arrays_of(
    names: Handle, columns: dict[str, ArrayLike], rows: tuple[int, ...]
) -> dict[str, NDArray[Any]]:
    """The caller's columns, each spread over all rows, as C takes them."""
    arrays = {}
    for name, values in columns.items():
        if name not in WRITABLE:
            raise ArgumentError(f"{name!r} is not one of the columns {', '.join(WRITABLE)}")
        if isinstance(values, str) and name in ("kind", "material"):
            values = names.number("kind" if name == "kind" else "material", values)
        arrays[name] = _native.column(name, values, *_records.column_form(name, rows))
    return arrays


class CircleCalls(Handle):
    __slots__ = ()

    def __len__(self) -> int:
        return int(self._ask(lib.carom_world_circle_count))

    def circles(self) -> Circles:
        with self._lock:
            count = len(self)
            arrays = {name: _records.empty_column(name, (count,)) for name in COLUMNS}
            columns = _records.native_columns(arrays)
            self._call(lib.carom_world_read_circles, 0, columns, count, ffi.new("int64_t *"))
        return Circles(**arrays)

    def circle(self, circle: int) -> Circle:
        struct = self._struct("circle", lib.carom_world_get_circle, whole("circle", circle))
        return read(Circle, struct, image=(struct.image_x, struct.image_y))

    def add(self, at: ArrayLike, r: ArrayLike = 0, **columns: ArrayLike) -> NDArray[np.int64]:
        """Adds circles at the points `at`, all or none, and returns their ids.

        The other columns are those of `Circles`, each an array or one value for all. A `kind` or
        `material` may be a name. `r` may be left to the kind.
        """
        centres = _native.points("at", at)
        arrays = arrays_of(self, {"at": centres, "r": r, **columns}, (len(centres),))
        arrays["id"] = _records.empty_column("id", (len(centres),))
        self._call(lib.carom_world_add_circles, _records.native_columns(arrays), len(centres))
        return arrays["id"]

    def update(self, ids: ArrayLike, **columns: ArrayLike) -> None:
        """Changes these columns of these circles, all or none.

        A new `kind` brings its presets, but for the columns that are given.
        """
        count = np.size(ids)
        arrays = arrays_of(self, columns, (count,))
        arrays["id"] = _native.column("ids", ids, np.int64, (count,))
        self._call(lib.carom_world_write_circles, _records.native_columns(arrays), count)

    def remove(self, ids: ArrayLike) -> None:
        array = _native.column("ids", ids, np.int64, (np.size(ids),))
        self._call(lib.carom_world_remove_circles, _native.pointer(array), len(array))

    def reserve(self, circles: int) -> None:
        """Makes room for this many in all, so that adding them in parts wastes no memory."""
        self._call(lib.carom_world_reserve, whole("circles", circles))

    def push(self, circle: int, impulse: Vec) -> None:
        self._call(lib.carom_world_push, whole("circle", circle), *vec("impulse", impulse))

    def resize(self, circle: int, r: float) -> None:
        """Keeps the density."""
        self._call(lib.carom_world_resize, whole("circle", circle), real("r", r))

    def split(
        self,
        circle: int,
        *,
        share: float | None = None,
        direction: Vec | None = None,
        speed: float | None = None,
        rejoin_after: float | None = None,
    ) -> int:
        """Parts a `share` (a half) from it, keeping volume and momentum, and returns the new id."""
        how = {"share": share, "direction": direction, "speed": speed, "rejoin_after": rejoin_after}
        struct = self._fill(make("split"), how)
        return int(self._result("carom_id", lib.carom_world_split, whole("circle", circle), struct))
