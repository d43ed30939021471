"""The hard spread workloads: many sources of short reach, the most reached and the total time.

The room maps are room-32-32-4.map and room-64-64-8.map of the MovingAI benchmarks, in the folder
that `--peer movingai=FOLDER` names. Without it, maps of the same kind are generated. Each peer gets
SITES_SECONDS, and `sites-other-seeds` takes its seeds from SPREAD_SEEDS.
"""

import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from harness import Bench, Row, Run, Workload
from spread_maps import MAPS, SplitMix64, generate

HERE = Path(__file__).resolve().parent
SECONDS = os.environ.get("SITES_SECONDS", "60")
PEERS = {"cp-sat": "CP-SAT", "highs": "HiGHS"}
RULES = {
    "sources": "choose{anywhere}; minimize sources within {0}",
    "reached": "choose {0}{anywhere}; maximize reached within {1}",
    "total": "choose {0}{anywhere}; minimize total time",
}

# Gives the rows of a map for a seed, and whether it is the map whose optimum is known.
Ground = Callable[[Bench, int], tuple[list[str], bool]]


def empty(side: int) -> Ground:
    return lambda _bench, _seed: (["." * side] * side, True)


def noise(side: int) -> Ground:
    """A stored map for seed 1, and otherwise another with as many walls."""

    def rows(_bench: Bench, seed: int) -> tuple[list[str], bool]:
        stored = (HERE / "maps" / f"noise-{side}.txt").read_text().split()
        walls, random = "".join(stored).count("#"), SplitMix64(seed)
        other = ["".join("#" if random.below(side * side) < walls else "." for _ in stored) for _ in stored]
        return (stored, True) if seed == 1 else (other, False)

    return rows


def with_costs(_bench: Bench, seed: int) -> tuple[list[str], bool]:
    """A stored map for seed 1, and otherwise its walls with other costs."""
    stored, random = (HERE / "maps" / "costs-50.txt").read_text().split(), SplitMix64(seed)
    other = ["".join(symbol if symbol == "#" else ".235"[random.below(4)] for symbol in row) for row in stored]
    return (stored, True) if seed == 1 else (other, False)


def rooms(side: int, pitch: int) -> Ground:
    """Square rooms, with a door in most of the walls between them."""

    def rows(bench: Bench, seed: int) -> tuple[list[str], bool]:
        if seed == 1 and (folder := bench.peers.get("movingai")):
            lines = (folder / f"room-{side}-{side}-{pitch}.map").read_text().splitlines()[4:]
            return ["".join("." if symbol == "." else "#" for symbol in line) for line in lines], True
        cells = [["." if row % pitch and column % pitch else "#" for column in range(side)] for row in range(side)]
        random = SplitMix64(seed)
        for top in range(0, side, pitch):
            for left in range(0, side, pitch):
                # Every room but the first opens to the north or the west, so all are connected.
                ways = [way for way, is_inner in (("north", top), ("west", left)) if is_inner]
                if len(ways) == 2 and random.below(3) == 0:
                    del ways[random.below(2)]
                if "north" in ways:
                    cells[top][left + 1 + random.below(pitch - 1)] = "."
                if "west" in ways:
                    cells[top + 1 + random.below(pitch - 1)][left] = "."
        return ["".join(row) for row in cells], False

    return rows


def candidates(name: str) -> Ground:
    def rows(_bench: Bench, seed: int) -> tuple[list[str], bool]:
        recipe = MAPS[name].with_seed(seed)
        cells = "".join(".#o"[value] for value in generate(recipe))
        return [cells[start : start + recipe.side] for start in range(0, len(cells), recipe.side)], seed == 1

    return rows


@dataclass(frozen=True)
class Question:
    ground: Ground
    query: str
    numbers: tuple[int, ...]
    optimum: int | None
    peers: tuple[str, ...] = tuple(PEERS)
    seed: int = 1


