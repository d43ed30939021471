"""The worst of many random inputs at the judges' own bounds, against their limit of one second."""

import random
from collections.abc import Iterator
from dataclasses import replace

from harness import Bench, Row, Run, Workload, WrongAnswer, figure
from spread_maps import MAPS, write

Cell = tuple[int, int]

INPUTS = 1000
RETIMED = 10
PENTOMINOES = [
    ".##/##./.#.",
    "#####",
    "####/#...",
    "##../.###",
    "###/##.",
    "###/.#./.#.",
    "#.#/###",
    "#../#../###",
    "#../##./.##",
    ".#./###/.#.",
    "####/.#..",
    "##./.#./.##",
]


def pentomino_boards(bench: Bench) -> Iterator[Row]:
    once = replace(bench, repeat=1)

    def solve(bench: Bench, seed: int) -> Run:
        board = bench.write("board.in", solvable_board(random.Random(seed)))
        run = bench.run([bench.binary, "judge", "27158"], lambda run: run.status == 0, stdin=board)
        verify = [str(bench.binary), "judge", "27158", "--verify", str(bench.write("board.out", run.output))]
        once.run(verify, lambda verdict: verdict.status == 0, stdin=board)
        return run

    runs = [solve(once, seed) for seed in range(INPUTS)]
    yield worst("judge-27158", runs, [solve(bench, seed) for seed in slowest(runs)])


def laboratories(bench: Bench) -> Iterator[Row]:
    def solve(bench: Bench, seed: int) -> Run:
        recipe = replace(MAPS["judge-50"].with_seed(seed), budget=1 + seed % 10, optimum=None)
        lab, spec = write(bench.scratch, "lab", recipe)
        run = bench.run([bench.binary, "judge", "17142"], lambda run: run.status == 0, stdin=lab)
        if run.output.strip() != bench.run_spec(spec, may_stop=True).answers()[0]["value"]:
            raise WrongAnswer(f"the judge and the spec disagree on seed {seed}")
        return run

    runs = [solve(replace(bench, repeat=1), seed) for seed in range(INPUTS)]
    yield worst("judge-17142", runs, [solve(bench, seed) for seed in slowest(runs)])


def slowest(runs: list[Run]) -> list[int]:
    """The seeds to time again, since the worst of many single runs is mostly the machine's noise."""
    return sorted(range(len(runs)), key=lambda seed: runs[seed].cpu_seconds)[-RETIMED:]


def worst(name: str, runs: list[Run], retimed: list[Run]) -> Row:
    seconds = sorted(run.cpu_seconds for run in runs)
    median, most = figure(seconds[len(runs) // 2]), figure(seconds[-1])
    note = f"the worst of {len(runs)} inputs; the median took {median} s, and the slowest single run {most} s"
    return Row(name, max(retimed, key=lambda run: run.cpu_seconds), note=note)


def solvable_board(rng: random.Random) -> str:
    """The twelve pentominoes laid at random on 100 x 100, from tightly packed to far apart."""
    tries, apart = rng.choice([1, 10, 200]), rng.choice([0.0, 0.0, 0.3])
    free: set[Cell] = set()
    for picture in rng.sample(PENTOMINOES, len(PENTOMINOES)):
        near = sorted(free) if rng.random() >= apart else []
        options: list[set[Cell]] = []
        while len(options) < tries:
            cells = placed(picture, rng.choice(near) if near else (rng.randrange(100), rng.randrange(100)), rng)
            if not cells & free and all(0 <= row < 100 and 0 <= column < 100 for row, column in cells):
                options.append(cells)
        free |= max(options, key=lambda cells: contacts(cells, free))
    rows = (" ".join("0" if (row, column) in free else "1" for column in range(100)) for row in range(100))
    return "100 100\n" + "\n".join(rows) + "\n"


def placed(picture: str, near: Cell, rng: random.Random) -> set[Cell]:
    """A piece in a random turn, within a few cells of a place."""
    cells = [(r, c) for r, row in enumerate(picture.split("/")) for c, symbol in enumerate(row) if symbol == "#"]
    if rng.random() < 0.5:
        cells = [(column, row) for row, column in cells]
    down, across = rng.choice([-1, 1]), rng.choice([-1, 1])
    top, left = near[0] + rng.randint(-3, 3), near[1] + rng.randint(-3, 3)
    return {(top + down * row, left + across * column) for row, column in cells}


def contacts(cells: set[Cell], others: set[Cell]) -> int:
    return sum(near in others for r, c in cells for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)))


WORKLOADS: dict[str, Workload] = {"judge-27158": pentomino_boards, "judge-17142": laboratories}
