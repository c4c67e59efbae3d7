"""Questions about a world. None of them changes it."""

import math
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _records
from ._handle import Handle
from ._native import Vec, constant, copy_array, ffi, lib, make, record_dtype, whole
from ._records import Found, Stats, Waypoint
from ._rules import Order
from ._structs import read, real, vec

Findable = Literal["circles", "fixtures", "sensors", "walls"]
CONTACT = record_dtype("carom_contact")
MERGE = record_dtype("carom_merge")


class Queries(Handle):
    __slots__ = ()

    @property
    def settled(self) -> bool:
        """Whether every circle has come to rest."""
        return bool(self._ask(lib.carom_world_settled))

    def stats(self) -> Stats:
        struct = self._struct("stats", lib.carom_world_get_stats)
        return read(Stats, struct, largest=struct.largest)

    def hash(self) -> str:
        """Of the whole state, as `carom run` prints it."""
        return f"{self._result('uint64_t', lib.carom_world_hash):016x}"

    def overlap(
        self,
        at: Vec,
        r: float = 0,
        *,
        find: Iterable[Findable] | None = None,
        ignore: int | None = None,
        kind: str | int | None = None,
    ) -> list[Found]:
        """All that a point lies in, or that a circle of radius `r` touches.

        `find` lists what counts: all but sensors, by default. It leaves out the circle `ignore`,
        and all that circles of `kind` pass through.
        """
        where = *vec("at", at), real("r", r), self._filter(find, ignore, kind)
        with self._lock:
            first, count = self._array("carom_found", lib.carom_world_query_overlap, *where)
            return [read(Found, first[i]) for i in range(count)]

    def cast(
        self,
        start: Vec,
        way: Vec,
        r: float = 0,
        *,
        find: Iterable[Findable] | None = None,
        ignore: int | None = None,
        kind: str | int | None = None,
    ) -> Found | None:
        """The first thing that a point, or a circle of radius `r`, meets in moving by `way`."""
        path = *vec("start", start), real("r", r), *vec("way", way)
        chosen = self._filter(find, ignore, kind)
        with self._lock:
            found = self._result("carom_found *", lib.carom_world_cast_circle, *path, chosen)
            return read(Found, found) if found else None

    def contacts(self) -> NDArray[np.void]:
        """The resting contacts, as a structured array.

        `force` is along the normal, and `total_force` on `circle` includes friction.
        """
        with self._lock:
            contacts = copy_array(
                *self._array("carom_contact", lib.carom_world_query_contacts), CONTACT
            )
            forces = self._array("carom_vec", lib.carom_world_query_contact_forces)
            return _records.joined(contacts, total_force=_records.copy_vectors(*forces))

    def plan_merges(self, order: Order = "largest") -> NDArray[np.void]:
        """The merges that an order would make among the circles as they lie."""
        with self._lock:
            plan = self._array("carom_merge", lib.carom_world_plan_merges, constant("order", order))
            return copy_array(*plan, MERGE)

    def reach_line(self, circle: int, through: Vec, direction: Vec) -> Waypoint | None:
        """When and where a circle in free flight reaches a line; None if it never does."""
        line = *vec("through", through), *vec("direction", direction)
        arrival = ffi.new("carom_waypoint *")
        self._call(lib.carom_world_reach_line, whole("circle", circle), *line, arrival)
        return None if math.isinf(arrival.time) else read(Waypoint, arrival)

    def _array(self, ctype: str, function: Any, *arguments: Any) -> tuple[Any, int]:
        first, count = ffi.new(f"{ctype} **"), ffi.new("int64_t *")
        self._call(function, *arguments, first, count)
        return first[0], count[0]

    def _filter(
        self, find: Iterable[Findable] | None, ignore: int | None, kind: str | int | None
    ) -> Any:
        wanted = None if find is None else _records.bits("find", find)
        return self._fill(make("filter"), {"find": wanted, "ignore": ignore, "kind": kind})
