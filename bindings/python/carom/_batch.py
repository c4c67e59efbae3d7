"""Many copies of one world, stepped together on all threads."""

import math
import threading
from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _records
from ._circles import COLUMNS, CircleCalls, arrays_of
from ._errors import ArgumentError
from ._fixtures import Fixtures
from ._native import DTYPES, check, column, copy_array, ffi, lib, make, pointer, whole
from ._queries import Queries
from ._records import Events, EventType, Floats
from ._rules import Rules

if TYPE_CHECKING:
    from ._world import World

Ints = NDArray[np.int64]
Arrays = dict[str, NDArray[Any]]

OUTPUTS = {
    name: DTYPES[field.type.item.cname]
    for name, field in ffi.typeof("carom_observations").fields
    if field.type.kind == "pointer" and name not in ("circles", "columns", "fixtures")
}
NO_EVENTS = _records.read_events(None, None, 0, world=np.empty(0, np.int64))


class Observations(SimpleNamespace):
    """The arrays that were asked for, each with a row for every world, and the events.

    A column of `Circles` has a second axis for the circles, and a `fixture_` array one for the
    fixtures. What is not there reads as NaN, or 0, and has the id -1. Events have one more field,
    `world`, and are in that order.
    """

    id: Ints
    at: Floats
    v: Floats
    r: Floats
    fixture_offset: Floats
    fixture_angle: Floats
    fixture_hits: Ints
    fixture_enters: Ints
    time: Floats
    steps: Ints
    count: Ints
    hits: Ints
    merges: Ints
    lost: Ints
    settled: NDArray[np.int32]
    hash: NDArray[np.uint64]
    events: Events


class BatchWorld(Rules, Fixtures, CircleCalls, Queries):
    """One world of a batch, to read and change in place. Only the batch steps it."""

    __slots__ = ("_batch", "_index")

    def __init__(self, batch: "Batch", index: int) -> None:
        self._batch, self._index = batch, index
        self._lock, self._scene = batch._lock, batch._origin._scene
        self._world = lib.carom_batch_world(batch._batch, index)

    def copy(self) -> "World":
        """As a world of its own, to step, save or draw."""
        scene = ffi.new("carom_scene **")
        with self._lock:
            check(lib.carom_scene_from_batch(scene, self._batch._batch, self._index))
        return self._batch._origin._wrap(scene[0])


