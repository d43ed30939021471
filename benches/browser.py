"""The playground's workloads: its download, its solver beside the command, and its diagnostics while typing.

They need the built site (`npm run build` in playground/), and the peer `chromium`.
"""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import Bench, Row, Workload, WrongAnswer, figure, timed

ROOT = Path(__file__).resolve().parent.parent
SITE = ROOT / "playground" / "dist"
TRAYS = {"6 x 10": 2339, "3 x 4 x 5": 3940}


def is_built() -> bool:
    if not SITE.is_dir():
        print("skipping the playground: run `npm run build` in playground/", file=sys.stderr)
    return SITE.is_dir()


def in_browser(bench: Bench, *arguments: str | Path) -> list[Any]:
    """The figures of playground/tests/measure.js, or none if it cannot run."""
    if not is_built() or not (chromium := bench.find_peer("chromium")):
        return []
    command = ["node", ROOT / "playground" / "tests" / "measure.js", *arguments]
    run = subprocess.run(command, env={**os.environ, "CHROMIUM": str(chromium)}, stdout=subprocess.PIPE, check=False)
    if run.returncode:
        raise WrongAnswer(f"measure.js exited with {run.returncode}")
    return list(json.loads(run.stdout))


def download(bench: Bench) -> Iterator[Row]:
    if is_built():
        sizes = json.loads(subprocess.check_output(["node", ROOT / "playground" / "tests" / "size.js"]))
        note = ", ".join(f"{figure(size / 1e6)} MB with {method}" for method, size in sizes.items())
        yield Row("playground, all its files", timed(0), note=note)


def trays(bench: Bench) -> Iterator[Row]:
    specs = [
        bench.write(
            f"tray-{count}.puzzle", f"tile {{ grid {size}; pieces pentominoes; count distinct expect {count} }}"
        )
        for size, count in TRAYS.items()
    ]
    for size, spec, answers in zip(TRAYS, specs, in_browser(bench, "solve", *specs), strict=False):
        if {answer["met"] for answer in answers} != {True}:
            raise WrongAnswer(f"the playground gave {answers} for {size}")
        ours = statistics.median(answer["seconds"] for answer in answers)
        native = statistics.median(bench.run_spec(spec).answers()[0]["seconds"] for _ in answers)
        note = f"{figure(ours / native)} times as long; the first run took {figure(answers[0]['seconds'])} s"
        yield Row(f"playground, {size}", timed(ours), "the command", timed(native), note, by_wall_time=True)


def keystrokes(bench: Bench) -> Iterator[Row]:
    examples = [f"{file.parent.name}/{file.stem}" for file in sorted(ROOT.glob("specs/*/*.puzzle"))]
    if medians := [statistics.median(times) / 1000 for times in in_browser(bench, "type", *examples)]:
        seconds, example = max(zip(medians, examples, strict=True))
        note = f"the slowest of {len(examples)} specs is {example}"
        yield Row("playground, a keystroke", timed(seconds), "a frame", timed(1 / 60), note, by_wall_time=True)


WORKLOADS: dict[str, Workload] = {
    "playground-download": download,
    "playground-trays": trays,
    "playground-keystrokes": keystrokes,
}
