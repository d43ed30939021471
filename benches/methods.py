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
# A workload is left out if it takes more CPU time than this with all methods.
FULL_SECONDS = 10
# The machine is busy if a run gets less than this share of a core.
FAIR_SHARE = 0.8
KNOWN_TO_TAKE_LONGER = {"holes-40-find", "nets-34", "nets-34-cuts", "nets-38", "open-problem", "noise-500-total"}
# A win is this many times the CPU time, and this many seconds more.
WIN_RATIO, WIN_SECONDS = 1.5, 0.02
CAP_RATIO, CAP_SECONDS = 3, 0.1
SURVEY_BOARDS, SURVEY_SECONDS, BOARDS_FOR_A_METHOD = 150, 0.3, 3
# These are stopped after UNPROVEN_SECONDS, for the methods whose job is to narrow the bounds of such a run.
UNPROVEN_SECONDS = 1.5
UNPROVEN = {
    "eleven-walls": "spread { grid 100 x 100; source (20, 20), (30, 70), (75, 45); maximize safe with 11 walls }",
    "small-eleven-walls": "spread { grid 30 x 30; source (10, 10), (20, 22), (8, 24); maximize safe with 11 walls }",
    "total-200": "spread { grid 200 x 200; choose 10 anywhere; minimize total time }",
    "dom-grid-40": "spread { grid 40 x 40; choose anywhere; minimize sources within 1 }",
}
UNPROVEN_MAPS = {"forty-sources": spread_maps.Recipe("noise", 200, 1500, 40, None, seed=3)}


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
    for name, spec in unproven_specs(bench):
        cases.append(case_of(name, spec, run_for(bench, spec, UNPROVEN_SECONDS, "--verbose")))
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
    yield from ((spec.stem, spec) for spec in sorted(SPECS.rglob("*.puzzle")) if spec.stem not in KNOWN_TO_TAKE_LONGER)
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


def unproven_specs(bench: Bench) -> Iterator[tuple[str, Path]]:
    for name, text in UNPROVEN.items():
        yield name, bench.write(f"{name}.puzzle", text)
    for name, recipe in UNPROVEN_MAPS.items():
        yield name, spread_maps.write(bench.scratch, name, recipe)[1]


def survey_picks(bench: Bench, names: list[str]) -> list[str]:
    """For each method, the slowest of the survey's queries that it settled."""
    rng = random.Random(bench.seed)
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


def run_for(bench: Bench, spec: Path, cpu_seconds: float, *options: str) -> Run:
    """The timeout is in wall time, so a run that a busy machine has cut short is made again with a longer one."""
    run = run_capped(bench, spec, cpu_seconds, *options)
    if run.status != 0 and run.cpu_seconds < FAIR_SHARE * run.wall_seconds:
        return run_capped(bench, spec, cpu_seconds * run.wall_seconds / run.cpu_seconds, *options)
    return run


def run_in_full(bench: Bench, name: str, spec: Path) -> Case | None:
    run = run_for(bench, spec, FULL_SECONDS, "--verbose")
    if run.status != 0:
        print(f"skipping {name}: it takes over {FULL_SECONDS} s", file=sys.stderr)
        return None
    return case_of(name, spec, run)


def case_of(name: str, spec: Path, run: Run) -> Case:
    ran = re.findall(r"^  (\S+) +\d+ steps", run.errors, re.MULTILINE)
    return Case(name, spec, run, set(ran), set(re.findall(r": settled by (\S+)$", run.errors, re.MULTILINE)))


def cases_for(method: str, cases: list[Case]) -> list[Case]:
    its_cases = (case for case in cases if method in case.ran)
    return sorted(its_cases, key=lambda case: (method not in case.settled, case.full.cpu_seconds))


def try_next(bench: Bench, trials: Trials) -> None:
    case, start = trials.untried.pop(0), time.monotonic()
    trials.win = (win_by_time if case.full.status == 0 else win_by_bounds)(bench, case, trials.method)
    trials.tried += 1
    trials.seconds += time.monotonic() - start


def win_by_bounds(bench: Bench, case: Case, method: str) -> Row | None:
    without = run_for(bench, case.spec, UNPROVEN_SECONDS, "--without", method)
    if has_better_bounds(case.full, without):
        again = run_for(bench, case.spec, UNPROVEN_SECONDS)
        if has_better_bounds(again, without):
            ours, theirs = ("{:.0f} to {:.0f}".format(*bounds(run)) for run in (again, without))
            return Row(method, again, note=f"wins {case.name}: {ours}, not {theirs}")
    return None


def has_better_bounds(full: Run, without: Run) -> bool:
    """A weak upper bound dwarfs any gain at the lower end, so that end is also judged by itself."""
    (least, most), (least_without, most_without) = bounds(full), bounds(without)
    return most_without - least_without > WIN_RATIO * (most - least) or least > WIN_RATIO * least_without


def bounds(run: Run) -> tuple[float, float]:
    [answer] = run.answers()
    return float(answer["value"] or answer.get("at_least", 0)), float(answer["value"] or answer.get("at_most", "inf"))


def win_by_time(bench: Bench, case: Case, method: str) -> Row | None:
    """A win must hold against a second run with all methods too, since the machine's speed drifts."""
    without = run_without(bench, case, method)
    for answer, right in zip(without.answers(), case.full.answers(), strict=True):
        if (value := answer["value"] or answer["stopped_by"]) not in (right["value"], "timeout", "memory"):
            raise WrongAnswer(f"{case.name} gives {value} without {method}, not {right['value']}")
    if lost := lost_reason(case, without, method):
        return Row(method, case.full, note=f"wins {case.name}: the reason is `{lost}`, not `exhausted`")
    if is_win(case.full, without) and is_win(again := run_for(bench, case.spec, FULL_SECONDS), without):
        without = replace(without, timed_out=without.status != 0)
        return Row(method, again, "without it", without, f"wins {case.name}")
    return None


def lost_reason(case: Case, without: Run, method: str) -> str | None:
    """The reason for `none` that the method gave, if without it the search can only say that it found nothing."""
    ours, theirs = ([(one.get("reason") or {}).get("code") for one in run.answers()] for run in (case.full, without))
    lost = (reason for reason, other in zip(ours, theirs, strict=True) if other == "exhausted" != reason)
    return next(lost, None) if method in case.settled else None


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
