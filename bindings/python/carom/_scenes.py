"""Hands a scene, in any of its forms, to the C library's reader."""

import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._native import NONE, check, ffi, lib, make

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
    return ffi.gc(scene[0], lib.carom_scene_destroy)
