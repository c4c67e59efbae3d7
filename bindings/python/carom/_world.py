import itertools
import os
import pathlib
import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native, _pictures, _records
from ._batch import Batch, Observations
from ._circles import CircleCalls
from ._errors import ArgumentError
from ._fixtures import Fixtures
from ._native import NONE, Index, check, ffi, lib, make, text, whole
from ._queries import Queries
from ._records import EVENT_TYPES, Events, EventType, Info, Path
from ._rules import Rules
from ._scenes import Source, open_scene, read_node, to_json
from ._structs import read, real, word

NOTEBOOK_WIDTH = 720


def bundled_scenes() -> list[str]:
    """The names that `World` takes in place of a path."""
    names = map(lib.carom_bundled_name, itertools.count())
    return [text(name) for name in itertools.takewhile(bool, names)]


class World(Rules, Fixtures, CircleCalls, Queries):
    """A running scene. It can be pickled and copied, and goes on bit for bit.

    `scene` is a path, a bundled scene's name, a mapping of a scene's keys, or the bytes of a scene
    or snapshot. `overrides` maps key paths to values, as `--set` does, and so do further keywords:
    `World(gravity=(0, -10))`. `threads` (0: every core) and `index` never change a result.
    """

    __slots__ = ()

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
        self._own(open_scene(scene, {**keys, **(overrides or {})}, seed, runtime))

    def step(self) -> Events:
        """Takes one step and returns its events, as a structured array."""
        return self.run(1, events=EVENT_TYPES)

    def run(self, steps: int | None = None, *, events: Iterable[EventType] = ()) -> Events:
        """Takes `steps` steps (default: the scene's), and returns the events of the types listed.

        Ctrl-C stops it between two steps, with the world whole.
        """
        if steps is not None and steps < 0:
            raise ArgumentError("steps must not be negative")
        count = ffi.new("int64_t *")
        native, velocities = bytearray(), bytearray()
        with self._lock:
            self._call(lib.carom_world_record, _records.bits("event", events))
            for _ in range(self._info().steps if steps is None else steps):
                self._call_scene(lib.carom_scene_step)
                first = lib.carom_world_events(self._world, count)
                if count[0]:
                    native += ffi.buffer(first, count[0] * ffi.sizeof("carom_event"))
                    first = lib.carom_world_event_velocities(self._world, count)
                    velocities += ffi.buffer(first, count[0] * ffi.sizeof("carom_vec"))
        if not native:
            return _records.NO_EVENTS.copy()
        v = np.frombuffer(velocities, np.float64).reshape(-1, 2)
        return _records.named_events(np.frombuffer(native, _records.NATIVE_EVENT), v)

    def predict(self, circle: int, steps: int, *, until: str | int | None = None) -> Path:
        """A circle's exact coming path, ending early when it meets the fixture `until`."""
        path = make("path")
        with self._lock:
            goal = NONE if until is None else self.number("fixture", until)
            self._call_scene(lib.carom_scene_predict, whole("circle", circle), steps, goal, path)
            return _records.read_path(path)

    def try_variants(
        self,
        ids: ArrayLike | None = None,
        *,
        controls: ArrayLike | None = None,
        max_steps: int = 10_000,
        observe: Iterable[str] = ("id", "at", "time", "settled"),
        circles: ArrayLike | None = None,
        width: int | None = None,
        fixtures: Sequence[str | int] = (),
        events: Iterable[EventType] = EVENT_TYPES,
        **columns: ArrayLike,
    ) -> Observations:
        """Runs variants of this world to rest, on all threads, and observes where each ended.

        Each takes its row of `columns` for the circles `ids`, and of `controls`:
        `try_variants(cue, v=velocities, spin=spins)`. The rest is as for a `Batch`.
        """
        batch = Batch(
            self, 0, observe=observe, circles=circles, width=width, fixtures=fixtures, events=events
        )
        return batch._try(max_steps, controls, ids, columns)

    def info(self) -> Info:
        with self._lock:
            info = self._info()
            corners = (info.view_min.x, info.view_min.y), (info.view_max.x, info.view_max.y)
            return read(
                Info,
                info,
                title=text(info.title),
                view=corners if info.has_view else None,
                warning=text(info.warning) if info.warning else None,
            )

    def section(self, key: str) -> Any:
        """The scene's `rules` or `art`, as `json` would read it, or None."""
        with self._lock:
            return read_node(lib.carom_scene_section(self._scene, key.encode()))

    @property
    def threads(self) -> int:
        """0: every core. It never changes a result."""
        return int(self._struct("runtime", lib.carom_world_get_runtime).threads)

    @threads.setter
    def threads(self, threads: int) -> None:
        getter, setter = lib.carom_world_get_runtime, lib.carom_world_set_runtime
        self._change("runtime", getter, setter, {"threads": threads})

    def counts(self) -> dict[str, dict[str, int]]:
        """The hits, enters and exits of the fixtures with each name."""
        first, count = ffi.new("carom_count **"), ffi.new("int64_t *")
        with self._lock:
            self._call_scene(lib.carom_scene_counts, first, count)
            return {
                text(row.name): {"hits": row.hits, "enters": row.enters, "exits": row.exits}
                for row in (first[0][i] for i in range(count[0]))
            }

    def presses(self) -> list[tuple[float, int, float]]:
        """The scene's presses that are still to come, as (time, control, value)."""
        count = ffi.new("int64_t *")
        with self._lock:
            first = lib.carom_scene_presses(self._scene, count)
            return [(first[i].time, first[i].control, first[i].value) for i in range(count[0])]

    def set_presses(
        self, presses: Iterable[tuple[float, str | int, float]] | str | os.PathLike[str]
    ) -> None:
        """Replaces them, also from a file as `--inputs` takes it."""
        if isinstance(presses, str | os.PathLike):
            self._call_scene(lib.carom_scene_read_inputs, os.fsencode(presses))
            return
        rows = [
            (real("time", time), real("value", value), self.number("control", control))
            for time, control, value in presses
        ]
        self._call_scene(lib.carom_scene_set_presses, ffi.new("carom_press[]", rows), len(rows))

    def add_fixture(self, fixture: Mapping[str, Any]) -> int:
        """Takes an entry of a scene's `fixtures`, and returns its id."""
        data, number = to_json(fixture), ffi.new("carom_id *")
        self._call_scene(lib.carom_scene_add_fixture, data, len(data), number)
        return int(number[0])

    def save(self) -> bytes:
        """A snapshot, from which `World(snapshot)` or `carom run` goes on."""
        size = ffi.new("size_t *")
        with self._lock:
            self._call_scene(lib.carom_scene_save, ffi.NULL, 0, size)
            snapshot = ffi.new("char[]", size[0])
            self._call_scene(lib.carom_scene_save, snapshot, size[0], size)
        return bytes(ffi.buffer(snapshot, size[0]))

    def restore(self, snapshot: bytes) -> None:
        """Goes back to a snapshot."""
        data = ffi.from_buffer(snapshot)
        self._call_scene(lib.carom_scene_restore, data, len(data))

    def copy(self) -> "World":
        scene = ffi.new("carom_scene **")
        self._call_scene(lib.carom_scene_clone, scene)
        return World._wrap(scene[0])

    def picture(self, path: str | os.PathLike[str], *, width: int = 0, height: int = 0) -> None:
        """Writes a PNG or SVG, by the path's ending. A size left at 0 suits the scene."""
        picture_format = lib.carom_picture_format(os.fsencode(path))
        if picture_format == NONE:
            raise ArgumentError(f"{os.fspath(path)}: a picture's name must end in .png or .svg")
        pathlib.Path(path).write_bytes(self._render(picture_format, width, height))

    def _repr_png_(self) -> bytes | None:
        if not _pictures.has_png():
            return None
        return self._render(lib.CAROM_PICTURE_PNG, 0, 0, longest=NOTEBOOK_WIDTH)

    def _repr_svg_(self) -> str | None:
        """Only where PNG cannot be had, since the SVG of a large world would stall a notebook."""
        if _pictures.has_png():
            return None
        return self._render(lib.CAROM_PICTURE_SVG, 0, 0, longest=NOTEBOOK_WIDTH).decode()

    def __repr__(self) -> str:
        return f"<carom.World of {len(self)} circles at time {self.time:g}>"

    def __getstate__(self) -> tuple[bytes, int, str | None]:
        runtime = self._struct("runtime", lib.carom_world_get_runtime)
        return self.save(), runtime.threads, word("index", runtime.index)

    def __setstate__(self, state: tuple[bytes, int, Index]) -> None:
        World.__init__(self, state[0], threads=state[1], index=state[2])

    @staticmethod
    def _wrap(scene: Any) -> "World":
        world = World.__new__(World)
        world._own(scene)
        return world

    def _own(self, scene: Any) -> None:
        self._scene = ffi.gc(scene, lib.carom_scene_destroy)
        self._world = lib.carom_scene_world(scene)
        self._lock = threading.RLock()

    def _call_scene(self, function: Any, *arguments: Any) -> None:
        with self._lock:
            if status := function(self._scene, *arguments):
                check(status, lib.carom_scene_error(self._scene))

    def _info(self) -> Any:
        info = make("scene_info")
        self._call_scene(lib.carom_scene_get_info, info)
        return info

    def _render(self, picture_format: int, width: int, height: int, longest: int = 0) -> bytes:
        with self._lock:
            view = _pictures.view_of(self._info(), width, height)
            view.longest = longest or view.longest
            return _pictures.render(self._world, view, picture_format)
