"""From the cells and numbers of records to Python's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

Cell: TypeAlias = tuple[int, ...]
"""An index into an array like the grid: `(row, column)` or `(layer, row, column)`, each from 0."""

_NUMBER = re.compile(r"(0|[1-9][0-9]*)(\.[0-9]+)?")


def cell_of(written: Sequence[int], axes: int) -> Cell:
    """The index for a record's row, column and layer, which count from 1."""
    row, column, layer = written
    return (layer - 1, row - 1, column - 1) if axes == 3 else (row - 1, column - 1)


def number_of(digits: str) -> int | Decimal:
    """The exact number. `int` alone refuses a text of several thousand digits."""
    return Decimal(digits) if "." in digits else int(Decimal(digits))


def parameter_of(text: str) -> int | Decimal | str:
    """A parameter's value: a number if it is written as one."""
    return number_of(text) if _NUMBER.fullmatch(text) else text


@dataclass(frozen=True)
class Question:
    """What an answer and its solutions share."""

    query: str
    parameters: dict[str, int | Decimal | str]
    shape: tuple[int, ...]

    def cell(self, written: Sequence[int]) -> Cell:
        return cell_of(written, len(self.shape))

    def cells(self, written: Sequence[Sequence[int]]) -> list[Cell]:
        return [cell_of(one, len(self.shape)) for one in written]