class Batch:
    """`count` copies of a world as it is now, each of which gives the bits that it would alone.

    `observe` names the arrays of `Observations` that each call returns. They cover the ids
    `circles` (by default, the world's present ones) or else each world's first `width` circles, and
    the `fixtures`, by name or id. Only the types of `events` are kept.
    """

    def __init__(
        self,
        world: "World",
        count: int,
        *,
        observe: Iterable[str] = ("at", "v"),
        circles: ArrayLike | None = None,
        width: int | None = None,
        fixtures: Sequence[str | int] = (),
        events: Iterable[EventType] = (),
    ) -> None:
        self._observed = (observe,) if isinstance(observe, str) else tuple(observe)
        for name in self._observed:
            if name not in COLUMNS and name not in OUTPUTS:
                raise ArgumentError(f"{name!r} is not one of {', '.join([*COLUMNS, *OUTPUTS])}")
        if circles is not None and width is not None:
            raise ArgumentError("give circles or width, but not both")
        self._origin = origin = world.copy()
        self._lock: threading.RLock = origin._lock
        ids = origin.circles().id if circles is None else circles
        self._circles = None if width is not None else column("circles", ids, "i8", (np.size(ids),))
        self._width = whole("width", width) if self._circles is None else len(self._circles)
        if self._width < 0:
            raise ArgumentError("width must not be negative")
        named = [fixtures] if isinstance(fixtures, str) else fixtures
        self._fixtures = np.array([each for name in named for each in origin._all(name)], np.int64)
        origin._call(lib.carom_world_record, _records.bits("event", events))
        made = ffi.new("carom_batch **")
        origin._call_scene(lib.carom_scene_batch, whole("count", count), made)
        self._batch = ffi.gc(made[0], lib.carom_batch_destroy)

    def __len__(self) -> int:
        return int(lib.carom_batch_count(self._batch))

    def __getitem__(self, index: int) -> BatchWorld:
        return BatchWorld(self, range(len(self))[index])

    def __repr__(self) -> str:
        return f"<carom.Batch of {len(self)} worlds>"

    def step(
        self,
        controls: ArrayLike | None = None,
        *,
        steps: int = 1,
        ids: ArrayLike | None = None,
        **columns: ArrayLike,
    ) -> Observations:
        """In every world: acts, takes `steps` steps, and observes.

        `controls` has a row for each world, and a column for each control, by its number. `columns`
        change the circles `ids` as `World.update` does, with one more axis in front for the worlds.
        """
        actions, _kept = self._actions(len(self), controls, ids, columns)
        arrays = self._empty(len(self))
        seen, _columns = self._observations(arrays)
        with self._lock:
            self._check(lib.carom_batch_step(self._batch, actions, whole("steps", steps), seen))
            return Observations(**arrays, events=self._events(len(self)))

    def observe(self) -> Observations:
        return self.step(steps=0)

    def reset(
        self,
        mask: ArrayLike | None = None,
        *,
        out: Observations | None = None,
        controls: ArrayLike | None = None,
        ids: ArrayLike | None = None,
        **columns: ArrayLike,
    ) -> Observations:
        """Takes the worlds where `mask` is true (by default, all) back to the start, acts on them
        as `step` does, and observes. With `out`, it only renews their rows in that."""
        count = len(self)
        chosen = np.ones(count, bool) if mask is None else np.ascontiguousarray(mask)
        if chosen.dtype != bool or chosen.shape != (count,):
            raise ArgumentError(f"mask must hold {count} booleans")
        actions, _kept = self._actions(count, controls, ids, columns)
        seen, _columns = self._observations({} if out is None else self._arrays_in(out))
        with self._lock:
            self._check(lib.carom_batch_reset(self._batch, pointer(chosen), actions, seen))
            return self.observe() if out is None else out

    def _try(
        self,
        max_steps: int,
        controls: ArrayLike | None,
        ids: ArrayLike | None,
        columns: dict[str, ArrayLike],
    ) -> Observations:
        rows = (0, *np.shape(0 if ids is None else ids))
        counts = [
            np.shape(values)[0]
            for name, values in columns.items()
            if name in COLUMNS and np.ndim(values) == len(_records.column_form(name, rows)[1])
        ]
        count = max([*counts, *np.shape(0 if controls is None else controls)[:1]], default=1)
        actions, _kept = self._actions(count, controls, ids, columns)
        arrays = self._empty(count)
        seen, _columns = self._observations(arrays)
        limit = whole("max_steps", max_steps)
        self._check(lib.carom_batch_try(self._batch, count, actions, limit, seen), "variant")
        return Observations(**arrays, events=self._events(count))

    def _check(self, status: int, noun: str = "world") -> None:
        if status:
            index = lib.carom_batch_error_index(self._batch)
            check(status, lib.carom_batch_error(self._batch), index, noun)

    def _actions(
        self,
        count: int,
        controls: ArrayLike | None,
        ids: ArrayLike | None,
        columns: dict[str, ArrayLike],
    ) -> tuple[Any, list[Any]]:
        """The struct, and all that it points to."""
        actions, kept = make("actions"), []
        if controls is not None:
            shape = (count, *np.shape(controls)[1:2])
            kept.append(values := column("controls", controls, "f8", shape))
            actions.controls, actions.control_count = pointer(values), math.prod(shape[1:])
        if columns:
            if ids is None or np.ndim(ids) > 1:
                raise ArgumentError("ids must name the circle, or list the circles, to change")
            circles = column("ids", ids, "i8", (np.size(ids),))
            arrays = arrays_of(self._origin, columns, (count, *np.shape(ids)))
            actions.circles, actions.circle_count = pointer(circles), len(circles)
            actions.columns = native = _records.native_columns(arrays)
            kept += [circles, *arrays.values(), native]
        return actions, kept

    def _form(self, name: str, count: int) -> tuple[str, tuple[int, ...]]:
        if name in COLUMNS:
            return _records.column_form(name, (count, self._width))
        each = (len(self._fixtures),) if name.startswith("fixture_") else ()
        return OUTPUTS[name], (count, *each, *((2,) if name == "fixture_offset" else ()))

    def _empty(self, count: int) -> Arrays:
        forms = ((name, *self._form(name, count)) for name in self._observed)
        return {name: np.empty(shape, dtype) for name, dtype, shape in forms}

    def _arrays_in(self, observations: Observations) -> Arrays:
        arrays: dict[str, Any] = {name: vars(observations).get(name) for name in self._observed}
        for name, array in arrays.items():
            fits = isinstance(array, np.ndarray) and array.flags.carray
            if not fits or (array.dtype, array.shape) != self._form(name, len(self)):
                raise ArgumentError(f"out.{name} is not as this batch returned it")
        return arrays

    def _observations(self, arrays: Arrays) -> tuple[Any, Any]:
        """The struct, and the columns that it points to."""
        columns = _records.native_columns({n: a for n, a in arrays.items() if n in COLUMNS})
        seen = make(
            "observations",
            circles=ffi.NULL if self._circles is None else pointer(self._circles),
            circle_count=self._width if arrays.keys() & COLUMNS else 0,
            columns=columns,
            fixtures=pointer(self._fixtures),
            fixture_count=len(self._fixtures),
            **{name: pointer(array) for name, array in arrays.items() if name in OUTPUTS},
        )
        return seen, columns

    def _events(self, worlds: int) -> Events:
        count, starts = ffi.new("int64_t *"), ffi.new("int64_t **")
        first = lib.carom_batch_events(self._batch, count, starts)
        if not count[0]:
            return NO_EVENTS.copy()
        velocities = lib.carom_batch_event_velocities(self._batch)
        each = np.diff(copy_array(starts[0], worlds + 1, np.int64))
        world = np.repeat(np.arange(len(each)), each)
        return _records.read_events(first, velocities, count[0], world=world)
