"""The tile workloads: counts of the tilings of small boards, from the specs in `specs/`.

The peer `pentomino` is the command-line program of sugyan/pentomino, and `polycube` is Matt Busche's Polycube. Each
gets the fastest options known for the workload. `xcover` is the package from PyPI.
"""

import statistics
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

from harness import Bench, Row, Run, Workload, WrongAnswer, figure

SPECS = Path(__file__).resolve().parent / "specs"
SHARDS = 16

Cell = tuple[int, ...]


@dataclass(frozen=True)
class Puzzle:
    name: str
    pentomino_board: str = ""
    polycube_options: str = ""
    # Polycube knows no mirror images in space, so it may count each of our orbits twice.
    polycube_factor: int = 1
    # A piece with no placement on an axis of the flat board, so that one quarter of its placements meets each orbit.
    xcover_piece: str = ""

    @property
    def spec(self) -> Path:
        return SPECS / f"{self.name}.puzzle"

    @property
    def count(self) -> int:
        return int(self.spec.read_text(encoding="utf-8").split("expect")[-1].split()[0])


PUZZLES = [
    Puzzle("6x10", pentomino_board="rect6x10", polycube_options="-r -V -b11", xcover_piece="X"),
    Puzzle("8x8-hole", pentomino_board="rect8x8-2x2", polycube_options="-r -V -b11"),
    Puzzle("3x4x5", polycube_options="-r -V -m9 -e6 -b4", polycube_factor=2),
    Puzzle("tetris-cube", polycube_options="-rk -m9 -e6 -b4"),
    Puzzle("bedlam", polycube_options="-r -m11 -e6 -b4"),
    Puzzle("one-sided-5x18"),
    Puzzle("y-15x15"),
]

XCOVER_SCRIPT = """
import sys, xcover
print(sum(1 for _ in xcover.covers([line.split() for line in sys.stdin])))
"""


def against_peers(puzzle: Puzzle, bench: Bench) -> Iterator[Row]:
    ours = bench.run_spec(puzzle.spec)
    peers = {"sugyan/pentomino": run_pentomino, "Polycube": run_polycube, "xcover": run_xcover}
    rows = [Row(puzzle.name, ours, name, theirs) for name, run in peers.items() if (theirs := run(puzzle, bench))]
    yield from rows or [Row(puzzle.name, ours)]


def run_pentomino(puzzle: Puzzle, bench: Bench) -> Run | None:
    if not puzzle.pentomino_board or not (program := bench.find_peer("pentomino")):
        return None
    options = ["--quiet", "--unique", "--solver", "optimized-small", "--board", puzzle.pentomino_board]
    return bench.run([str(program), *options], lambda run: f"Found {puzzle.count} solutions" in run.output)


def run_polycube(puzzle: Puzzle, bench: Bench) -> Run | None:
    if not puzzle.polycube_options or not (program := bench.find_peer("polycube")):
        return None
    definition = bench.write("polycube.txt", polycube_definition(placements(puzzle, bench)))
    last_words = f"\nSOLUTIONS={puzzle.count * puzzle.polycube_factor}\n"
    command = [str(program), "--info", "--quiet", *puzzle.polycube_options.split()]
    return bench.run(command, lambda run: last_words in run.output, stdin=definition)


def polycube_definition(by_piece: dict[str, list[list[Cell]]]) -> str:
    """The puzzle in Polycube's format, with the longest side along x as it prefers."""
    board = {cell for piece in by_piece.values() for placement in piece for cell in placement}
    sides = [max(cell[axis] for cell in board) + 1 for axis in range(3)]
    axes = sorted(range(3), key=lambda axis: -sides[axis])

    def line(name: str, mobility: str, cells: list[Cell]) -> str:
        layout = ", ".join(" ".join(str(cell[axis]) for axis in axes) for cell in cells)
        return f"C:name={name}:type={mobility}:layout={layout}"

    lines = ["D:xDim={}:yDim={}:zDim={}".format(*(sides[axis] for axis in axes))]
    lines += [line(name, "M", piece[0]) for name, piece in by_piece.items()]
    if walls := [cell for cell in product(*map(range, sides)) if cell not in board]:
        lines.append(line("walls", "S", walls))
    return "\n".join([*lines, "~D", ""])


