"""Shows that each of the solvers' methods earns its place: some workload takes clearly longer without it.

Each workload runs once with all methods, and `--verbose` says which of them ran. Each method is then switched off on
the workloads where it ran, until it wins one. The trials end when the group has taken METHODS_SECONDS, 240 by default.
"""

import os
import random
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import fold
import objectives
import spread_maps
import spread_sites
import tile_survey
from harness import Bench, Row, Run, Workload, WrongAnswer

SPECS = Path(__file__).resolve().parent / "specs"
SECONDS = float(os.environ.get("METHODS_SECONDS", "240"))
# A workload is left out if it takes longer than this with all methods.
FULL_SECONDS = 10
KNOWN_TO_TAKE_LONGER = {"nets-34", "nets-34-cuts", "nets-38", "open-problem", "noise-500-total"}
# A win is this many times the CPU time, and this many seconds more.
WIN_RATIO, WIN_SECONDS = 1.5, 0.02
CAP_RATIO, CAP_SECONDS = 3, 0.1
SURVEY_BOARDS, SURVEY_SECONDS, BOARDS_FOR_A_METHOD = 150, 0.3, 3


@dataclass(frozen=True)
class Case:
    """A workload, and its run with all methods."""

    name: str
    spec: Path
    full: Run
    ran: set[str]
    settled: set[str]


@dataclass
class Trials:
    """What is known of one method. The cases that it settled come first, and the quickest of them."""

    method: str
    untried: list[Case]
    tried: int = 0
    seconds: float = 0
    win: Row | None = None


def methods(bench: Bench) -> Iterator[Row]:
    deadline = time.monotonic() + SECONDS
    names = optional_methods(bench)
    cases = [case for name, spec in all_specs(bench, names) if (case := run_in_full(bench, name, spec))]
    trials = [Trials(method, cases_for(method, cases)) for method in names]
    faults = []
    while time.monotonic() < deadline and (open_ones := [one for one in trials if one.untried and not one.win]):
        try:
            try_next(bench, min(open_ones, key=lambda one: one.seconds))
        except WrongAnswer as fault:
            faults.append(str(fault))
    for one in trials:
        yield one.win or Row(one.method, None, note=shortfall(one))
    if faults:
        raise WrongAnswer("\n".join(faults))


def optional_methods(bench: Bench) -> list[str]:
    """The names that the error for an unknown one lists."""
    run = bench.run([bench.binary, "run", "--without", "?", "-e", "fold { count nets }"], lambda run: run.status == 2)
    return re.findall(r"`(\w+\.[\w-]+)`", run.errors)


def all_specs(bench: Bench, names: list[str]) -> Iterator[tuple[str, Path]]:
    yield from ((spec.stem, spec) for spec in sorted(SPECS.rglob("*.puzzle")))
    texts = {
        **{name: fold.nets_spec(name) for name in fold.NETS},
        **{name: optimum.spec for name, optimum in objectives.OPTIMA.items()},
        **{name: f"tile {{ {puzzle}; {query} }}" for name, (puzzle, query) in objectives.SETTINGS.items()},
    }
    for name, text in texts.items():
        if name not in KNOWN_TO_TAKE_LONGER:
            yield name, bench.write(f"{name}.puzzle", text)
    for name, recipe in spread_maps.MAPS.items():
        if name not in KNOWN_TO_TAKE_LONGER:
            yield name, spread_maps.write(bench.scratch, name, recipe)[1]
    for name, question in spread_sites.QUESTIONS.items():
        if name not in KNOWN_TO_TAKE_LONGER:
            yield name, spread_sites.write(bench, name, question)[0]
    for index, puzzle in enumerate(survey_picks(bench, names)):
        yield f"`{puzzle}`", bench.write(f"survey-{index}.puzzle", f"tile {{ {puzzle} }}")


