"""Arrays as grids of exactly their elements."""

import math
from numbers import Number
from typing import Any

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _native


def grid_of(name: str, given: ArrayLike) -> tuple[_native.Array, tuple[int, ...]]:
    """The grid, and the shape of its array."""
    if not isinstance(name, str) or not name:
        raise TypeError(f"a grid's name is a string that is not empty, not {name!r}")
    if numpy.ma.is_masked(given):
        raise ValueError(f"the grid `{name}` has masked elements; give them a value with `.filled(...)`")
    try:
        array = numpy.asarray(given)
    except ValueError as error:
        raise ValueError(f"the rows of the grid `{name}` differ in length") from error
    if array.ndim not in (2, 3):
        hint = "; split each line of text with `list(line)`" if array.dtype.kind == "U" else ""
        raise ValueError(
            f"the grid `{name}` has the shape {array.shape}, "
            f"but a grid is (rows, columns) or (layers, rows, columns){hint}"
        )
    if not 0 < array.size <= _native.MAX_CELLS:
        raise ValueError(f"the grid `{name}` has {array.size} cells, but a grid has from 1 to {_native.MAX_CELLS}")
    size = (*array.shape[-2:], array.shape[0] if array.ndim == 3 else 1)
    flat = numpy.require(array, array.dtype.newbyteorder("="), ["C", "A"]).reshape(-1)
    if flat.dtype.kind in "iu" or flat.dtype in (numpy.float32, numpy.float64):
        return _native.Array.of_numbers(size, flat), array.shape
    return _native.Array.of_symbols(size, *_coded(name, flat)), array.shape


def _coded(name: str, flat: NDArray[Any]) -> tuple[NDArray[Any], list[tuple[str, float]]]:
    """Each element as an index into a list of symbols, each of which comes with its number."""
    if flat.dtype.kind == "b":
        return (flat.view(numpy.uint8) != 0).view(numpy.uint8), [("False", 0), ("True", 1)]
    if flat.dtype.char in "US" and flat.dtype.itemsize == numpy.dtype((flat.dtype.char, 1)).itemsize:
        points = flat.view(f"u{flat.dtype.itemsize}")
        if points.max() < 128:
            return points, [_with_number(chr(point).strip("\0")) for point in range(128)]
    codes: dict[str, int] = {}
    cells = (codes.setdefault(_symbol(name, element), len(codes)) for element in flat)
    return numpy.fromiter(cells, numpy.uint32, flat.size), [_with_number(symbol) for symbol in codes]


def _symbol(name: str, element: object) -> str:
    match element:
        case float() | numpy.floating():
            return numpy.format_float_positional(element + 0, trim="-")
        case bytes():
            return element.decode()
        case complex() | numpy.complexfloating() | numpy.timedelta64():
            pass
        case str() | Number() | numpy.bool_():
            return str(element)
    raise TypeError(f"the grid `{name}` holds {element!r}, but a cell is a number, a string or a truth value")


def _with_number(symbol: str) -> tuple[str, float]:
    try:
        return symbol, float(symbol)
    except ValueError:
        return symbol, {"False": 0, "True": 1}.get(symbol, math.nan)
