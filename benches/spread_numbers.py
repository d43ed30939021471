"""Rasters of costs and of people, against scikit-image and spopt, and a long sweep on two threads.

spopt is ended after SPOPT_SECONDS of CPU time, 200 by default.
"""

import math
import os
import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness import Bench, Row, Run, Workload, WrongAnswer

HERE = Path(__file__).resolve().parent
DIAGONAL = "1.414"


def raster(side: int, number: Callable[[int, int], str]) -> str:
    return "".join(",".join(number(row, column) for column in range(side)) + "\n" for row in range(side))


def every_distance(bench: Bench) -> Iterator[Row]:
    side, rng = 2048, random.Random(1)
    ground = f"moves king; cost {DIAGONAL} for diagonals; source (1, 1); minimize time"
    for title, digits in [("two decimal places", ".2f"), ("fifteen digits", ".15g")]:
        rows = (",".join(f"{rng.uniform(1, 10):{digits}}" for _ in range(side)) for _ in range(side))
        costs = bench.write("costs.csv", "\n".join(rows) + "\n")
        spec = bench.write("costs.puzzle", f'spread {{ grid from "costs.csv"; cost labels; {ground} }}')
        ticks = bench.scratch / "ticks.csv"
        ours = bench.run_spec(spec, "--csv", str(ticks), may_stop=True)
        title = f"every distance on {side} x {side}, {title}"
        if not bench.can_import("skimage"):
            yield Row(title, ours)
            continue
        peer: list[str | Path] = [sys.executable, HERE / "baseline_distances.py", costs]
        bench.run([*peer, ticks, DIAGONAL], lambda run: run.status == 0)
        yield Row(title, ours, "scikit-image MCP", bench.run(peer, lambda run: run.status == 0))


def clinics(side: int, candidates: int, bench: Bench) -> Iterator[Row]:
    count, within, rng = 5, 15 * side // 100, random.Random(1)
    seconds = os.environ.get("SPOPT_SECONDS", "200")
    towns = [(rng.uniform(0, side), rng.uniform(0, side), rng.uniform(20, 400)) for _ in range(25)]

    def population(row: int, column: int) -> str:
        density = sum(size * math.exp(-((row - y) ** 2 + (column - x) ** 2) / 50) for y, x, size in towns)
        return f"{(density + 1) * rng.uniform(0.5, 1.5):.1f}"

    sites = set(rng.sample([(row, column) for row in range(side) for column in range(side)], candidates))
    people = bench.write("people.csv", raster(side, population))
    ground = bench.write("sites.csv", raster(side, lambda *cell: "o" if cell in sites else "."))
    setting = f'grid from "sites.csv"; weight from "people.csv"; reach candidates; choose {count}'
    for query, limit in [("minimize total time", []), (f"maximize reached within {within}", [str(within)])]:
        ours = bench.run_spec(bench.write("clinics.puzzle", f"spread {{ {setting}; {query} }}"), may_stop=True)
        title, value = f"{count} of {candidates} on {side} x {side}, {query}", ours.answers()[0]["value"]
        if not bench.can_import("spopt"):
            yield Row(title, ours, note=f"optimum {value}")
            continue

        def agrees(run: Run, value: str = value) -> bool:
            if run.status != 0:
                return run.cpu_seconds >= 0.95 * int(seconds)
            return math.isclose(float(run.output), float(value), rel_tol=1e-9)

        peer: list[str | Path] = [sys.executable, HERE / "baseline_location.py", seconds, ground, people]
        theirs = bench.run([*peer, str(count), *limit], agrees)
        theirs = replace(theirs, timed_out=theirs.status != 0)
        yield Row(title, ours, "spopt with HiGHS", theirs, f"optimum {value}")


def long_sweep(bench: Bench) -> Iterator[Row]:
    ranges = " ".join(f"for {name} in 1..10" for name in "abcd")
    puzzles = {
        "two more sources": "spread RANGES { grid 10 x 10; source ($a, $b), ($c, $d); choose 2 anywhere }",
        "dominoes around two holes": "tile RANGES { grid 10 x 10; leave ($a, $b), ($c, $d); pieces any domino }",
    }
    for title, text in puzzles.items():
        spec = bench.write("sweep.puzzle", text.replace("RANGES", ranges))
        two, one = (
            bench.run([bench.binary, "run", "--threads", threads, spec], lambda run: run.status == 0)
            for threads in "21"
        )
        if [line.split() for line in two.output.splitlines()] != [line.split() for line in one.output.splitlines()]:
            raise WrongAnswer("two threads print another table than one")
        yield Row(f"10,000 runs, {title}, 2 threads", two, "1 thread", one, by_wall_time=True)


WORKLOADS: dict[str, Workload] = {
    "every-distance": every_distance,
    "clinics-20": partial(clinics, 20, 30),
    "clinics-100": partial(clinics, 100, 300),
    "long-sweep": long_sweep,
}