def survey_picks(bench: Bench, names: list[str]) -> list[str]:
    """For each method, the slowest of the survey's queries that it settled."""
    rng = random.Random(tile_survey.SEED)
    boards = [tile_survey.random_board(rng) for _ in range(SURVEY_BOARDS)]
    puzzles = [f"{board}; {query}" for board in boards for query in ("find", "count", "count distinct")]
    spec = bench.write("survey.puzzle", "".join(f"tile {{ {puzzle} }}\n" for puzzle in puzzles))
    run = run_capped(bench, spec, SURVEY_SECONDS, "--verbose")
    logs = re.findall(r"^tile .*: (?:settled by (\S+)|answered directly|stopped)$", run.errors, re.MULTILINE)
    seconds = (answer["seconds"] for answer in run.answers())
    slowest = sorted(zip(seconds, puzzles, logs, strict=True), reverse=True)
    picks = ([puzzle for _, puzzle, settler in slowest if settler == method] for method in names)
    return [puzzle for settled in picks for puzzle in settled[:BOARDS_FOR_A_METHOD]]


def run_capped(bench: Bench, spec: Path, seconds: float, *options: str) -> Run:
    return bench.run_spec(spec, "--timeout", str(seconds), *options, may_stop=True)


def run_in_full(bench: Bench, name: str, spec: Path) -> Case | None:
    run = run_capped(bench, spec, FULL_SECONDS, "--verbose")
    if run.status != 0:
        print(f"skipping {name}: it takes over {FULL_SECONDS} s", file=sys.stderr)
        return None
    ran = re.findall(r"^  (\S+) +\d+ steps", run.errors, re.MULTILINE)
    return Case(name, spec, run, set(ran), set(re.findall(r": settled by (\S+)$", run.errors, re.MULTILINE)))


def cases_for(method: str, cases: list[Case]) -> list[Case]:
    its_cases = (case for case in cases if method in case.ran)
    return sorted(its_cases, key=lambda case: (method not in case.settled, case.full.cpu_seconds))


def try_next(bench: Bench, trials: Trials) -> None:
    """A win must hold against a second run with all methods too, since the machine's speed drifts."""
    case = trials.untried.pop(0)
    without = run_without(bench, case, trials.method)
    trials.tried += 1
    trials.seconds += without.wall_seconds
    for answer, right in zip(without.answers(), case.full.answers(), strict=True):
        if (value := answer["value"] or answer["stopped_by"]) not in (right["value"], "timeout", "memory"):
            raise WrongAnswer(f"{case.name} gives {value} without {trials.method}, not {right['value']}")
    if is_win(case.full, without) and is_win(again := run_capped(bench, case.spec, FULL_SECONDS), without):
        without = replace(without, timed_out=without.status != 0)
        trials.win = Row(trials.method, again, "without it", without, f"wins {case.name}")


def run_without(bench: Bench, case: Case, method: str) -> Run:
    """The cap is in wall time, so on a busy machine it grows until the run ends or has had CPU time enough to tell."""
    cap = CAP_RATIO * case.full.wall_seconds + CAP_SECONDS
    while (run := run_capped(bench, case.spec, cap, "--without", method)).status != 0 and not is_win(case.full, run):
        if all(answer.get("stopped_by") != "timeout" for answer in run.answers()):
            break
        cap *= 2
    return run


def is_win(full: Run, without: Run) -> bool:
    runs_out_of_memory = any(answer.get("stopped_by") == "memory" for answer in without.answers())
    bar = max(WIN_RATIO * full.cpu_seconds, full.cpu_seconds + WIN_SECONDS)
    return runs_out_of_memory or without.cpu_seconds >= bar


def shortfall(trials: Trials) -> str:
    if trials.untried:
        return f"undecided: no win in {trials.tried} workloads, and no time for {len(trials.untried)} more"
    return f"wins none of the {trials.tried} workloads on which it runs" if trials.tried else "runs on no workload"


WORKLOADS: dict[str, Workload] = {"each-method": methods}