def run_xcover(puzzle: Puzzle, bench: Bench) -> Run | None:
    if not puzzle.xcover_piece or not bench.can_import("xcover"):
        return None
    by_piece = placements(puzzle, bench)
    restricted = by_piece[puzzle.xcover_piece]
    middle = [statistics.mean(cell[axis] for cells in restricted for cell in cells) for axis in range(2)]

    def is_in_first_quarter(cells: list[Cell]) -> bool:
        return all(statistics.mean(cell[axis] for cell in cells) < middle[axis] for axis in range(2))

    by_piece[puzzle.xcover_piece] = list(filter(is_in_first_quarter, restricted))
    options = [[name, *(",".join(map(str, cell)) for cell in cells)] for name in by_piece for cells in by_piece[name]]
    command = [sys.executable, "-W", "ignore", "-c", XCOVER_SCRIPT]
    # Its first run compiles it, and should not count.
    bench.run(command, lambda run: run.output == "2\n", stdin=bench.write("small.txt", "a b\nc d\na c\nb d\n"))
    problem = bench.write("xcover.txt", "".join(" ".join(option) + "\n" for option in options))
    return bench.run(command, lambda run: run.output == f"{puzzle.count}\n", stdin=problem)


def placements(puzzle: Puzzle, bench: Bench) -> dict[str, list[list[Cell]]]:
    """The placements of each piece, as cells of three coordinates from 0."""
    text = bench.run([bench.binary, "convert", "--to", "dlx", puzzle.spec], lambda run: run.status == 0).output
    _items, *options = (line.split() for line in text.splitlines() if not line.startswith("|"))
    by_piece: dict[str, list[list[Cell]]] = {}
    for name, *cells in options:
        coordinates = ([int(number) - 1 for number in cell.split(",")] for cell in cells)
        by_piece.setdefault(name, []).append([(*cell, 0)[:3] for cell in coordinates])
    return by_piece


def two_threads(bench: Bench) -> Iterator[Row]:
    for name in ("3x4x5", "tetris-cube", "bedlam"):
        one, two = (bench.run_spec(Puzzle(name).spec, threads=threads) for threads in (1, 2))
        yield Row(f"{name}, 2 threads", two, "1 thread", one, by_wall_time=True)


def kernels(bench: Bench) -> Iterator[Row]:
    """The slower sets of instructions, beside the peers and the fastest set that this processor has."""
    for puzzle in PUZZLES[:5]:
        rows = list(against_peers(puzzle, bench))
        rivals = [("our fastest kernel", rows[0].ours), *((row.against, row.theirs) for row in rows if row.theirs)]
        for kernel in ("avx2", "portable"):
            command = ["env", f"PUZZLESPEC_KERNEL={kernel}", str(bench.binary), "run", "--threads", "1"]
            ours = bench.run([*command, str(puzzle.spec)], lambda run: run.status == 0)
            yield from (Row(f"{puzzle.name}, {kernel}", ours, name, theirs) for name, theirs in rivals)


def shards(bench: Bench) -> Iterator[Row]:
    bedlam = Puzzle("bedlam")
    command = [str(bench.binary), "run", "--format", "json", "--threads", "1", str(bedlam.spec), "--shard"]
    parts = [bench.run([*command, f"{part}/{SHARDS}"], lambda run: run.status == 0) for part in range(1, SHARDS + 1)]
    if (total := sum(int(part.answers()[0]["value"]) for part in parts)) != bedlam.count:
        raise WrongAnswer(f"the shards add up to {total}, not {bedlam.count}")
    slowest = max(parts, key=lambda part: part.cpu_seconds)
    spread = slowest.cpu_seconds / statistics.mean(part.cpu_seconds for part in parts)
    yield Row(f"bedlam, slowest of {SHARDS} shards", slowest, note=f"{figure(spread)} times the mean")


WORKLOADS: dict[str, Workload] = {
    **{puzzle.name: partial(against_peers, puzzle) for puzzle in PUZZLES},
    "tile-threads": two_threads,
    "tile-kernels": kernels,
    "tile-shards": shards,
}
