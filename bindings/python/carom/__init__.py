"""An exact, fast engine for circles that bounce and merge."""

from ._batch import Batch, BatchWorld, Observations
from ._errors import ArgumentError, Error, FileError, FormatError, LimitError, NotFoundError
from ._fixtures import Fixture, FixtureState, Motion, Zone
from ._native import lib, text
from ._pairs import clusters, pairs
from ._records import Circle, Circles, Found, Info, Path, Stats, Waypoint
from ._rules import Attractor, Floor, Kind, Material, Settings, Touch
from ._world import World, bundled_scenes

__version__ = text(lib.carom_version())

__all__ = [
    "ArgumentError",
    "Attractor",
    "Batch",
    "BatchWorld",
    "Circle",
    "Circles",
    "Error",
    "FileError",
    "Fixture",
    "FixtureState",
    "Floor",
    "FormatError",
    "Found",
    "Info",
    "Kind",
    "LimitError",
    "Material",
    "Motion",
    "NotFoundError",
    "Observations",
    "Path",
    "Settings",
    "Stats",
    "Touch",
    "Waypoint",
    "World",
    "Zone",
    "bundled_scenes",
    "clusters",
    "pairs",
]
