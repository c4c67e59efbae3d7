"""What a world hands back. Each is a copy, which later steps leave alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from ._native import DTYPES, Vec, constant, copy_array, ffi, make, pointer, record_dtype

Floats = NDArray[np.float64]
Events = NDArray[np.void]
EventType = Literal["hit", "merge", "enter", "exit", "lost", "contact", "release"]

EVENT_TYPES: tuple[EventType, ...] = get_args(EventType)
# The types are the bits from the lowest up.
EVENT_BITS = np.array([constant("event", name) for name in EVENT_TYPES])
EVENT_WORDS = np.array(EVENT_TYPES)
WAYPOINT = record_dtype("carom_waypoint")
NATIVE_EVENT = record_dtype("carom_event")
PAIRED_COLUMNS = ("at", "v", "roll", "thrust", "image")


@dataclass(frozen=True, eq=False)
class Circles:
    """A row for each circle, in order of id. A vector has two columns."""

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
    user: NDArray[np.uint64]
    angle: Floats
    roll: Floats
    thrust: Floats
    growth: Floats
    image: NDArray[np.int32]


@dataclass(frozen=True)
class Circle:
    """One row of `Circles`."""

    at: Vec
    v: Vec
    r: float
    mass: float
    spin: float
    gravity_scale: float
    color: int
    material: int
    kind: int
    asleep: bool
    user: int
    angle: float
    roll: Vec
    thrust: Vec
    growth: float
    image: tuple[int, int]


@dataclass(frozen=True)
class Found:
    """Exactly one of `circle`, `fixture` and `side` is not None.

    `distance` is the gap of an overlap (0 or less), or the way that a cast travelled.
    """

    circle: int | None
    fixture: int | None
    side: int | None
    at: Vec
    normal: Vec
    distance: float


@dataclass(frozen=True)
class Waypoint:
    time: float
    at: Vec
    v: Vec


@dataclass(frozen=True)
class Info:
    """What a scene says of itself. `steps` is the length of a run."""

    title: str
    steps: int
    seed: int
    y_down: bool
    view: tuple[Vec, Vec] | None
    pending_circles: int
    pending_presses: int
    warning: str | None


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
    momentum: Vec
    volume: float
    largest_r: float
    largest: int
    settled: bool
    side_events: tuple[int, int, int, int]
    virial: float
    translational: float


def bits(family: str, words: Iterable[str]) -> int:
    """The set of C constants for some words, or for one."""
    return sum({constant(family, word) for word in ([words] if isinstance(words, str) else words)})


def copy_vectors(first: Any, count: int) -> Floats:
    return copy_array(first, 2 * count, np.float64).reshape(-1, 2)


def joined(records: NDArray[np.void], **fields: NDArray[Any]) -> NDArray[np.void]:
    """A structured array, with these fields replaced or added."""
    fields = {**{name: records[name] for name in records.dtype.names or ()}, **fields}
    whole = np.empty(len(records), [(name, a.dtype, a.shape[1:]) for name, a in fields.items()])
    for name, values in fields.items():
        whole[name] = values
    return whole


def named_events(native: NDArray[np.void], v: Floats, **more: NDArray[Any]) -> Events:
    words = EVENT_WORDS[np.searchsorted(EVENT_BITS, native["type"])]
    return joined(native, type=words, v=v, **more)


def read_events(first: Any, velocities: Any, count: int, **more: NDArray[Any]) -> Events:
    native = copy_array(first, count, NATIVE_EVENT)
    return named_events(native, copy_vectors(velocities, count), **more)


NO_EVENTS = read_events(None, None, 0)


def read_path(native: Any) -> Path:
    points = copy_array(native.points, native.point_count, WAYPOINT)
    events = read_events(native.events, native.event_velocities, native.event_count)
    return Path(points["time"], points["at"], points["v"], events, bool(native.reached))


COLUMN_TYPES = {
    name: DTYPES[field.type.item.cname]
    for name, field in ffi.typeof("carom_columns").fields
    if field.type.kind == "pointer"
}


def column_form(name: str, rows: tuple[int, ...]) -> tuple[str, tuple[int, ...]]:
    """The dtype and shape of one of carom_columns' arrays."""
    return COLUMN_TYPES[name], (*rows, 2) if name in PAIRED_COLUMNS else rows


def empty_column(name: str, rows: tuple[int, ...]) -> NDArray[Any]:
    dtype, shape = column_form(name, rows)
    return np.empty(shape, dtype)


def native_columns(arrays: dict[str, NDArray[Any]]) -> Any:
    return make("columns", **{name: pointer(array) for name, array in arrays.items()})
