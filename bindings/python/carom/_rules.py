"""Settings, materials, kinds, touch rules, attractors and controls.

Fields are those of carom/world.h, which describes each. Setters take the fields of their getter's
record as keywords, with a name for any number of a material, kind or control.
"""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, overload

from ._handle import Handle
from ._native import Vec, lib, make, whole
from ._structs import read, real

Action = Literal["bounce", "merge", "pass", "sense", "vanish"]
Order = Literal["largest", "gain", "best"]
Bound = Literal["none", "wall", "open", "wrap"]
Value = TypeVar("Value")


@dataclass(frozen=True)
class Floor:
    """The surface of a table seen from above. In a zone, None leaves the world's."""

    g: float | None
    sliding: float | None
    rolling: float | None
    spinning: float | None


@dataclass(frozen=True)
class Settings:
    """`sides` are xmin, xmax, ymin and ymax."""

    stepping: Literal["continuous", "discrete"]
    dt: float
    gravity: Vec
    drag: float
    solid: Literal["sphere", "disc"]
    on_touch: Action
    merge_order: Order
    cascade: bool
    surface_tension: float
    min: Vec
    max: Vec
    sides: tuple[Bound, Bound, Bound, Bound]
    bounds_material: int | None
    sleeping: bool
    floor: Floor
    wind: Vec
    drag_exponent: float
    temperature: float
    seed: int
    contact_events: bool


@dataclass(frozen=True)
class Material:
    restitution: float
    falloff: float
    friction: float
    rolling: float
    damping: float
    kick: float
    kick_above: float


@dataclass(frozen=True)
class Kind:
    """A circle's presets. None, or 0 for `r` and `mass`, presets nothing."""

    color: int | None
    r: float
    mass: float
    material: int | None
    has_gravity_scale: bool
    gravity_scale: float
    thrust: Vec | None
    growth: float | None


@dataclass(frozen=True)
class Touch:
    """What two kinds do when they touch. With no `action`, the settings' `on_touch` counts."""

    action: Action | None
    into: int | None
    otherwise: Action
    min_ratio: float
    depth: float


@dataclass(frozen=True)
class Attractor:
    at: Vec
    strength: float
    softening: float
    range: float


class Setting(Generic[Value]):
    """A setting as an attribute."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, world: None, owner: type) -> "Setting[Value]": ...
    @overload
    def __get__(self, world: "Rules", owner: type) -> Value: ...
    def __get__(self, world: "Rules | None", owner: type) -> Any:
        return self if world is None else getattr(world.settings(), self.name)

    def __set__(self, world: "Rules", value: Value) -> None:
        world.configure(**{self.name: value})


class Rules(Handle):
    __slots__ = ()

    gravity = Setting[Vec]()
    dt = Setting[float]()
    drag = Setting[float]()
    wind = Setting[Vec]()
    temperature = Setting[float]()

    @property
    def time(self) -> float:
        return float(self._ask(lib.carom_world_time))

    @property
    def steps(self) -> int:
        """Those taken so far."""
        return int(self._ask(lib.carom_world_steps))

    def settings(self) -> Settings:
        return read(Settings, self._struct("settings", lib.carom_world_get_settings))

    def configure(self, **changes: Any) -> None:
        """Changes fields of `Settings`, all or none: `configure(dt=0.01, floor={"g": 9.8})`."""
        self._change(
            "settings", lib.carom_world_get_settings, lib.carom_world_set_settings, changes
        )

    def materials(self) -> list[Material]:
        """By number."""
        return [self.material(i) for i in range(self._ask(lib.carom_world_material_count))]

    def material(self, material: str | int) -> Material:
        number = self.number("material", material)
        return read(Material, self._struct("material", lib.carom_world_get_material, number))

    def add_material(self, **fields: Any) -> int:
        struct = self._fill(make("material"), fields)
        return int(self._result("int32_t", lib.carom_world_add_material, struct))

    def set_material(self, material: str | int, **changes: Any) -> None:
        getter, setter = lib.carom_world_get_material, lib.carom_world_set_material
        self._change("material", getter, setter, changes, self.number("material", material))

    def kinds(self) -> list[Kind]:
        """By number."""
        return [self.kind(i) for i in range(self._ask(lib.carom_world_kind_count))]

    def kind(self, kind: str | int) -> Kind:
        return read(Kind, self._struct("kind", lib.carom_world_get_kind, self.number("kind", kind)))

    def add_kind(self, **fields: Any) -> int:
        fields = {"has_gravity_scale": fields.get("gravity_scale") is not None, **fields}
        struct = self._fill(make("kind"), fields)
        return int(self._result("int32_t", lib.carom_world_add_kind, struct))

    def touch(self, a: str | int, b: str | int) -> Touch:
        kinds = self.number("kind", a), self.number("kind", b)
        return read(Touch, self._struct("touch", lib.carom_world_get_touch_rule, *kinds))

    def set_touch(self, a: str | int, b: str | int, action: Action | None, **fields: Any) -> None:
        """Replaces the rule for two kinds. The action None takes it back."""
        kinds = self.number("kind", a), self.number("kind", b)
        struct = self._fill(make("touch"), {"action": action, **fields})
        self._call(lib.carom_world_set_touch_rule, *kinds, struct)

    def attractors(self) -> dict[int, Attractor]:
        """By id."""
        with self._lock:
            return {
                each: read(
                    Attractor, self._struct("attractor", lib.carom_world_get_attractor, each)
                )
                for each in self._ids(lib.carom_world_next_attractor)
            }

    def add_attractor(self, at: Vec, strength: float, **fields: Any) -> int:
        struct = self._fill(make("attractor"), {"at": at, "strength": strength, **fields})
        return int(self._result("carom_id", lib.carom_world_add_attractor, struct))

    def set_attractor(self, attractor: int, **changes: Any) -> None:
        getter, setter = lib.carom_world_get_attractor, lib.carom_world_set_attractor
        self._change("attractor", getter, setter, changes, whole("attractor", attractor))

    def remove_attractor(self, attractor: int) -> None:
        self._call(lib.carom_world_remove_attractor, whole("attractor", attractor))

    def press(self, control: str | int, value: float = 1, *, time: float | None = None) -> None:
        """Sets a paddle's or flipper's control (0 releases it), now or at a coming time."""
        moment = self.time if time is None else real("time", time)
        self._call(lib.carom_world_press, self.number("control", control), value, moment)

    def control(self, control: str | int) -> float:
        """Its present value."""
        number = self.number("control", control)
        return float(self._result("double", lib.carom_world_get_control, number))
