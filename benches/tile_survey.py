"""A survey of random strips and rectangles, for queries that take far longer than `count` does on the same board.

The times are those that the answers report, so the machine should be quiet.
"""

import random
from collections.abc import Iterator
from typing import Any

from harness import Bench, Row, Run, Workload, WrongAnswer, figure

BOARDS = 1000
PIECES = {
    "monomino": 1,
    "domino": 2,
    **dict.fromkeys(["I3", "L3"], 3),
    **dict.fromkeys(["I4", "L4", "O4", "S4", "T4"], 4),
    **dict.fromkeys("FILNPTUVWXYZ", 5),
}
# A board that is not counted in this time is left out.
COUNT_SECONDS = 0.5
MOST_RATIO = 20
LEAST_SECONDS = 0.1
MOST_LISTED = 100


def random_board(rng: random.Random) -> str:
    """The statements of a puzzle whose pieces can add up to its area."""
    while True:
        is_strip = rng.random() < 0.6
        rows, columns = (
            (rng.randint(2, 6), rng.randint(15, 70)) if is_strip else (rng.randint(5, 9), rng.randint(7, 16))
        )
        plenty, *others = rng.sample(sorted(PIECES), rng.choice([1, 2, 2, 3]))
        items, areas = [f"any {plenty}"], set(range(0, rows * columns + 1, PIECES[plenty]))
        for name in others:
            least = rng.randint(1, 3)
            copies, numbers = rng.choice([("any", range(5)), ("any", range(5)), (least, [least]), ("0..1", [0, 1])])
            items.append(f"{copies} {name}")
            areas = {area + number * PIECES[name] for area in areas for number in numbers}
        if rows * columns in areas:
            return f"grid {rows} x {columns}; pieces {', '.join(items)}"


def run_all(bench: Bench, puzzles: list[str], timeout: float) -> Run:
    spec = bench.write("survey.puzzle", "".join(f"tile {{ {puzzle} }}\n" for puzzle in puzzles))
    return bench.run_spec(spec, "--timeout", str(timeout), may_stop=True)


def agrees(answer: dict[str, Any], count: int) -> bool:
    """Whether an answer fits the number of tilings. A rectangle has at most 8 symmetries."""
    value = answer["value"]
    match answer["query"]:
        case "find":
            return bool(value == ("some" if count else "none"))
        case "list":
            return int(value) == count
        case "count distinct":
            return int(value) <= count <= 8 * int(value)
        case _:
            return int(value) == min(count, 3)


def survey(bench: Bench) -> Iterator[Row]:
    rng = random.Random(bench.seed)
    boards = [random_board(rng) for _ in range(BOARDS)]
    counts = run_all(bench, [f"{board}; count" for board in boards], COUNT_SECONDS)
    counted = [(board, answer) for board, answer in zip(boards, counts.answers(), strict=True) if answer["value"]]
    yield Row("survey: count", counts, note=f"{len(counted)} of {BOARDS} boards in under {COUNT_SECONDS} s each")
    for query in ("find", "list 3", "list", "count distinct"):
        cases = [case for case in counted if query != "list" or int(case[1]["value"]) <= MOST_LISTED]
        run = run_all(bench, [f"{board}; {query}" for board, _ in cases], MOST_RATIO * COUNT_SECONDS)
        ratios = []
        for (board, count), answer in zip(cases, run.answers(), strict=True):
            if answer["value"] and not agrees(answer, int(count["value"])):
                raise WrongAnswer(f"`{board}` counts {count['value']}, but `{query}` gives {answer['value']}")
            if answer["seconds"] > LEAST_SECONDS:
                ratios.append((answer["seconds"] / count["seconds"], answer["seconds"], board))
        note = f"{len(cases)} boards, {len(ratios)} over {LEAST_SECONDS} s"
        if ratios:
            ratio, seconds, board = max(ratios)
            cliffs = sum(ratio >= MOST_RATIO for ratio, _, _ in ratios)
            note += f", {cliffs} of them {MOST_RATIO} times as long as count"
            note += f"; the worst is `{board}`, {figure(seconds)} s or {figure(ratio)} times"
        yield Row(f"survey: {query}", run, note=note)


WORKLOADS: dict[str, Workload] = {"tile-survey": survey}
