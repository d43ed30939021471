from collections.abc import Sequence
from os import PathLike
from typing import Any, Self, TypeAlias, final

from numpy.typing import NDArray

_Size: TypeAlias = Sequence[int]
_Diagnostic: TypeAlias = tuple[str, str, str]

__all__ = [
    "MAX_CELLS",
    "VERSION",
    "Answer",
    "Array",
    "Job",
    "Query",
    "Solution",
    "Spec",
    "check",
    "command",
    "draw",
    "merge",
    "rows",
]

VERSION: str
MAX_CELLS: int

@final
class Array:
    @staticmethod
    def of_numbers(size: _Size, numbers: NDArray[Any]) -> Array: ...
    @staticmethod
    def of_symbols(size: _Size, codes: NDArray[Any], symbols: Sequence[tuple[str, float]]) -> Array: ...

@final
class Spec:
    def start(
        self, timeout: float | None, threads: int | None, memory: int | None, shard: tuple[int, int] | None
    ) -> Job: ...

@final
class Job:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Query | Solution | Answer: ...
    def close(self) -> None: ...

@final
class Query:
    text: str
    parameters: list[tuple[str, str]]
    size: list[int] | None

@final
class Solution:
    def record(self) -> str: ...
    def text(self) -> str: ...
    def sources(self) -> list[list[int]]: ...
    def write_ticks(self, buffer: NDArray[Any]) -> None: ...
    def write_nearest(self, buffer: NDArray[Any]) -> None: ...

@final
class Answer:
    def record(self) -> str: ...
    def is_label(self) -> bool: ...
    def failures(self) -> list[_Diagnostic]: ...

def check(
    given: str | PathLike[str],
    grids: Sequence[tuple[str, Array]],
    puzzle: str | None,
    parameters: Sequence[tuple[str, str]],
) -> tuple[Spec | None, list[_Diagnostic]]: ...
def draw(answers: Sequence[tuple[Answer, Sequence[Solution]]]) -> str: ...
def merge(answers: Sequence[str]) -> list[str]: ...
def rows(
    parameters: Sequence[str], answers: Sequence[tuple[str, str]]
) -> tuple[list[str], list[list[str | tuple[str] | bool | None]]]: ...
def command(words: Sequence[str]) -> int: ...
