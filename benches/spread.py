"""The spread workloads: generated maps against CP-SAT, and a few against the clock alone.

`other-seeds` takes its seeds from SPREAD_SEEDS, such as `2,3,4`.
"""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import spread_location
import spread_sites
from harness import Bench, Row, Run, Workload
from spread_maps import MAPS, Recipe, write

HERE = Path(__file__).resolve().parent
# After this many CPU seconds, the baseline for sources gives its bounds.
BASELINE_SECONDS = 200
PROVEN_BY_BOTH = ["rooms-500", "noise-500", "noise-1000", "walls-20", "walls-30"]


def against_cp_sat(name: str, bench: Bench, seed: int = 1) -> Iterator[Row]:
    recipe = MAPS[name].with_seed(seed)
    judge_input, spec = write(bench.scratch, name, recipe)
    ours = bench.run_spec(spec, may_stop=recipe.optimum is None)
    title, value = name if seed == 1 else f"{name}, seed {seed}", int(ours.answers()[0]["value"])
    if not (bench.can_import("ortools") and bench.can_import("scipy")):
        yield Row(title, ours, note=f"optimum {value}")
        return
    theirs = bench.run(baseline(recipe, judge_input), lambda run: run.status == 0 and value in bounds(run))
    doubt = bounds(theirs)
    unproven = f"; CP-SAT stops at {doubt[0]} to {doubt[-1]}" if len(doubt) > 1 else ""
    yield Row(title, ours, "CP-SAT", theirs, f"optimum {value}{unproven}")


def baseline(recipe: Recipe, judge_input: Path) -> list[str | Path]:
    if recipe.style == "walls":
        return [sys.executable, HERE / "baseline_walls.py", judge_input, str(recipe.budget)]
    return [sys.executable, HERE / "baseline_time.py", judge_input, str(BASELINE_SECONDS)]


def bounds(run: Run) -> range:
    """The values that a baseline leaves possible."""
    numbers = [int(word) for word in run.output.split()]
    return range(numbers[0], numbers[-1] + 1)


def other_seeds(bench: Bench) -> Iterator[Row]:
    for name in PROVEN_BY_BOTH:
        for seed in os.environ.get("SPREAD_SEEDS", "2,3").split(","):
            yield from against_cp_sat(name, bench, int(seed))


def two_threads(bench: Bench) -> Iterator[Row]:
    for name in ["noise-1000", "open-problem"]:
        _, spec = write(bench.scratch, name, MAPS[name])
        two, one = (bench.run_spec(spec, threads=threads) for threads in (2, 1))
        yield Row(f"{name}, 2 threads", two, "1 thread", one, by_wall_time=True)


def anywhere(bench: Bench) -> Iterator[Row]:
    spec = bench.write("anywhere.puzzle", "spread { grid 200 x 200; choose 5 anywhere; minimize time expect 87 }")
    yield Row("200 x 200, choose 5 anywhere", bench.run_spec(spec))


def nothing_to_choose(bench: Bench) -> Iterator[Row]:
    for side in (1024, 2048, 4096):
        bench.write("field.txt", "*" + "." * (side - 1) + "\n" + ("." * side + "\n") * (side - 1))
        text = f'spread {{ grid from "field.txt"; minimize time expect {2 * (side - 1)} }}'
        yield Row(f"{side} x {side}, one source", bench.run_spec(bench.write("field.puzzle", text)))
        size, middle = f"{side} x {side}", f"{side // 4}..{3 * side // 4}"
        route = f"cost 7 for ({middle}, {middle}); source (1, 1); target ({side}, {side}); find path"
        barrier = f"source (1..{side}, 1); target (1..{side}, {side}); minimize walls"
        for title, rules, value in [("a path with costs", route, 2 * (side - 1)), ("fewest walls", barrier, side)]:
            spec = bench.write("field.puzzle", f"spread {{ grid {size}; {rules} expect {value} }}")
            yield Row(f"{size}, {title}", bench.run_spec(spec))


WORKLOADS: dict[str, Workload] = {
    **{name: partial(against_cp_sat, name) for name in [*PROVEN_BY_BOTH, "open-problem"]},
    "other-seeds": other_seeds,
    "spread-threads": two_threads,
    "anywhere": anywhere,
    "nothing-to-choose": nothing_to_choose,
    **spread_sites.WORKLOADS,
    **spread_location.WORKLOADS,
}
