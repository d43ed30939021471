"""One solution of a query."""

from __future__ import annotations

import json
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._cells import Cell, Question, cell_of

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


class Placement(NamedTuple):
    """One copy of a piece on the board. If it has `colors`, there is one for each of its cells."""

    piece: str
    cells: list[Cell]
    colors: list[str | None]
    given: bool


class Move(NamedTuple):
    """Some pieces, as indices into `placements`, slide together. Without a `distance` they leave the rest."""

    pieces: list[int]
    direction: str
    distance: int | None


class Face(NamedTuple):
    """Where a square of a net lands: on which cube of the solid, facing which way, with its north edge at `top`."""

    cell: Cell
    label: str
    cube: Cell
    side: str
    top: str


class Edge(NamedTuple):
    """One edge of a square, as the net lies flat."""

    cell: Cell
    edge: str


class Solution:
    """A solution that a verifier has checked. It has the attributes of its `kind`, and prints as a drawing."""

    __module__ = "puzzlespec"

    def __init__(self, native: _native.Solution, question: Question) -> None:
        self._native, self._question = native, question

    @cached_property
    def record(self) -> dict[str, Any]:
        """The solution as `--format json` writes it, with cells that count from 1."""
        record: dict[str, Any] = json.loads(self._native.record())
        return record

    @property
    def kind(self) -> str:
        """`tiling`, `folding`, `net`, `view` or `spread`; or `partial_tiling` for an answer's `partial`."""
        return next(iter(self.record))

    @property
    def query(self) -> str:
        """The query that it answers, such as `list distinct`."""
        return self._question.query

    @property
    def parameters(self) -> dict[str, int | Decimal | str]:
        """The value of each `for` parameter in its run."""
        return dict(self._question.parameters)

    @property
    def placements(self) -> list[Placement]:
        """Of a tiling: each copy of a piece that is used."""
        return [
            Placement(one["piece"], self._question.cells(one["cells"]), one.get("colors", []), one.get("given", False))
            for one in self._fields("placements", "tiling", "partial_tiling")["placements"]
        ]

    @property
    def level(self) -> int | None:
        """Of a separable tiling: the fewest moves up to and including the first that separates."""
        return self._fields("level", "tiling").get("level")

    @property
    def moves(self) -> list[Move] | None:
        """Of a separable tiling: the moves that take it apart."""
        moves = self._fields("moves", "tiling").get("moves")
        return moves and [Move([at - 1 for at in one["pieces"]], one["direction"], one["distance"]) for one in moves]

    @property
    def faces(self) -> list[Face]:
        """Of a folding: where each square of the net lands."""
        return [
            Face(self._question.cell(one["cell"]), one["label"], cell_of(one["cube"], 3), one["side"], one["top"])
            for one in self._fields("faces", "folding")["faces"]
        ]

    @property
    def seams(self) -> list[tuple[Edge, Edge]]:
        """Of a folding: the pairs of edges to glue."""

        def edge(one: dict[str, Any]) -> Edge:
            return Edge(self._question.cell(one["cell"]), one["edge"])

        return [(edge(one), edge(other)) for one, other in self._fields("seams", "folding")["seams"]]

    @property
    def rows(self) -> list[str]:
        """Of a net: its picture, in which `#` is a square and `.` a gap."""
        return list(self._fields("rows", "net")["rows"])

    @property
    def sides(self) -> dict[str, str]:
        """Of a view: the label on its `top`, `bottom`, `front`, `back`, `left` and `right`."""
        return dict(self._fields("sides", "view"))

    @property
    def chosen(self) -> list[Cell]:
        """Of a spread: the cells that become sources."""
        return self._question.cells(self._fields("chosen", "spread")["chosen"])

    @property
    def walls(self) -> list[Cell]:
        """Of a spread: the cells that become walls."""
        return self._question.cells(self._fields("walls", "spread")["walls"])

    @property
    def path(self) -> list[Cell]:
        """Of a spread: the route from a source to a target, if the query gives one."""
        return self._question.cells(self._fields("path", "spread").get("path", []))

    @cached_property
    def sources(self) -> list[Cell]:
        """Of a spread: every source, fixed or chosen, in reading order."""
        self._fields("sources", "spread")
        return self._question.cells(self._native.sources())

    @cached_property
    def ticks(self) -> NDArray[numpy.float64]:
        """Of a spread: when each cell is reached, in an array like the grid. A wall or a cell out of reach has `inf`."""
        ticks = self._empty("ticks", "float64")
        self._native.write_ticks(ticks)
        return ticks

    @cached_property
    def nearest(self) -> NDArray[numpy.int32]:
        """Of a spread: for each cell, the index in `sources` of one that reaches it first, or -1 if none does."""
        nearest = self._empty("nearest", "int32")
        self._native.write_nearest(nearest)
        return nearest

    @cached_property
    def _text(self) -> str:
        return self._native.text().strip("\n")

    def _empty(self, attribute: str, dtype: str) -> NDArray[Any]:
        # Imported this late, so that the command starts without it.
        import numpy

        self._fields(attribute, "spread")
        return numpy.empty(self._question.shape, dtype)

    def _fields(self, attribute: str, *kinds: str) -> dict[str, Any]:
        if self.kind not in kinds:
            raise AttributeError(f"only a {kinds[0]} has `{attribute}`, and this is a {self.kind}")
        fields: dict[str, Any] = self.record[self.kind]
        return fields

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Solution of `{self.query}`: a {self.kind}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and (self._question, self.record) == (other._question, other.record)

    def __hash__(self) -> int:
        return hash(json.dumps(self.record))

    def __getstate__(self) -> dict[str, Any]:
        arrays = ["sources", "ticks", "nearest"] if self.kind == "spread" else []
        return {name: getattr(self, name) for name in ["_question", "_text", "record", *arrays]}
