"""The Python module's workloads: what arrays cost beside a flood, and what a tiny spec costs.

They run in this process, and need the wheel to be installed.
"""

import importlib
import statistics
import time
from collections.abc import Iterator

from harness import Bench, Row, Workload, WrongAnswer, figure, timed

SIDE = 4096
TINY = {
    "tile { grid 2 x 10; pieces any domino; count }": 89,
    "spread { grid { *..# / .... }; minimize time }": 4,
    "fold { grid { 0 0 5 0 / 1 2 3 4 / 0 6 0 0 }; find opposite of 1 }": "3",
}


def arrays(bench: Bench) -> Iterator[Row]:
    """All the time from the call to the array of ticks, less that of the query itself."""
    if not bench.can_import("puzzlespec"):
        return
    numpy, puzzlespec = map(importlib.import_module, ["numpy", "puzzlespec"])
    random = numpy.random.default_rng(1)
    rough = (random.random((SIDE, SIDE)) < 0.2).astype(int)
    rough[0] = rough[:, -1] = 0
    maps = {
        "an open map": ("", {"floor": numpy.zeros((SIDE, SIDE), int)}),
        "a fifth walls": ("", {"floor": rough}),
        "with floats as costs": ("cost slope;", {"floor": rough, "slope": 1 + random.random((SIDE, SIDE))}),
    }
    for name, (costs, grids) in maps.items():
        spec = f"spread {{ grid floor; {costs} source (1, 1); target ({SIDE}, {SIDE}); minimize time }}"
        times = []
        for _ in range(bench.repeat):
            start = time.perf_counter()
            (answer,) = puzzlespec.run(spec, grids=grids, threads=1)
            last = answer.solutions[0].ticks[-1, -1]
            times.append((time.perf_counter() - start - answer.seconds, answer.seconds))
            if last != float(answer.value) or (not costs and last != 2 * (SIDE - 1)):
                raise WrongAnswer(f"{name} gave {answer.value}, and the tick {last}")
        ours, flood = map(statistics.median, zip(*times, strict=True))
        yield Row(
            f"python, {SIDE} x {SIDE} in and out, {name}", timed(ours), "the flood", timed(flood), by_wall_time=True
        )


def tiny(bench: Bench) -> Iterator[Row]:
    if not bench.can_import("puzzlespec"):
        return
    puzzlespec = importlib.import_module("puzzlespec")
    for spec, value in TINY.items():
        start = time.process_time()
        if {puzzlespec.run(spec)[0].value for _ in range(1000)} != {value}:
            raise WrongAnswer(f"`{spec}` did not give {value}")
        seconds = time.process_time() - start
        yield Row(
            f"python, 1000 tiny {spec.split()[0]} specs", timed(seconds), note=f"{figure(seconds)} ms of CPU each"
        )


WORKLOADS: dict[str, Workload] = {"python-arrays": arrays, "python-tiny": tiny}
