"""What every part of a world's interface stands on: its C objects, its lock and its names."""

import threading
from collections.abc import Iterator, Mapping
from typing import Any

from . import _structs
from ._errors import NotFoundError
from ._native import NONE, Named, check, constant, ffi, lib, make, text, whole


class Handle:
    # So that setting a misspelt attribute, which could have no effect, is an error.
    __slots__ = ("__weakref__", "_lock", "_scene", "_world")

    # Every C call releases the GIL, and a C world serves one thread at a time.
    _lock: threading.RLock
    _scene: Any
    _world: Any

    def number(self, what: Named, name: str | int) -> int:
        """The number by which events and arrays know a name: the lowest, if several share it."""
        if not isinstance(name, str):
            return whole(what, name, 53 if what == "fixture" else 31)
        for number in self._numbers(what, name):
            return number
        raise NotFoundError(f"the scene has no {what} named {name!r}")

    def name(self, what: Named, number: int) -> str | None:
        with self._lock:
            name = lib.carom_scene_name(self._scene, constant("named", what), number)
            return text(name) if name else None

    def _numbers(self, what: Named, name: str) -> Iterator[int]:
        family, number = constant("named", what), NONE
        while True:
            with self._lock:
                number = lib.carom_scene_find(self._scene, family, name.encode(), number + 1)
            if number == NONE:
                return
            yield number

    def _call(self, function: Any, *arguments: Any) -> None:
        with self._lock:
            if status := function(self._world, *arguments):
                element = lib.carom_world_error_index(self._world)
                check(status, lib.carom_world_error(self._world), element)

    def _ask(self, function: Any, *arguments: Any) -> Any:
        """For a function that cannot fail, and returns its answer."""
        with self._lock:
            return function(self._world, *arguments)

    def _result(self, ctype: str, function: Any, *arguments: Any) -> Any:
        """For a function that writes one value through its last argument."""
        result = ffi.new(f"{ctype} *")
        self._call(function, *arguments, result)
        return result[0]

    def _struct(self, name: str, getter: Any, *arguments: Any) -> Any:
        struct = make(name)
        self._call(getter, *arguments, struct)
        return struct

    def _fill(self, struct: Any, changes: Mapping[str, Any]) -> Any:
        return _structs.write(struct, changes, self.number)

    def _change(
        self, name: str, getter: Any, setter: Any, changes: Mapping[str, Any], *arguments: Any
    ) -> None:
        with self._lock:
            struct = self._fill(self._struct(name, getter, *arguments), changes)
            self._call(setter, *arguments, struct)

    def _ids(self, next_id: Any) -> list[int]:
        ids: list[int] = []
        with self._lock:
            while (found := next_id(self._world, ids[-1] + 1 if ids else 0)) != NONE:
                ids.append(found)
        return ids
