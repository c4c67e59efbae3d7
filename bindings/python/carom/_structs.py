"""Between the C API's structs and Python's values: words for constants, and None for nothing."""

import dataclasses
import functools
import math
import numbers
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np

from ._errors import ArgumentError
from ._native import NONE, Named, column, constant, ffi, lib, make

Record = TypeVar("Record")
Numbering = Callable[[Named, str | int], int]

# By a field's name: the family of its constants, or what sort of thing it names.
FAMILIES = {
    "stepping": "stepping",
    "solid": "solid",
    "on_touch": "touch",
    "action": "touch",
    "otherwise": "touch",
    "merge_order": "order",
    "sides": "bound",
    "shape": "shape",
    "sensor": "sensor",
    "then": "then",
    "type": "motion",
}
NAMES: dict[str, Named] = {
    "material": "material",
    "bounds_material": "material",
    "kind": "kind",
    "into": "kind",
    "become": "kind",
    "control": "control",
    "reverse_control": "control",
}


@functools.cache
def word(family: str, number: int) -> str | None:
    """The inverse of `constant`."""
    prefix = f"CAROM_{family.upper()}_"
    names = (name for name in dir(lib) if name.startswith(prefix) and getattr(lib, name) == number)
    return next((name.removeprefix(prefix).lower() for name in names), None)


def read_value(name: str, value: Any, annotation: Any) -> Any:
    if isinstance(value, float):
        return None if math.isnan(value) else value
    if isinstance(value, int):
        if name in FAMILIES:
            return word(FAMILIES[name], value)
        return bool(value) if annotation is bool else None if value == NONE else value
    if dataclasses.is_dataclass(annotation):
        assert isinstance(annotation, type)
        return read(annotation, value)
    if ffi.typeof(value).kind == "array":
        return tuple(read_value(name, each, None) for each in value)
    return None if math.isnan(value.x) else (value.x, value.y)


def read(record: type[Record], struct: Any, **given: Any) -> Record:
    """A dataclass from the struct's fields of the same names, but for those that are given."""
    for field in dataclasses.fields(record):
        if field.name not in given:
            name = field.name.removesuffix("_")
            given[field.name] = read_value(name, getattr(struct, name), field.type)
    return record(**given)


def real(name: str, value: Any) -> float:
    if isinstance(value, numbers.Real):
        return float(value)
    raise ArgumentError(f"{name} must be a number, not {value!r}")


def vec(name: str, value: Any) -> tuple[float, float]:
    if not isinstance(value, tuple | list | np.ndarray) or len(value) != 2:
        raise ArgumentError(f"{name} must be (x, y), not {value!r}")
    return real(name, value[0]), real(name, value[1])


def native_integer(name: str, value: Any, ctype: Any, number: Numbering) -> int:
    if name in FAMILIES:
        return constant(FAMILIES[name], value)
    if name in NAMES:
        value = number(NAMES[name], value)
    dtype = f"{'u' if ctype.cname.startswith('u') else 'i'}{ffi.sizeof(ctype)}"
    return int(value if isinstance(value, bool | np.bool_) else column(name, value, dtype, ()))


def native_value(name: str, value: Any, ctype: Any, number: Numbering) -> Any:
    if ctype.kind == "struct":
        return vec(name, value)
    if ctype.kind == "array":
        if isinstance(value, str):
            value = [value] * ctype.length
        if not isinstance(value, tuple | list) or len(value) != ctype.length:
            raise ArgumentError(f"{name} must be a word, or {ctype.length} of them")
        return [native_value(name, each, ctype.item, number) for each in value]
    if ctype.cname == "double":
        return real(name, value)
    return native_integer(name, value, ctype, number)


def as_mapping(name: str, value: Any) -> Mapping[str, Any]:
    if dataclasses.is_dataclass(value):
        value = vars(value)
    if not isinstance(value, Mapping):
        raise ArgumentError(f"{name} must be a mapping, not {value!r}")
    return value


def write_fields(struct: Any, defaults: Any, changes: Mapping[str, Any], number: Numbering) -> None:
    types = {
        name: field.type
        for name, field in ffi.typeof(struct).fields
        if name not in ("size", "reserved") and field.type.kind != "pointer"
    }
    for key, value in changes.items():
        name = key.removesuffix("_")
        if name not in types:
            raise ArgumentError(f"{key!r} is not one of {', '.join(types)}")
        ctype = types[name]
        if value is None:
            default = getattr(defaults, name)
            setattr(struct, name, list(default) if ctype.kind == "array" else default)
        elif ctype.kind == "struct" and ctype is not ffi.typeof("carom_vec"):
            inner = as_mapping(name, value)
            write_fields(getattr(struct, name), getattr(defaults, name), inner, number)
        else:
            setattr(struct, name, native_value(name, value, ctype, number))


def write(struct: Any, changes: Mapping[str, Any], number: Numbering) -> Any:
    """Changes a struct that `make` gave, and returns it. None stands for a field's default."""
    defaults = make(ffi.typeof(struct).item.cname.removeprefix("struct ").removeprefix("carom_"))
    write_fields(struct[0], defaults[0], changes, number)
    return struct
