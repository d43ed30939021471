"""Random boards and maps beside textbook programs. It checks the values, and reports those on which we are slow.

A cliff is a puzzle on which we take over a second and over twice the peer's time.
"""

import json
import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from harness import Bench, Row, Run, Workload, WrongAnswer
from survey_cases import Case, random_case

CASES = 300
CLIFF_SECONDS = 1
CLIFF_RATIO = 2
TIMEOUT = 8
BASELINE = Path(__file__).with_name("baseline_survey.py")


def survey(bench: Bench) -> Iterator[Row]:
    if not (bench.can_import("scipy") and bench.can_import("ortools")):
        return
    bench = replace(bench, repeat=1)
    cliffs = agreed = stopped = 0
    for number in range(CASES):
        case = random_case(random.Random(f"{bench.seed} {number}"))
        ours, theirs = race(bench, case)
        is_stopped = ours.status != 0
        stopped += is_stopped
        if theirs.timed_out:
            continue
        agreed += not is_stopped
        if is_stopped or ours.cpu_seconds > max(CLIFF_SECONDS, CLIFF_RATIO * theirs.cpu_seconds):
            cliffs += 1
            yield Row(f"survey {number}: {case.title}", ours, "textbook", theirs, "stopped" * is_stopped)
    note = f"{cliffs} cliffs in {CASES}; {stopped} stopped after {TIMEOUT} s; both finished {agreed}, and agreed"
    yield Row(f"survey, seed {bench.seed}", None, note=note)


def race(bench: Bench, case: Case) -> tuple[Run, Run]:
    """Our run and the peer's, which has as long as it takes to make a cliff, and at least a second."""
    ours = bench.run_spec(bench.write("survey.puzzle", case.spec), "--timeout", str(TIMEOUT), may_stop=True)
    model = bench.write("survey.json", json.dumps(case.model))
    timeout = max(CLIFF_SECONDS, ours.cpu_seconds / CLIFF_RATIO)
    theirs = bench.run([sys.executable, BASELINE, model], lambda run: run.status == 0, timeout=timeout)
    value, right = ours.answers()[0]["value"], theirs.output.strip()
    if value and not theirs.timed_out and not agrees(case.model["query"], value, right):
        raise WrongAnswer(f"{case.title}: we say {value}, and the peer {right}, for\n{case.spec}")
    return ours, theirs


def agrees(query: str, value: str, right: str) -> bool:
    # The peer counts all tilings, and no board has more than 48 symmetries.
    return int(value) <= int(right) <= 48 * int(value) if query == "count distinct" else value == right


WORKLOADS: dict[str, Workload] = {"textbook-survey": survey}
