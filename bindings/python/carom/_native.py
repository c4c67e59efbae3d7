"""The C library, and the passing of values to and from it."""

import operator
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import ArgumentError, Error, FileError, FormatError, LimitError, NotFoundError
from ._ffi import ffi as ffi

lib = ffi.dlopen(str(Path(__file__).with_name("libcarom_python.so")))

NONE = -1
Vec = tuple[float, float]
Named = Literal["fixture", "material", "kind", "control"]
Index = Literal["auto", "grid", "quadtree", "brute"]

EXCEPTIONS: dict[int, type[Exception]] = {
    lib.CAROM_ERROR_ARGUMENT: ArgumentError,
    lib.CAROM_ERROR_NOT_FOUND: NotFoundError,
    lib.CAROM_ERROR_MEMORY: MemoryError,
    lib.CAROM_ERROR_LIMIT: LimitError,
    lib.CAROM_ERROR_FORMAT: FormatError,
    lib.CAROM_ERROR_IO: FileError,
}
DTYPES = {"double": "f8", "int32_t": "i4", "int64_t": "i8", "uint64_t": "u8", "carom_vec": "(2,)f8"}


def text(pointer: Any) -> str:
    return str(ffi.string(pointer), errors="replace")


def check(status: int, reason: Any = None, element: int = NONE, noun: str = "element") -> None:
    if status != lib.CAROM_OK:
        place = "" if element == NONE else f"{noun} {element}: "
        raise EXCEPTIONS.get(status, Error)(place + text(reason or lib.carom_status_text(status)))


def make(name: str, **fields: Any) -> Any:
    """One of the C API's structs, with its defaults for the fields not given."""
    struct = ffi.new(f"carom_{name} *")
    getattr(lib, f"carom_{name}_init")(struct, ffi.sizeof(f"carom_{name}"))
    for field, value in fields.items():
        setattr(struct, field, value)
    return struct


def constant(family: str, word: str) -> int:
    """The C constant for a word, as CAROM_INDEX_GRID for ("index", "grid")."""
    prefix = f"CAROM_{family.upper()}_"
    if not isinstance(word, str) or not hasattr(lib, prefix + word.upper()):
        words = [name.removeprefix(prefix).lower() for name in dir(lib) if name.startswith(prefix)]
        raise ArgumentError(f"{family} must be one of {', '.join(words)}, not {word!r}")
    return int(getattr(lib, prefix + word.upper()))


def whole(name: str, value: Any, bits: int = 53) -> int:
    if isinstance(value, int | np.integer) and abs(int(value)) < 2**bits:
        return int(value)
    raise ArgumentError(f"{name} must be a whole number under 2**{bits}, not {value!r}")


def runtime(threads: int, index: Index) -> Any:
    return make("runtime", threads=operator.index(threads), index=constant("index", index))


def points(name: str, values: ArrayLike) -> NDArray[Any]:
    """An array of shape (n, 2), from that or from one point."""
    array = np.asanyarray(values)
    if array.shape in ((0,), (2,)):
        return array.reshape(-1, 2)
    if array.ndim != 2 or array.shape[1] != 2:
        raise ArgumentError(f"{name} must have the shape (n, 2), not {array.shape}")
    return array


def column(name: str, values: ArrayLike, dtype: Any, shape: tuple[int, ...]) -> NDArray[Any]:
    """A contiguous array, spread to this shape. It refuses what a cast would change."""
    given = np.asarray(values)
    has_gaps = isinstance(values, np.ma.MaskedArray) and values.mask.any()
    if has_gaps or given.dtype.kind not in "iuf":
        raise ArgumentError(f"{name} must hold only real numbers")
    array = given.astype(dtype, copy=False)
    if array.dtype.kind != "f" and not np.array_equal(array, given):
        raise ArgumentError(f"{name} must hold whole numbers that fit {array.dtype}")
    if array.shape not in [shape[axis:] for axis in range(len(shape) + 1)]:
        raise ArgumentError(f"{name} must have the shape {shape} or {shape[1:]}, not {array.shape}")
    if array.shape == shape and array.flags.c_contiguous and array.flags.aligned:
        return array
    return np.require(np.broadcast_to(array, shape), requirements=["C", "A"])


def pointer(array: NDArray[Any]) -> Any:
    """Valid only while the caller keeps the array."""
    return ffi.cast("void *", array.ctypes.data)


def record_dtype(struct: str) -> np.dtype[Any]:
    fields = [field for field in ffi.typeof(struct).fields if field[0] != "reserved"]
    return np.dtype(
        {
            "names": [name for name, _ in fields],
            "formats": [DTYPES[field.type.cname.removeprefix("struct ")] for _, field in fields],
            "offsets": [field.offset for _, field in fields],
            "itemsize": ffi.sizeof(struct),
        }
    )


def copy_array(first: Any, count: int, dtype: Any) -> NDArray[Any]:
    if count == 0:
        return np.empty(0, dtype)
    return np.frombuffer(ffi.buffer(first, count * np.dtype(dtype).itemsize), dtype).copy()
