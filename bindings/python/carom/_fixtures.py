"""Fixtures, their motions and their zones.

Fields are those of carom/fixtures.h, which describes each. Angles are in radians.
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from . import _native
from ._errors import ArgumentError, NotFoundError
from ._handle import Handle
from ._native import Vec, ffi, lib, make
from ._rules import Floor
from ._structs import read, real, vec


@dataclass(frozen=True)
class Fixture:
    """A definition, unmoved. `from_` is the field `from`."""

    shape: Literal["disc", "segment", "chain", "arc", "ellipse", "curve"]
    at: Vec
    from_: Vec
    to: Vec
    r: float
    r_to: float
    angle_from: float
    angle_to: float
    points: tuple[Vec, ...]
    closed: bool
    material: int | None
    color: int | None
    enabled: bool
    sensor: Literal["none", "touch", "center"]
    one_way: Vec
    only: tuple[int, ...] | None
    user: int
    radii: Vec
    rotation: float
    surface_speed: float
    breaks_after: int
    then: Literal["none", "remove", "become", "portal"]
    become: int | None
    shift: Vec
    turn: float


@dataclass(frozen=True)
class FixtureState:
    """A fixture is turned by `angle` about `pivot`, then moved by `offset`."""

    enabled: bool
    pivot: Vec
    offset: Vec
    angle: float
    velocity: Vec
    spin: float
    hits: int
    enters: int
    exits: int
    hits_left: int | None


@dataclass(frozen=True)
class Motion:
    type: Literal["none", "steady", "paddle", "flipper", "oscillating", "hinge"]
    velocity: Vec
    pivot: Vec
    spin: float
    start: float
    until: float
    control: int | None
    reverse_control: int | None
    travel_min: float
    travel_max: float
    return_speed: float
    swing: float
    inertia: float
    torque: float
    return_torque: float
    amplitude: Vec
    period: float
    spring: float
    damping: float


@dataclass(frozen=True)
class Zone:
    """What replaces the world's settings in a sensor. None leaves the world's."""

    gravity: Vec | None
    drag: float | None
    wind: Vec | None
    floor: Floor


class Fixtures(Handle):
    __slots__ = ()

    def fixtures(self, name: str | None = None) -> list[int]:
        """The ids of all fixtures, or of those with one name."""
        if name is None:
            return self._ids(lib.carom_world_next_fixture)
        self.number("fixture", name)
        named = self._numbers("fixture", name)
        return [each for each in named if self._ask(lib.carom_world_next_fixture, each) == each]

    def fixture(self, fixture: str | int) -> Fixture:
        with self._lock:
            struct = self._struct("fixture", lib.carom_world_get_fixture, self._one(fixture))
            points = (struct.points[i] for i in range(struct.point_count))
            only = tuple(struct.only[0 : struct.only_count]) if struct.only else None
            return read(Fixture, struct, points=tuple((p.x, p.y) for p in points), only=only)

    def set_fixture(self, fixture: str | int, **changes: Any) -> None:
        """Changes fields of its definition, and puts it back where that says."""
        with self._lock:
            number = self._one(fixture)
            struct = self._struct("fixture", lib.carom_world_get_fixture, number)
            if "points" in changes:
                points = _native.points("points", changes.pop("points"))
                points = _native.column("points", points, np.float64, points.shape)
                struct.points, struct.point_count = _native.pointer(points), len(points)
            if "only" in changes:
                kinds = changes.pop("only")
                listed = [kinds] if isinstance(kinds, str | int) else [] if kinds is None else kinds
                only = ffi.new("int32_t[]", [self.number("kind", kind) for kind in listed])
                struct.only, struct.only_count = ffi.NULL if kinds is None else only, len(only)
            self._call(lib.carom_world_set_fixture, number, self._fill(struct, changes))

    def remove_fixture(self, fixture: str | int) -> None:
        """Removes a fixture, or all those with one name."""
        for number in self._all(fixture):
            self._call(lib.carom_world_remove_fixture, number)

    def enable(self, fixture: str | int, enabled: bool = True) -> None:
        """Switches a fixture, or all those with one name, on or off."""
        for number in self._all(fixture):
            self._call(lib.carom_world_enable_fixture, number, bool(enabled))

    def fixture_state(self, fixture: str | int) -> FixtureState:
        getter = lib.carom_world_get_fixture_state
        return read(FixtureState, self._struct("fixture_state", getter, self._one(fixture)))

    def place(self, fixture: str | int, offset: Vec, angle: float = 0) -> None:
        """Puts a fixture this far from where it was defined, at once, striking nothing."""
        pose = *vec("offset", offset), real("angle", angle)
        self._call(lib.carom_world_place_fixture, self._one(fixture), *pose)

    def sweep(self, fixture: str | int, offset: Vec, angle: float = 0) -> None:
        """As `place`, but over the next step, striking what is in its way: a mallet."""
        pose = *vec("offset", offset), real("angle", angle)
        self._call(lib.carom_world_sweep_fixture, self._one(fixture), *pose)

    def motion(self, fixture: str | int) -> Motion:
        getter = lib.carom_world_get_fixture_motion
        return read(Motion, self._struct("motion", getter, self._one(fixture)))

    def set_motion(self, fixture: str | int, type: str | None = None, **changes: Any) -> None:
        """Changes fields of its motion, from where it is now. Another `type` starts afresh from
        the defaults, and the type "none" stops it."""
        with self._lock:
            number = self._one(fixture)
            present = self.motion(number).type
            if type is None and present == "none":
                raise ArgumentError("the fixture has no motion yet, so give a type")
            if type in (None, present):
                struct = self._struct("motion", lib.carom_world_get_fixture_motion, number)
            else:
                struct = self._fill(make("motion"), {"type": type})
            self._call(lib.carom_world_set_fixture_motion, number, self._fill(struct, changes))

    def zone(self, fixture: str | int) -> Zone:
        getter = lib.carom_world_get_fixture_zone
        return read(Zone, self._struct("zone", getter, self._one(fixture)))

    def set_zone(self, fixture: str | int, **changes: Any) -> None:
        """Changes fields of a sensor's zone."""
        getter, setter = lib.carom_world_get_fixture_zone, lib.carom_world_set_fixture_zone
        self._change("zone", getter, setter, changes, self._one(fixture))

    def remove_zone(self, fixture: str | int) -> None:
        self._call(lib.carom_world_set_fixture_zone, self._one(fixture), ffi.NULL)

    def _all(self, fixture: str | int) -> list[int]:
        if not isinstance(fixture, str):
            return [self.number("fixture", fixture)]
        if ids := self.fixtures(fixture):
            return ids
        raise NotFoundError(f"every fixture named {fixture!r} has been removed")

    def _one(self, fixture: str | int) -> int:
        first, *others = self._all(fixture)
        if others:
            raise ArgumentError(
                f"{len(others) + 1} fixtures share that name: pass one of fixtures({fixture!r})"
            )
        return first
