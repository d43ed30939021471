"""Pieces kept apart and stacked as balls beside our own times without the rule, and rucksacks beside CP-SAT."""

import json
import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness import Bench, Row, Run, Workload, figure

HERE = Path(__file__).resolve().parent
PEER_SECONDS = 10
SIDE, KINDS = 10, 12


def fleet(bench: Bench) -> Iterator[Row]:
    """Without the rule, each ship and the board are one row and one column larger."""
    swollen = "grid 11 x 11; pieces box 2 x 6, box 2 x 5, 2 box 2 x 4, box 2 x 3; allow gaps"
    theirs = bench.run_spec(bench.write("swollen.puzzle", f"tile {{ {swollen}; count expect 1925751392 }}"))
    yield Row("fleet", bench.run_spec(HERE / "specs" / "fleet.puzzle"), "our swollen form", theirs)


def pyramid(bench: Bench) -> Iterator[Row]:
    ours, tray = (bench.run_spec(HERE / "specs" / f"{name}.puzzle") for name in ("pyramid", "6x10"))
    yield Row("pyramid", ours, "our 6x10", tray, f"{figure(ours.cpu_seconds / tray.cpu_seconds)} times as long")


def random_picture(area: int, rng: random.Random) -> str:
    cells = [(0, 0)]
    while len(cells) < area:
        (row, column), (down, right) = rng.choice(cells), rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if (row + down, column + right) not in cells:
            cells.append((row + down, column + right))
    rows, columns = (range(min(values), max(values) + 1) for values in zip(*cells, strict=True))
    return "/".join("".join("#" if (row, column) in cells else "." for column in columns) for row in rows)


def random_kinds(seed: int) -> list[tuple[str, int, int]]:
    """Each kind's picture, most copies and weight. A larger piece tends to be worth more."""
    rng = random.Random(seed)
    areas = [rng.randint(3, 8) for _ in range(KINDS)]
    return [(random_picture(area, rng), rng.randint(1, 4), rng.randint(7 * area, 13 * area)) for area in areas]


def rucksack(seed: int, bench: Bench) -> Iterator[Row]:
    name, kinds = f"rucksack-{seed}", random_kinds(seed)
    pieces = "".join(
        f"piece p{index} {{ {picture} }}; pieces 0..{copies} p{index}; weight {weight} for p{index}\n"
        for index, (picture, copies, weight) in enumerate(kinds)
    )
    text = f"tile {{ grid {SIDE} x {SIDE}; allow gaps\n{pieces}maximize weight expect some }}"
    ours = bench.run_spec(bench.write(f"{name}.puzzle", text))
    if not bench.can_import("ortools"):
        yield Row(name, ours)
        return
    value = int(ours.answers()[0]["value"])

    def is_right(run: Run) -> bool:
        return run.status == 0 and int(run.output.split()[0]) <= value <= int(run.output.split()[1])

    peer = [sys.executable, str(HERE / "baseline_rucksack.py"), str(SIDE), str(PEER_SECONDS), json.dumps(kinds)]
    theirs = bench.run(peer, is_right)
    least, most = theirs.output.split()
    note = f"the best is {value}" + ("" if least == most else f"; CP-SAT stopped with {least} to {most}")
    yield Row(name, ours, "CP-SAT", replace(theirs, timed_out=least != most), note)


WORKLOADS: dict[str, Workload] = {
    "fleet": fleet,
    "pyramid": pyramid,
    **{f"rucksack-{seed}": partial(rucksack, seed) for seed in range(1, 7)},
}
