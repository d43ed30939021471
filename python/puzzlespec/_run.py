"""Running a spec."""

from __future__ import annotations

import os
import warnings
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, TypeAlias

from . import _native
from ._answers import Answer, Answers, Stopped
from ._cells import Question, parameter_of
from ._errors import SpecError, SpecWarning
from ._solution import Solution

if TYPE_CHECKING:
    from decimal import Decimal

    from numpy.typing import ArrayLike

    Values: TypeAlias = str | float | Decimal | Iterable[str | float | Decimal]


def run(
    spec: str | os.PathLike[str],
    *,
    grids: Mapping[str, ArrayLike] | None = None,
    puzzle: str | None = None,
    parameters: Mapping[str, Values] | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    shard: tuple[int, int] | None = None,
) -> Answers:
    """Answers every query of a spec. Other threads run meanwhile, and Ctrl-C stops it.

    Args:
        spec: The text of a spec, which reads no file, or the `Path` of one.
        grids: Arrays under the names that the spec calls them, as in `grid floor` or `cost slope`.
        puzzle: The name of the only puzzle to run.
        parameters: Other values for `for` parameters: one, several, or a text such as `"1..5, 8"`.
        timeout: The seconds that each query may take.
        threads: How many to solve on; by default, one for each core.
        memory: The MiB that a query's tables may take; by default, 2048.
        shard: `(i, n)` does only part i of n, counted from 1, for `merge` to add up.

    Raises:
        SpecError: The spec has a mistake.
    """
    job, shapes = _start(spec, grids, puzzle, parameters, timeout, threads, memory, shard)
    answers: list[Answer] = []
    found: list[Solution] = []
    with closing(job):
        for item in job:
            if isinstance(item, _native.Query):
                question, found = _question(item, shapes), []
            elif isinstance(item, _native.Solution):
                found.append(Solution(item, question))
            else:
                answers.append(_answer(item, question, found))
    return Answers(answers)


def solutions(
    spec: str | os.PathLike[str],
    *,
    grids: Mapping[str, ArrayLike] | None = None,
    puzzle: str | None = None,
    parameters: Mapping[str, Values] | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    shard: tuple[int, int] | None = None,
) -> Generator[Solution, None, None]:
    """Gives the solutions of a spec's queries as they are found, and keeps none. The arguments are those of `run`.

    The solver waits for a slow reader, and stops when the generator is closed or dropped.

    Raises:
        SpecError: The spec has a mistake.
        Stopped: While iterating: a query was stopped, so what it gave may not be all or the best.
    """
    job, shapes = _start(spec, grids, puzzle, parameters, timeout, threads, memory, shard)

    def each() -> Generator[Solution, None, None]:
        with closing(job):
            for item in job:
                if isinstance(item, _native.Query):
                    question = _question(item, shapes)
                elif isinstance(item, _native.Solution):
                    if (solution := Solution(item, question)).kind != "partial_tiling":
                        yield solution
                elif (answer := _answer(item, question, [])).stopped_by:
                    raise Stopped(answer)

    return each()


def _start(
    spec: str | os.PathLike[str],
    grids: Mapping[str, ArrayLike] | None,
    puzzle: str | None,
    parameters: Mapping[str, Values] | None,
    timeout: float | None,
    threads: int | None,
    memory: int | None,
    shard: tuple[int, int] | None,
) -> tuple[_native.Job, set[tuple[int, ...]]]:
    """The job, and the shapes of its arrays."""
    if not isinstance(spec, str | os.PathLike):
        raise TypeError(f"a spec is a text or a Path, not {type(spec).__name__}")
    for name, limit in (("timeout", timeout), ("threads", threads), ("memory", memory)):
        if limit is not None and not limit > 0:
            raise ValueError(f"`{name}` must be more than 0, not {limit}")
    if shard is not None and not 1 <= shard[0] <= shard[1]:
        raise ValueError(f"there is no part {shard[0]} of {shard[1]}; parts count from 1")
    arrays, shapes = [], set()
    for name, given in ({} if grids is None else grids).items():
        # Imported this late, so that the command starts without numpy.
        from ._grids import grid_of

        array, shape = grid_of(name, given)
        arrays.append((name, array))
        shapes.add(shape)
    settings = [(name, _listed(values)) for name, values in (parameters or {}).items()]
    checked, diagnostics = _native.check(spec, arrays, puzzle, settings)
    if checked is None:
        error = SpecError(diagnostics)
        if isinstance(spec, str) and spec.lower().endswith(("puzzle", ".json", ".ron")) and "{" not in spec:
            error.add_note(f"a string is the spec's own text; for a file, pass pathlib.Path({spec!r})")
        raise error
    if diagnostics:
        warnings.warn(SpecWarning(diagnostics), stacklevel=3)
    return checked.start(timeout, threads, memory, shard and (shard[0], shard[1])), shapes


def _listed(values: Values) -> str:
    return ", ".join(map(str, values)) if isinstance(values, Iterable) and not isinstance(values, str) else str(values)


def _question(query: _native.Query, shapes: set[tuple[int, ...]]) -> Question:
    rows, columns, layers = query.size or (0, 0, 1)
    # An array of one layer keeps its three axes.
    is_flat = layers == 1 and ((rows, columns) in shapes or (1, rows, columns) not in shapes)
    parameters = {name: parameter_of(value) for name, value in query.parameters}
    return Question(query.text, parameters, (rows, columns) if is_flat else (layers, rows, columns))


def _answer(native: _native.Answer, question: Question, found: list[Solution]) -> Answer:
    answer = Answer(native.record(), question, found, is_label=native.is_label(), native=native)
    if answer.met is False:
        warnings.warn(SpecWarning(native.failures()), stacklevel=3)
    return answer
