"""What a world hands back. Each is a copy, which later steps leave alone."""

from dataclasses import dataclass, fields
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._native import DTYPES, constant, copy_array, ffi, make, pointer, record_dtype

Floats = NDArray[np.float64]
Events = NDArray[np.void]
EventType = Literal["hit", "merge", "enter", "exit", "lost"]

EVENT_TYPES: tuple[EventType, ...] = ("hit", "merge", "enter", "exit", "lost")
WAYPOINT = record_dtype("carom_waypoint")
NATIVE_EVENT = record_dtype("carom_event")
EVENT = np.dtype(
    [(name, "U5" if name == "type" else NATIVE_EVENT[name]) for name in NATIVE_EVENT.names or ()]
)


@dataclass(frozen=True, eq=False)
class Circles:
    """A row for each circle, in order of id. `at` and `v` have two columns."""

    id: NDArray[np.int64]
    at: Floats
    v: Floats
    r: Floats
    mass: Floats
    spin: Floats
    gravity_scale: Floats
    color: NDArray[np.int32]
    material: NDArray[np.int32]
    kind: NDArray[np.int32]
    asleep: NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Path:
    """A circle now and after each coming step, and the events that involve it."""

    time: Floats
    at: Floats
    v: Floats
    events: Events
    reached: bool


@dataclass(frozen=True)
class Stats:
    """Counts are since the scene began. `volume` is an area, for discs."""

    steps: int
    time: float
    circles: int
    asleep: int
    contacts: int
    hits: int
    merges: int
    lost: int
    limited_steps: int
    kinetic: float
    potential: float
    momentum: tuple[float, float]
    volume: float
    largest_r: float
    largest: int
    settled: bool


def read_stats(native: Any) -> Stats:
    values = {field.name: getattr(native, field.name) for field in fields(Stats)}
    values.update(momentum=(native.momentum.x, native.momentum.y), settled=bool(native.settled))
    return Stats(**values)


def read_events(first: Any, count: int) -> Events:
    native = copy_array(first, count, NATIVE_EVENT)
    events: Events = native.astype(EVENT)
    for name in EVENT_TYPES if count else ():
        events["type"][native["type"] == constant("event", name)] = name
    return events


def read_path(native: Any) -> Path:
    points = copy_array(native.points, native.point_count, WAYPOINT)
    events = read_events(native.events, native.event_count)
    return Path(points["time"], points["at"], points["v"], events, bool(native.reached))


def column_form(name: str, count: int) -> tuple[str, tuple[int, ...]]:
    """The dtype and shape of one of carom_columns' arrays."""
    item = dict(ffi.typeof("carom_columns").fields)[name].type.item
    return DTYPES[item.cname], (count, 2) if name in ("at", "v") else (count,)


def empty_column(name: str, count: int) -> NDArray[Any]:
    dtype, shape = column_form(name, count)
    return np.empty(shape, dtype)


def native_columns(arrays: dict[str, NDArray[Any]]) -> Any:
    return make("columns", **{name: pointer(array) for name, array in arrays.items()})
