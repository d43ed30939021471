#!/usr/bin/env python3
"""Times puzzlespec against the peers that it can find, checks every answer, and prints a Markdown table."""

import argparse
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import browser
import burrs
import fold
import judges
import lattices
import methods
import module
import objectives
import rules
import spread
import spread_numbers
import survey
import tile
import tile_hard
import tile_irregular
import tile_survey
from harness import TABLE_HEAD, Bench, Row, Workload, WrongAnswer, table_line

GROUPS: dict[str, dict[str, Workload]] = {
    "burrs": burrs.WORKLOADS,
    "fold": fold.WORKLOADS,
    "judges": judges.WORKLOADS,
    "numbers": spread_numbers.WORKLOADS,
    "objectives": objectives.WORKLOADS,
    "playground": browser.WORKLOADS,
    "python": module.WORKLOADS,
    "lattices": lattices.WORKLOADS,
    "methods": methods.WORKLOADS,
    "rules": rules.WORKLOADS,
    "spread": spread.WORKLOADS,
    "survey": survey.WORKLOADS,
    "tile": tile.WORKLOADS,
    "tile-hard": {**tile_hard.WORKLOADS, **tile_survey.WORKLOADS},
    "tile-irregular": tile_irregular.WORKLOADS,
}
WORKLOADS = {name: workload for group in GROUPS.values() for name, workload in group.items()}
RELEASE_BINARY = Path(__file__).resolve().parent.parent / "target" / "release" / "puzzlespec"


def main() -> int:
    options = parse_options()
    groups = [group for group in GROUPS if not (options.against and group == "methods")]
    names = [name for word in options.names or groups for name in GROUPS.get(word, [word])]
    failures = 0
    print(TABLE_HEAD, flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.binary, Path(scratch), options.repeat, dict(options.peer), options.against, options.seed)
        for name in names:
            try:
                for row in WORKLOADS[name](bench):
                    print(table_line(beside_other_build(row)), flush=True)
            except WrongAnswer as fault:
                print(f"{name}: {fault}", file=sys.stderr)
                failures += 1
    return int(failures > 0)


def beside_other_build(row: Row) -> Row:
    other = row.ours.other_build if row.ours else None
    return replace(row, against="the other build", theirs=other) if other else row


def parse_options() -> argparse.Namespace:
    choices = "; ".join(f"{group}: {', '.join(workloads)}" for group, workloads in GROUPS.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Groups and their workloads are {choices}.")
    parser.add_argument("names", nargs="*", metavar="GROUP or WORKLOAD", help="default: all")
    parser.add_argument("--binary", type=existing_path, default=str(RELEASE_BINARY), metavar="PATH")
    parser.add_argument("--against", type=existing_path, metavar="PATH", help="another build, in place of the peers")
    parser.add_argument("--peer", type=named_path, action="append", default=[], metavar="NAME=PATH")
    parser.add_argument("--repeat", type=int, default=1, metavar="N", help="report the median of N runs")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="of the surveys' random puzzles")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in GROUPS and name not in WORKLOADS]:
        parser.error(f"no group or workload is called {unknown[0]}; there are {choices}")
    if options.against and {"methods", *methods.WORKLOADS} & set(options.names):
        parser.error("the group `methods` compares a build with itself, so it takes no --against")
    if options.repeat < 1:
        parser.error("--repeat must be at least 1")
    return options


def existing_path(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).absolute()


def named_path(text: str) -> tuple[str, Path]:
    name, equals, path = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=PATH, not {text}")
    return name, existing_path(path)


if __name__ == "__main__":
    sys.exit(main())
