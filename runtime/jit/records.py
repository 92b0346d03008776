"""Mutable state for compiled code, defined once as a class of annotations.

    class Ball(Record):
        pos: complex
        trail: Annotated[Array[complex], 8]

mypy reads the class; Numba gets the structured dtype derived from it. A record travels between
kernels as a bare pointer. Python hands records to compiled code inside an `Array`, which owns the
memory and crosses the boundary much faster than a lone record does.
"""

import functools
from collections.abc import Iterator
from typing import Annotated, Any, Protocol, cast, get_args, get_origin, overload

import numpy as np

Byte = Annotated[int, "8 bits, unsigned"]
Single = Annotated[float, "32 bits"]

SCALAR_DTYPES: dict[object, type] = {
    bool: np.bool_,
    int: np.int64,
    float: np.float64,
    complex: np.complex128,
    Byte: np.uint8,
    Single: np.float32,
}


class Array[T](Protocol):
    """A one-dimensional NumPy array, as far as compiled code uses it."""

    @overload
    def __getitem__(self, index: int, /) -> T: ...
    @overload
    def __getitem__(self, index: slice, /) -> Array[T]: ...
    @overload
    def __setitem__(self, index: int, value: T, /) -> None: ...
    @overload
    def __setitem__(self, index: slice, value: tuple[T, ...], /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...


class Record:
    """Base of the record definitions. A field starts at its class value, or else at zero."""

    def __init_subclass__(cls) -> None:
        # Interpreted, such a field would silently give NumPy's attribute instead.
        if clashes := [name for name in cls.__annotations__ if hasattr(np.record, name)]:
            raise TypeError(f"{cls.__name__}: NumPy records already have {clashes}")


@functools.cache
def dtype_of(kind: Any, scalar: type = np.record) -> np.dtype[Any]:  # noqa: ANN401
    """The dtype of a record class, a scalar type or `Annotated[Array[kind], length]`."""
    if kind in SCALAR_DTYPES:
        return np.dtype(SCALAR_DTYPES[kind])
    if get_origin(kind) is Annotated:
        array, length = get_args(kind)
        return np.dtype((dtype_of(get_args(array)[0], scalar), (length,)))
    names = list(kind.__annotations__)
    formats = [dtype_of(field, scalar) for field in kind.__annotations__.values()]
    if scalar is np.void:
        return np.dtype(list(zip(names, formats)), align=True)
    # NumPy does not align nested `np.record`s, so borrow the layout of the plain structure.
    plain: Any = dtype_of(kind, np.void)
    offsets = [plain.fields[name][1] for name in names]
    layout: Any = {"names": names, "formats": formats, "offsets": offsets}
    return np.dtype((np.record, np.dtype(layout | {"itemsize": plain.itemsize})))


def new_array[T](kind: type[T], length: int = 1) -> Array[T]:
    """`length` fresh records; `new_array(kind)[0]` is a view that keeps its array alive."""
    fresh = _fresh_bytes(cast(Any, kind))
    return cast(Array[T], np.tile(fresh, length).view(dtype_of(cast(Any, kind))))


@functools.cache
def _fresh_bytes(kind: Any) -> np.ndarray[Any, Any]:  # noqa: ANN401
    array = np.zeros(1, dtype_of(kind))
    _fill_defaults(array, kind)
    return array.view(np.uint8)


def _fill_defaults(array: np.ndarray[Any, Any], kind: Any) -> None:  # noqa: ANN401
    if kind in SCALAR_DTYPES:
        return
    if get_origin(kind) is Annotated:
        return _fill_defaults(array, get_args(get_args(kind)[0])[0])
    for name, field in kind.__annotations__.items():
        if hasattr(kind, name):
            array[name] = getattr(kind, name)
        else:
            _fill_defaults(array[name], field)