QUESTIONS = {
    "room-32-r1": Question(rooms(32, 4), "sources", (1,), 194),
    "dom-noise-40": Question(noise(40), "sources", (1,), 325),
    "dom-noise-100": Question(noise(100), "sources", (1,), 1899),
    "dom-noise-50-r3": Question(noise(50), "sources", (3,), 141),
    "room-64-r3": Question(rooms(64, 8), "sources", (3,), 216),
    "dom-grid-14": Question(empty(14), "sources", (1,), 47),
    "dom-grid-16": Question(empty(16), "sources", (1,), 60, peers=()),
    "room-32-reached": Question(rooms(32, 4), "reached", (10, 4), 256, peers=("highs",)),
    "room-32-total": Question(rooms(32, 4), "total", (20,), 2442, peers=("highs",)),
    "reached-150": Question(with_costs, "reached", (150, 6), 1566, peers=("highs",)),
    "noise-500-reached": Question(candidates("noise-500"), "reached", (15, 80), 134644, peers=("highs",)),
    "noise-500-total": Question(candidates("noise-500"), "total", (15,), None, peers=("highs",)),
}


def write(bench: Bench, name: str, question: Question) -> tuple[Path, Path, bool]:
    """Gives the spec, its map, and whether that is the map whose optimum is known."""
    rows, is_known = question.ground(bench, question.seed)
    ground = bench.write(f"{name}.txt", "\n".join([*rows, ""]))
    anywhere = "" if any("o" in row for row in rows) else " anywhere"
    rules = RULES[question.query].format(*question.numbers, anywhere=anywhere)
    rules = f"cost labels; {rules}" if any("2" in row for row in rows) else rules
    expect = f" expect {question.optimum}" if is_known and question.optimum else ""
    return bench.write(f"{name}.puzzle", f'spread {{ grid from "{ground.name}"; {rules}{expect} }}'), ground, is_known


def against_peers(name: str, question: Question, bench: Bench) -> Iterator[Row]:
    spec, ground, is_known = write(bench, name, question)
    ours = bench.run_spec(spec, "--timeout", SECONDS, may_stop=not (is_known and question.optimum))
    answer = ours.answers()[0]
    low, high = (int(answer["value"] or answer[bound]) for bound in ("at_least", "at_most"))
    title = name if is_known else f"{name}, generated with seed {question.seed}"
    note = f"optimum {low}" if low == high else f"we stop at {low} to {high}"

    def agrees(run: Run) -> bool:
        return run.status == 0 and max(low, int(run.output.split()[0])) <= min(high, int(run.output.split()[1]))

    peers = question.peers if question.peers and bench.can_import("scipy") and bench.can_import("ortools") else ()
    if not peers:
        yield Row(title, ours, note=note)
    for peer in peers:
        words = [peer, SECONDS, str(ground), question.query, *map(str, question.numbers)]
        theirs = bench.run([sys.executable, HERE / "baseline_sites.py", *words], agrees, timeout=2 * float(SECONDS))
        bounds = theirs.output.split()
        doubt = f"; it stops at {' to '.join(bounds)}" if len(set(bounds)) > 1 else ""
        yield Row(title, ours, PEERS[peer], replace(theirs, timed_out=theirs.timed_out or bool(doubt)), note + doubt)


def other_seeds(bench: Bench) -> Iterator[Row]:
    for name, question in QUESTIONS.items():
        for seed in os.environ.get("SPREAD_SEEDS", "2,3").split(",") if "grid" not in name else []:
            yield from against_peers(name, replace(question, seed=int(seed), peers=()), bench)


def open_field(bench: Bench) -> Iterator[Row]:
    text = "spread { grid 300 x 300; moves king; choose anywhere; minimize sources within 10 expect 225 }"
    yield Row("open-field", bench.run_spec(bench.write("field.puzzle", text)), note="optimum 225")


WORKLOADS: dict[str, Workload] = {
    **{name: partial(against_peers, name, question) for name, question in QUESTIONS.items()},
    "open-field": open_field,
    "sites-other-seeds": other_seeds,
}
