"""The hard tile workloads, from the specs in `specs/hard/`: ordinary puzzles on which a plain search stalls.

The peers are the general solvers of `baseline_tile.py`. They are handed the placements, which puzzlespec lists for them
outside their time. Where none is known to finish, the row stands beside our own time for bedlam.
"""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from harness import Bench, Row, Workload

FOLDER = Path(__file__).resolve().parent
PEER_SECONDS = 20
MODULES = {"CaDiCaL": "pysat", "Kissat": "pysat", "CP-SAT": "ortools", "intervals": "ortools", "HiGHS": "scipy"}
CLAUSES = ("CaDiCaL", "Kissat", "CP-SAT")


@dataclass(frozen=True)
class Puzzle:
    name: str
    peers: tuple[str, ...] = ()

    @property
    def spec(self) -> Path:
        return FOLDER / "specs" / "hard" / f"{self.name}.puzzle"


PUZZLES = [
    Puzzle("y-25", CLAUSES),
    Puzzle("y-30", CLAUSES),
    Puzzle("t-40", CLAUSES),
    Puzzle("y-hexomino-23x24", CLAUSES),
    Puzzle("one-sided-hexominoes"),
    Puzzle("heptominoes-7x107"),
    Puzzle("pentacube-spire"),
    Puzzle("obeirne"),
    Puzzle("squares-17", ("intervals",)),
    Puzzle("squares-12-no", ("intervals",)),
    Puzzle("partridge-8", ("intervals",)),
    Puzzle("partridge-9"),
    Puzzle("bricks-7x7x7-no", ("HiGHS",)),
    Puzzle("domino-neck-no", ("HiGHS",)),
    Puzzle("pack-x-15-no", ("HiGHS",)),
    Puzzle("count-domino-30"),
]


def against_peers(puzzle: Puzzle, bench: Bench) -> Iterator[Row]:
    ours = bench.run_spec(puzzle.spec)
    expected = ours.answers()[0]["value"] + "\n"
    peers = [peer for peer in puzzle.peers if bench.can_import(MODULES[peer])]
    problem = bench.write("problem.json", json.dumps(peer_input(puzzle, bench) if peers else None))
    has_rival = False
    for peer in peers:
        command = [sys.executable, str(FOLDER / "baseline_tile.py"), peer, str(problem)]
        theirs = bench.run(command, lambda run: run.output == expected, timeout=PEER_SECONDS)
        has_rival |= not theirs.timed_out
        yield Row(puzzle.name, ours, "CP-SAT with intervals" if peer == "intervals" else peer, theirs)
    if not has_rival:
        yield Row(puzzle.name, ours, "our bedlam", bench.run_spec(FOLDER / "specs" / "bedlam.puzzle"))


def peer_input(puzzle: Puzzle, bench: Bench) -> object:
    """Reads the spec's `pieces` and `allow gaps` itself, since an exact cover cannot hold numbers of copies."""
    text = puzzle.spec.read_text(encoding="utf-8")
    items = [item.split() for item in re.findall(r"pieces ([^;\n]+)", text)[0].split(",")]
    copies = {item[-1]: item[0] if len(item) > 1 else "1" for item in items}
    if "intervals" in puzzle.peers:
        squares = re.findall(r"piece (\w+) (\d+) x (\d+)", text)
        return {
            "sides": list(map(int, re.findall(r"grid (\d+) x (\d+)", text)[0])),
            "pieces": [{"least": int(copies[name]), "sides": list(map(int, sides))} for name, *sides in squares],
        }
    [(name, number)] = copies.items()
    endless = bench.write("endless.puzzle", text.replace(f"pieces {number} {name}", f"pieces any {name}"))
    command = [str(bench.binary), "convert", "--to", "dlx", str(endless)]
    lines = replace(bench, repeat=1).run(command, lambda run: run.status == 0).output.splitlines()
    header, *options = (line.split() for line in lines if not line.startswith("| "))
    cells = {cell: index for index, cell in enumerate(header)}
    # An option of one cell is a gap.
    placements = [[cells[cell] for cell in option] for option in options if len(option) > 1]
    least, most = (0, None) if number == "any" else (int(number), int(number))
    return {
        "required": [] if "allow gaps" in text else list(cells.values()),
        "pieces": [{"least": least, "most": most, "placements": placements}],
    }


WORKLOADS: dict[str, Workload] = {puzzle.name: partial(against_peers, puzzle) for puzzle in PUZZLES}
