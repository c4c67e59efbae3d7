"""Hands a scene, in any of its forms, to the C library's reader."""

import json
import math
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._native import NONE, check, ffi, lib, make, text

Source = str | os.PathLike[str] | Mapping[str, Any] | bytes


def plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return dict(value) if isinstance(value, Mapping) else os.fspath(value)


def to_json(value: Any) -> bytes:
    return json.dumps(value, default=plain, allow_nan=False).encode()


def open_scene(source: Source, overrides: Mapping[str, Any], seed: int | None, runtime: Any) -> Any:
    assignments = [
        ffi.new("char[]", path.encode() + b"=" + to_json(value))
        for path, value in overrides.items()
    ]
    listed = ffi.new("char *[]", assignments)
    options = make(
        "scene_options",
        overrides=listed,
        override_count=len(assignments),
        seed=NONE if seed is None else seed,
        runtime=runtime,
    )
    scene, message = ffi.new("carom_scene **"), ffi.new("carom_message *")
    if isinstance(source, str | os.PathLike):
        status = lib.carom_scene_open(scene, os.fsencode(source), options, message)
    else:
        data = source if isinstance(source, bytes) else to_json(source)
        status = lib.carom_scene_load(scene, ffi.from_buffer(data), len(data), options, message)
    check(status, message.text)
    return scene[0]


def read_node(node: Any) -> Any:
    """A part of a scene, as `json` would read it."""
    kind = lib.carom_node_type(node)
    children = [lib.carom_node_at(node, i) for i in range(lib.carom_node_count(node))]
    if kind == lib.CAROM_NODE_ARRAY:
        return [read_node(child) for child in children]
    if kind == lib.CAROM_NODE_OBJECT:
        return {text(lib.carom_node_key(child)): read_node(child) for child in children}
    if kind == lib.CAROM_NODE_STRING:
        string = ffi.new("char **")
        check(lib.carom_node_string(node, string, ffi.NULL))
        return text(string[0])
    if kind == lib.CAROM_NODE_BOOLEAN:
        flag = ffi.new("int32_t *")
        check(lib.carom_node_boolean(node, flag, ffi.NULL))
        return bool(flag[0])
    if kind == lib.CAROM_NODE_NUMBER:
        number = ffi.new("double *")
        check(lib.carom_node_number(node, -math.inf, math.inf, number, ffi.NULL))
        return int(number[0]) if number[0].is_integer() else number[0]
    return None
