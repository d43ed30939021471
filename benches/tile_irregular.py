"""Boards with holes, rooms and corridors, beside the whole process of a textbook program for HiGHS or CP-SAT."""

import json
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import Bench, Row, Workload

SPECS = Path(__file__).resolve().parent / "specs"
BASELINE = Path(__file__).with_name("baseline_survey.py")
TIMEOUT = 20

# Each with its query, and what one piece adds to the value.
BESIDE_A_PEER = {
    "holes-30-t4": ("maximize pieces", 1),
    "doors-2x3": ("maximize pieces", 1),
    "holes-80-i3": ("maximize pieces", 1),
    "holes-30-l3": ("maximize covered", 3),
    "holes-60-bars": ("minimize pieces", 1),
    "holes-40-find": ("find", 0),
}
# No textbook program finishes these, so each stands beside one of our own workloads.
BESIDE_OUR_OWN = {"rooms-t4": "3x4x5", "corridor-count": "3x4x5", "disc-29-t4": "bedlam"}


def model(bench: Bench, spec: Path, query: str, value: int) -> Path:
    """The peer's input, from the exact-cover text, in which a gap is an option of one cell."""
    text = bench.run([bench.binary, "convert", "--to", "dlx", spec], lambda run: run.status == 0).output
    items, *options = (line.split() for line in text.splitlines() if not line.startswith("|"))
    numbers = {item: number for number, item in enumerate(items)}
    has_gaps = query.startswith("maximize")
    placements = [[numbers[item] for item in option] for option in options if len(option) > 1 or not has_gaps]
    fields = {"query": query, "cells": len(items), "placements": [placements], "most": [None], "values": [value]}
    return bench.write("irregular.json", json.dumps(fields))


def beside_a_peer(name: str, bench: Bench) -> Iterator[Row]:
    spec, (query, value) = SPECS / "irregular" / f"{name}.puzzle", BESIDE_A_PEER[name]
    ours = bench.run_spec(spec, "--timeout", str(TIMEOUT), may_stop=True)
    peer, module = ("CP-SAT", "ortools") if query == "find" else ("HiGHS", "scipy")
    note, right = "stopped" * (ours.status != 0), ours.answers()[0]["value"]
    if not bench.can_import(module):
        yield Row(name, ours, note=note)
        return
    command = [sys.executable, str(BASELINE), str(model(bench, spec, query, value))]
    theirs = bench.run(command, lambda run: run.status == 0 and right in (None, run.output.strip()), timeout=TIMEOUT)
    yield Row(name, ours, peer, theirs, note)


def beside_our_own(name: str, bench: Bench) -> Iterator[Row]:
    ours = bench.run_spec(SPECS / "irregular" / f"{name}.puzzle", "--timeout", str(TIMEOUT), may_stop=True)
    other = BESIDE_OUR_OWN[name]
    yield Row(name, ours, f"our {other}", bench.run_spec(SPECS / f"{other}.puzzle"), "stopped" * (ours.status != 0))


WORKLOADS: dict[str, Workload] = {
    **{name: partial(beside_a_peer, name) for name in BESIDE_A_PEER},
    **{name: partial(beside_our_own, name) for name in BESIDE_OUR_OWN},
}
