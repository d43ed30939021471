"""The answers to a spec's queries."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from . import _native
from ._cells import Cell, Question, number_of
from ._solution import Solution


class Reason(NamedTuple):
    """Why there is no solution. `puzzlespec explain CODE` says more."""

    code: str
    message: str
    cells: list[Cell]


class Stopped(Exception):
    """A query was stopped before its value was proved. `at_least` and `at_most` are its bounds, if it has them."""

    __module__ = "puzzlespec"

    def __init__(self, answer: "Answer") -> None:
        super().__init__(answer)
        self.answer = answer
        self.at_least, self.at_most = answer.at_least, answer.at_most

    def __str__(self) -> str:
        return f"`{self.answer.query}` was {self.answer._verdict()}"


class Answer:
    """What one query of one run gave. A notebook shows its picture."""

    __module__ = "puzzlespec"

    record: dict[str, Any]
    """The answer as `--format json` writes it."""
    solutions: list[Solution]
    """Those that the query shows. A stopped query has the ones that it found, or the best so far."""
    partial: Solution | None
    """The most that a stopped `find` of a tile puzzle had laid."""

    def __init__(
        self,
        record: str,
        question: Question,
        found: Sequence[Solution],
        *,
        is_label: bool,
        native: _native.Answer | None = None,
    ) -> None:
        self.record, self.solutions = json.loads(record), list(found)
        self._question, self._is_label = question, is_label
        self._drawable = native and (native, [solution._native for solution in found])
        is_partial = self.stopped_by and found and found[-1].kind == "partial_tiling"
        self.partial = self.solutions.pop() if is_partial else None

    @property
    def value(self) -> int | Decimal | str | bool | None:
        """The proven value: a number or a label; True for `some`, None for `none`. Raises `Stopped` if it has none."""
        text: str | None = self.record["value"]
        if text is None:
            raise Stopped(self)
        if self._owner():
            raise ValueError(f"`{self.query}` is left to part {self._owner()}; `merge` gives the whole answer")
        if self._is_label:
            return text
        return True if text == "some" else None if text == "none" else number_of(text)

    @property
    def stopped_by(self) -> str | None:
        """`timeout` or `memory` if the query was stopped."""
        return self.record.get("stopped_by")

    @property
    def at_least(self) -> int | Decimal | None:
        """A proven lower bound. A number that is proved is its own bound."""
        return self._bound("at_least")

    @property
    def at_most(self) -> int | Decimal | None:
        """A proven upper bound. A number that is proved is its own bound."""
        return self._bound("at_most")

    @property
    def reason(self) -> Reason | None:
        """Why there is no solution, if there is none."""
        reason = self.record["reason"]
        return Reason(reason["code"], reason["message"], self._question.cells(reason["cells"])) if reason else None

    @property
    def met(self) -> bool | None:
        """Whether the query's `expect` held, if it has one that was judged."""
        return self.record.get("met")

    @property
    def rounded(self) -> dict[str, int]:
        """The decimal places of the `costs`, `weights` or `diagonals` that had more digits than the solvers hold."""
        return dict(self.record.get("rounded", {}))

    @property
    def puzzle(self) -> str:
        """The puzzle's name, or its kind and place in the spec."""
        return str(self.record["puzzle"])

    @property
    def query(self) -> str:
        """The query in its standard spelling, such as `count distinct`."""
        return self._question.query

    @property
    def parameters(self) -> dict[str, int | Decimal | str]:
        """The value of each `for` parameter in this run."""
        return dict(self._question.parameters)

    @property
    def seconds(self) -> float:
        """The wall time that the query took."""
        return float(self.record["seconds"])

    @cached_property
    def svg(self) -> str | None:
        """The picture that `--svg` would write. A merged answer has none."""
        return _draw([self])

    def _repr_svg_(self) -> str | None:
        return self.svg

    def _choice(self) -> dict[str, Any] | None:
        """The fields of the last solution, if it is a spread's."""
        return self.solutions[-1].record.get("spread") if self.solutions else None

    def _owner(self) -> int | None:
        """The other part that answers the query, if this one is a part that does not."""
        shard = self.record.get("shard")
        if not shard or shard["adds_up"]:
            return None
        owner: int = shard.get("answered_by", 1)
        return None if owner == shard["part"] else owner

    def _bound(self, side: str) -> int | Decimal | None:
        if self.stopped_by:
            return number_of(self.record[side]) if side in self.record else None
        value = self.value
        return None if isinstance(value, bool | str) else value

    def _verdict(self) -> str:
        if self._owner():
            return "left out"
        if not self.stopped_by:
            return str(self.record["value"])
        sides = [
            f"{side.replace('_', ' ')} {self.record[side]}" for side in ("at_least", "at_most") if side in self.record
        ]
        return ", ".join([f"stopped by {self.stopped_by}", *sides])

    def __repr__(self) -> str:
        run = "".join(f", {name} = {value}" for name, value in self._question.parameters.items())
        part = " in part {part} of {parts}".format(**self.record["shard"]) if "shard" in self.record else ""
        rounded = "".join(f", with {numbers} rounded to {places} places" for numbers, places in self.rounded.items())
        return f"<Answer {self.puzzle}{run}, {self.query}: {self._verdict()}{part}{rounded}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and (self.record, self.solutions) == (other.record, other.solutions)

    def __hash__(self) -> int:
        return hash((self.query, self.record["value"]))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "svg": self.svg, "_drawable": None}


class Answers(tuple[Answer, ...]):
    """A tuple with an answer for each query of each run, in order. A notebook shows their picture."""

    __module__ = "puzzlespec"

    def rows(self) -> list[dict[str, int | float | str | bool | None]]:
        """A row for each answer, with the columns of `--format csv`. A fraction is a float here."""
        parameters = list(dict.fromkeys(name for answer in self for name in answer._question.parameters))
        records = [(json.dumps(answer.record), json.dumps(answer._choice())) for answer in self]
        names, rows = _native.rows(parameters, records)
        return [dict(zip(names, map(_field, row), strict=True)) for row in rows]

    @cached_property
    def svg(self) -> str | None:
        """The picture that `--svg` would write. Merged answers have none."""
        return _draw(self)

    def _repr_svg_(self) -> str | None:
        return self.svg

    def __getstate__(self) -> dict[str, Any]:
        return {"svg": self.svg}


def merge(parts: Iterable[Answers]) -> Answers:
    """The whole answers that the parts of `run(spec, shard=(i, n))` make, in whatever order they come.

    Raises `ValueError` if a part is missing, stopped, given twice or of another spec.
    """
    shares = [answer for part in parts for answer in ([part] if isinstance(part, Answer) else part)]
    records = _native.merge([json.dumps(share.record) for share in shares])
    by_number: dict[int, list[Answer]] = defaultdict(list)
    for share in sorted(shares, key=lambda share: share.record["shard"]["part"]):
        by_number[share.record["shard"]["answer"]].append(share)

    def whole(number: int, record: str) -> Answer:
        shares = by_number[number]
        found = [solution for share in shares for solution in share.solutions]
        return Answer(record, shares[0]._question, found, is_label=any(share._is_label for share in shares))

    return Answers(whole(number, record) for number, record in enumerate(records, 1))


def _draw(answers: Sequence[Answer]) -> str | None:
    drawable = [answer._drawable for answer in answers if answer._drawable]
    return _native.draw(drawable) if answers and len(drawable) == len(answers) else None


def _field(entry: str | tuple[str] | bool | None) -> int | float | str | bool | None:
    if not isinstance(entry, tuple):
        return entry
    number = number_of(entry[0])
    return float(number) if isinstance(number, Decimal) else number
