"""An exact, fast engine for circles that bounce and merge."""

from ._errors import ArgumentError, Error, FileError, FormatError, LimitError, NotFoundError
from ._native import lib, text
from ._pairs import clusters, pairs
from ._records import Circles, Path, Stats
from ._world import World, bundled_scenes

__version__ = text(lib.carom_version())

__all__ = [
    "ArgumentError",
    "Circles",
    "Error",
    "FileError",
    "FormatError",
    "LimitError",
    "NotFoundError",
    "Path",
    "Stats",
    "World",
    "bundled_scenes",
    "clusters",
    "pairs",
]
