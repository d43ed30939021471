"""A few sites on a large map: against our own time for a tiling, and after a second against a hill climb."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import Bench, Row, Workload
from spread_maps import SplitMix64

HERE = Path(__file__).resolve().parent
SIDE = 300
EIGHT_TARGETS = "(183, 177), (1, 252), (178, 271), (217, 293), (297, 85), (83, 63), (219, 170), (189, 293)"


def against_tiling(name: str, rules: str, optimum: int, tiling: str, bench: Bench) -> Iterator[Row]:
    text = f"spread {{ grid {SIDE} x {SIDE}; {rules}; minimize total time expect {optimum} }}"
    ours = bench.run_spec(bench.write(f"{name}.puzzle", text))
    yield Row(name, ours, f"our {tiling}", bench.run_spec(HERE / "specs" / f"{tiling}.puzzle"), f"optimum {optimum}")


def noise(side: int, symbols: str) -> str:
    random = SplitMix64(1)
    return "".join("".join(symbols[random.below(len(symbols))] for _ in range(side)) + "\n" for _ in range(side))


def one_site(bench: Bench) -> Iterator[Row]:
    for title, side, symbols in [("walls", SIDE, "....#"), ("costs", SIDE, "..235"), ("walls", 1000, "....#")]:
        bench.write("ground.txt", noise(side, symbols))
        rules = "cost labels; reach largest region; choose 1 anywhere; minimize total time"
        ours = bench.run_spec(bench.write("one.puzzle", f'spread {{ grid from "ground.txt"; {rules} }}'), may_stop=True)
        yield Row(f"one site on {side} x {side} with {title}", ours, note=f"optimum {ours.answers()[0]['value']}")


def against_hill_climb(name: str, symbols: str, count: int, bench: Bench) -> Iterator[Row]:
    ground = bench.write("ground.txt", noise(SIDE, symbols))
    text = f'spread {{ grid from "ground.txt"; cost labels; choose {count} anywhere; minimize total time }}'
    ours = bench.run_spec(bench.write(f"{name}.puzzle", text), "--timeout", "1", may_stop=True)
    answer = ours.answers()[0]
    note = f"after a second we have {answer['value'] or answer['at_most']}"
    if not bench.can_import("scipy"):
        yield Row(name, ours, note=note)
        return
    theirs = bench.run([sys.executable, HERE / "baseline_climb.py", ground, str(count)], lambda run: run.status == 0)
    yield Row(name, ours, "hill climb", theirs, f"{note}; it ends with {theirs.output.strip()}")


WORKLOADS: dict[str, Workload] = {
    "median-8-targets": partial(
        against_tiling, "median-8-targets", f"target {EIGHT_TARGETS}; choose 3 anywhere", 496, "3x4x5"
    ),
    "median-open-300": partial(against_tiling, "median-open-300", "choose 1 anywhere", 13_500_000, "bedlam"),
    "median-3-open-300": partial(against_hill_climb, "median-3-open-300", ".", 3),
    "median-6-costs-300": partial(against_hill_climb, "median-6-costs-300", "..235", 6),
    "one-site": one_site,
}
