"""A language for grid puzzles: fold nets, tile boards and place sources, with proven answers.

>>> import puzzlespec
>>> (answer,) = puzzlespec.run("tile { grid 2 x 10; pieces any domino; count }")
>>> answer.value
89
"""

from . import _native
from ._answers import Answer, Answers, Reason, Stopped, merge
from ._cells import Cell
from ._errors import SpecError, SpecWarning
from ._run import run, solutions
from ._solution import Edge, Face, Move, Placement, Solution

__version__: str = _native.VERSION

__all__ = [
    "Answer",
    "Answers",
    "Cell",
    "Edge",
    "Face",
    "Move",
    "Placement",
    "Reason",
    "Solution",
    "SpecError",
    "SpecWarning",
    "Stopped",
    "merge",
    "run",
    "solutions",
]
