import itertools
import os
import pathlib
import threading
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _pictures, _records
from ._errors import ArgumentError, NotFoundError
from ._native import NONE, Index, check, constant, ffi, lib, make, text
from ._records import EVENT_TYPES, Circles, Events, EventType, Path, Stats
from ._scenes import Source, open_scene, to_json

Named = Literal["fixture", "material", "kind", "control"]
NOTEBOOK_WIDTH = 720


def bundled_scenes() -> list[str]:
    """The names that `World` takes in place of a path."""
    names = map(lib.carom_bundled_name, itertools.count())
    return [text(name) for name in itertools.takewhile(bool, names)]


class World:
    """A running scene. It can be pickled and copied, and goes on bit for bit.

    `scene` is a path, a bundled scene's name, a mapping of a scene's keys, or the bytes of a scene
    or snapshot. `overrides` maps key paths to values, as `--set` does, and so do further keywords:
    `World(gravity=(0, -10))`. `threads` (0: every core) and `index` never change a result.
    """

    # So that `world.gravity = ...`, which could have no effect, is an error.
    __slots__ = ("__weakref__", "_lock", "_runtime", "_scene", "_world")

    def __init__(
        self,
        scene: Source = b"{}",
        overrides: Mapping[str, Any] | None = None,
        *,
        seed: int | None = None,
        threads: int = 0,
        index: Index = "auto",
        **keys: Any,
    ) -> None:
        runtime = _native.runtime(threads, index)
        self._scene = open_scene(scene, {**keys, **(overrides or {})}, seed, runtime)
        self._world = lib.carom_scene_world(self._scene)
        self._runtime = (threads, index)
        # Every C call releases the GIL, and a C world serves one thread at a time.
        self._lock = threading.RLock()

    def step(self) -> Events:
        """Takes one step and returns its events, as a structured array."""
        return self.run(1, events=EVENT_TYPES)

    def run(self, steps: int | None = None, *, events: Iterable[EventType] = ()) -> Events:
        """Takes `steps` steps (default: the scene's), and returns the events of the types listed.

        Ctrl-C stops it between two steps, with the world whole.
        """
        if steps is not None and steps < 0:
            raise ArgumentError("steps must not be negative")
        wanted = [events] if isinstance(events, str) else events
        count = ffi.new("int64_t *")
        batches = [np.empty(0, _records.EVENT)]
        with self._lock:
            self._call(lib.carom_world_record, sum({constant("event", name) for name in wanted}))
            for _ in range(self._info().steps if steps is None else steps):
                self._call_scene(lib.carom_scene_step)
                first = lib.carom_world_events(self._world, count)
                if count[0]:
                    batches.append(_records.read_events(first, count[0]))
        return np.concatenate(batches)

    def predict(self, circle: int, steps: int, *, until: str | int | None = None) -> Path:
        """A circle's exact coming path, ending early when it meets the fixture `until`."""
        path = make("path")
        with self._lock:
            goal = NONE if until is None else self.number("fixture", until)
            self._call_scene(lib.carom_scene_predict, circle, steps, goal, path)
            return _records.read_path(path)

    def __len__(self) -> int:
        with self._lock:
            return int(lib.carom_world_circle_count(self._world))

    @property
    def time(self) -> float:
        with self._lock:
            return float(lib.carom_world_time(self._world))

    def stats(self) -> Stats:
        stats = make("stats")
        self._call(lib.carom_world_get_stats, stats)
        return _records.read_stats(stats)

    def counts(self) -> dict[str, dict[str, int]]:
        """The hits, enters and exits of the fixtures with each name."""
        first, count = ffi.new("carom_count **"), ffi.new("int64_t *")
        with self._lock:
            self._call_scene(lib.carom_scene_counts, first, count)
            return {
                text(row.name): {"hits": row.hits, "enters": row.enters, "exits": row.exits}
                for row in (first[0][i] for i in range(count[0]))
            }

    def hash(self) -> str:
        """Of the whole state, as `carom run` prints it."""
        value = ffi.new("uint64_t *")
        self._call(lib.carom_world_hash, value)
        return f"{value[0]:016x}"

    def circles(self) -> Circles:
        with self._lock:
            count = len(self)
            arrays = {
                each.name: _records.empty_column(each.name, count) for each in fields(Circles)
            }
            columns = _records.native_columns(arrays)
            self._call(lib.carom_world_read_circles, 0, columns, count, ffi.new("int64_t *"))
        return Circles(**arrays)

    def add(self, at: ArrayLike, r: ArrayLike = 0, **columns: ArrayLike) -> NDArray[np.int64]:
        """Adds circles at the points `at`, all or none, and returns their ids.

        The other columns are those of `Circles`, each an array or one value for all. A `kind` or
        `material` may be a name. `r` may be left to the kind.
        """
        centres = _native.points("at", at)
        arrays = self._arrays({"at": centres, "r": r, **columns}, len(centres))
        arrays["id"] = _records.empty_column("id", len(centres))
        self._call(lib.carom_world_add_circles, _records.native_columns(arrays), len(centres))
        return arrays["id"]

    def update(self, ids: ArrayLike, **columns: ArrayLike) -> None:
        """Changes these columns of these circles, all or none."""
        count = np.size(ids)
        arrays = self._arrays(columns, count)
        arrays["id"] = _native.column("ids", ids, np.int64, (count,))
        self._call(lib.carom_world_write_circles, _records.native_columns(arrays), count)

    def remove(self, ids: ArrayLike) -> None:
        array = _native.column("ids", ids, np.int64, (np.size(ids),))
        self._call(lib.carom_world_remove_circles, _native.pointer(array), len(array))

    def push(self, circle: int, impulse: tuple[float, float]) -> None:
        self._call(lib.carom_world_push, circle, *impulse)

    def press(self, control: str | int, value: float = 1, *, time: float | None = None) -> None:
        """Sets a paddle's or flipper's control (0 releases it), now or at a coming time."""
        moment = self.time if time is None else time
        self._call(lib.carom_world_press, self.number("control", control), value, moment)

    def add_fixture(self, fixture: Mapping[str, Any]) -> int:
        """Takes an entry of a scene's `fixtures`, and returns its id."""
        data, number = to_json(fixture), ffi.new("carom_id *")
        self._call_scene(lib.carom_scene_add_fixture, data, len(data), number)
        return int(number[0])

    def remove_fixture(self, fixture: str | int) -> None:
        self._call(lib.carom_world_remove_fixture, self.number("fixture", fixture))

    def enable(self, fixture: str | int, enabled: bool = True) -> None:
        """Switches a fixture, or all those with one name, on or off."""
        number = self.number("fixture", fixture)
        while number != NONE:
            self._call(lib.carom_world_enable_fixture, number, enabled)
            number = (
                self._find("fixture", fixture, number + 1) if isinstance(fixture, str) else NONE
            )

    def number(self, what: Named, name: str | int) -> int:
        """The number by which events and arrays know a name: the lowest, if several share it."""
        if not isinstance(name, str):
            return name
        if (number := self._find(what, name, 0)) == NONE:
            raise NotFoundError(f"the scene has no {what} named {name!r}")
        return number

    def name(self, what: Named, number: int) -> str | None:
        with self._lock:
            name = lib.carom_scene_name(self._scene, constant("named", what), number)
            return text(name) if name else None

    def save(self) -> bytes:
        """A snapshot, from which `World(snapshot)` or `carom run` goes on."""
        size = ffi.new("size_t *")
        with self._lock:
            self._call_scene(lib.carom_scene_save, ffi.NULL, 0, size)
            snapshot = ffi.new("char[]", size[0])
            self._call_scene(lib.carom_scene_save, snapshot, size[0], size)
        return bytes(ffi.buffer(snapshot, size[0]))

    def picture(self, path: str | os.PathLike[str], *, width: int = 0, height: int = 0) -> None:
        """Writes a PNG or SVG, by the path's ending. A size left at 0 suits the scene."""
        picture_format = lib.carom_picture_format(os.fsencode(path))
        if picture_format == NONE:
            raise ArgumentError(f"{os.fspath(path)}: a picture's name must end in .png or .svg")
        pathlib.Path(path).write_bytes(self._render(picture_format, width, height))

    def _repr_png_(self) -> bytes:
        return self._render(lib.CAROM_PICTURE_PNG, 0, 0, longest=NOTEBOOK_WIDTH)

    def __repr__(self) -> str:
        return f"<carom.World of {len(self)} circles at time {self.time:g}>"

    def __getstate__(self) -> tuple[bytes, int, Index]:
        return (self.save(), *self._runtime)

    def __setstate__(self, state: tuple[bytes, int, Index]) -> None:
        World.__init__(self, state[0], threads=state[1], index=state[2])

    def _call(self, function: Any, *arguments: Any) -> None:
        with self._lock:
            if status := function(self._world, *arguments):
                element = lib.carom_world_error_index(self._world)
                check(status, lib.carom_world_error(self._world), element)

    def _call_scene(self, function: Any, *arguments: Any) -> None:
        with self._lock:
            if status := function(self._scene, *arguments):
                check(status, lib.carom_scene_error(self._scene))

    def _info(self) -> Any:
        info = make("scene_info")
        self._call_scene(lib.carom_scene_get_info, info)
        return info

    def _find(self, what: Named, name: str, first: int) -> int:
        with self._lock:
            family = constant("named", what)
            return int(lib.carom_scene_find(self._scene, family, name.encode(), first))

    def _render(self, picture_format: int, width: int, height: int, longest: int = 0) -> bytes:
        with self._lock:
            view = _pictures.view_of(self._info(), width, height)
            view.longest = longest or view.longest
            return _pictures.render(self._world, view, picture_format)

    def _arrays(self, columns: dict[str, ArrayLike], count: int) -> dict[str, NDArray[Any]]:
        writable = [each.name for each in fields(Circles) if each.name not in ("id", "asleep")]
        arrays = {}
        for name, values in columns.items():
            if name not in writable:
                raise ArgumentError(f"{name!r} is not one of the columns {', '.join(writable)}")
            if isinstance(values, str) and name in ("kind", "material"):
                values = self.number("kind" if name == "kind" else "material", values)
            arrays[name] = _native.column(name, values, *_records.column_form(name, count))
        return arrays
