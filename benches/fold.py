"""The fold workloads: counts of nets, and large nets folded into a cube.

The peer `cuboid` is Michael Tardibuono's solver (hidny/CuboidNetSolver), which counts nets-22 as it comes. Its path is
the folder of its compiled classes.
"""

import json
import statistics
from collections.abc import Iterator
from functools import partial

from harness import Bench, Row, Run, Workload, WrongAnswer, figure

# name: statements, number of nets
NETS = {
    "nets-22": ("into box 1 x 1 x 5; into box 1 x 2 x 3; allow cuts", 2290),
    "nets-30": ("into box 1 x 1 x 7; into box 1 x 3 x 3; allow cuts", 1080),
    "nets-34": ("into box 1 x 1 x 8; into box 1 x 2 x 5", 35675),
    "nets-34-cuts": ("into box 1 x 1 x 8; into box 1 x 2 x 5; allow cuts", 35697),
    "nets-38": ("into box 1 x 1 x 9; into box 1 x 3 x 4", 4469),
    "nets-1x1x5": ("into box 1 x 1 x 5", 3014430),
}
SHARDS = 16


def nets_spec(name: str) -> str:
    statements, nets = NETS[name]
    return f"fold {{ {statements}; count nets expect {nets} }}"


def count_nets(bench: Bench, name: str, threads: int = 1) -> Run:
    return bench.run_spec(bench.write(f"{name}.puzzle", nets_spec(name)), threads=threads)


def against_peer(bench: Bench) -> Iterator[Row]:
    ours = count_nets(bench, "nets-22")
    if not (classes := bench.find_peer("cuboid")):
        yield Row("nets-22", ours)
        return
    last_words = f"Final number of unique solutions: {NETS['nets-22'][1]}\n"
    command = ["java", "-cp", str(classes), "SingleIntersectSolve.DFSIntersectFinder2"]
    yield Row("nets-22", ours, "CuboidNetSolver", bench.run(command, lambda run: last_words in run.output))


def against_nets_22(name: str, bench: Bench) -> Iterator[Row]:
    base, ours = count_nets(bench, "nets-22"), count_nets(bench, name)
    yield Row(name, ours, "our nets-22", base, f"{figure(ours.cpu_seconds / base.cpu_seconds)} times as long")


def two_threads(bench: Bench) -> Iterator[Row]:
    one, two = (count_nets(bench, "nets-30", threads) for threads in (1, 2))
    yield Row("nets-30, 2 threads", two, "1 thread", one, by_wall_time=True)


def shards(bench: Bench) -> Iterator[Row]:
    statements, nets = NETS["nets-30"]
    spec = bench.write("part.puzzle", f"fold {{ {statements}; count nets }}")
    command = [str(bench.binary), "run", "--format", "json", "--threads", "1", str(spec), "--shard"]
    parts = [bench.run([*command, f"{part}/{SHARDS}"], lambda run: run.status == 0) for part in range(1, SHARDS + 1)]
    if (total := sum(int(part.answers()[0]["value"]) for part in parts)) != nets:
        raise WrongAnswer(f"the shards add up to {total}, not {nets}")
    slowest = max(parts, key=lambda part: part.cpu_seconds)
    spread = slowest.cpu_seconds / statistics.mean(part.cpu_seconds for part in parts)
    yield Row(f"nets-30, slowest of {SHARDS} shards", slowest, note=f"{figure(spread)} times the mean")


def crosses(bench: Bench) -> Iterator[Row]:
    def count_foldings(side: int) -> Run:
        rows = ["".join(symbol * side for symbol in row) for row in (".#..", "####", ".#..") for _ in range(side)]
        picture = bench.write(f"cross-{side}.txt", "\n".join(rows))
        spec = f"fold {{ grid from {json.dumps(picture.name)}; count expect 1 }}"
        return bench.run_spec(bench.write(f"cross-{side}.puzzle", spec))

    small, large = count_foldings(50), count_foldings(500)
    growth = figure(large.cpu_seconds / small.cpu_seconds)
    yield Row("cross-50", small)
    yield Row("cross-500", large, note=f"100 times the squares in {growth} times as long")


WORKLOADS: dict[str, Workload] = {
    "nets-22": against_peer,
    "nets-30": partial(against_nets_22, "nets-30"),
    "nets-34": partial(against_nets_22, "nets-34"),
    "nets-34-cuts": partial(against_nets_22, "nets-34-cuts"),
    "nets-38": partial(against_nets_22, "nets-38"),
    "nets-1x1x5": partial(against_nets_22, "nets-1x1x5"),
    "nets-threads": two_threads,
    "nets-shards": shards,
    "crosses": crosses,
}
