"""Counts on hexagons and triangles beside `xcover`, and BurrTools' puzzles beside our own time for bedlam.

`xcover` is the package from PyPI, and gets our `--to dlx` export. The BurrTools files are other people's: pass their
folder as `--peer burrtools=PATH`. Each `NAME.xmpuzzle` in it has its `count distinct` values in `NAME.counts`.
"""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from burrs import with_one_query
from harness import Bench, Row, Run, Workload, figure

SPECS = Path(__file__).resolve().parent / "specs"

XCOVER_SCRIPT = """
import sys, xcover
print(sum(1 for _ in xcover.covers([line.split() for line in sys.stdin])))
"""


def against_xcover(name: str, bench: Bench) -> Iterator[Row]:
    spec = SPECS / f"{name}.puzzle"
    ours = bench.run_spec(spec)
    if not bench.can_import("xcover"):
        yield Row(name, ours)
        return
    text = bench.run([bench.binary, "convert", "--to", "dlx", spec], lambda run: run.status == 0).output
    _items, *options = (line for line in text.splitlines(keepends=True) if not line.startswith("|"))
    command = [sys.executable, "-W", "ignore", "-c", XCOVER_SCRIPT]
    # Its first run compiles it, and the second shows what it takes to start.
    small = bench.write("small.txt", "a b\nc d\na c\nb d\n")
    _, start = (bench.run(command, lambda run: run.output == "2\n", stdin=small) for _ in range(2))
    problem, count = bench.write("xcover.txt", "".join(options)), ours.answers()[0]["value"]
    theirs = bench.run(command, lambda run: run.output == f"{count}\n", stdin=problem)
    yield Row(name, ours, "xcover", theirs, f"xcover takes {figure(start.cpu_seconds)} s to start")


def burrtools(bench: Bench) -> Iterator[Row]:
    if not (folder := bench.find_path("burrtools")):
        return
    bedlam = bench.run_spec(SPECS / "bedlam.puzzle")
    for path in sorted(folder.glob("*.xmpuzzle")):
        counts = path.with_suffix(".counts").read_text(encoding="utf-8").split()
        if counts != ["refused"]:
            spec = with_one_query(bench, path, "count distinct")
            command = [str(bench.binary), "run", "--format", "json", "--threads", "1", str(spec)]
            yield Row(path.stem, bench.run(command, partial(has_counts, counts)), "our bedlam", bedlam)


def has_counts(counts: list[str], run: Run) -> bool:
    return [answer["value"] for answer in run.answers() if answer["query"] == "count distinct"] == counts


WORKLOADS: dict[str, Workload] = {
    **{name: partial(against_xcover, name) for name in ("hexiamonds-6x6", "polyhexes-hexagon")},
    "burrtools": burrtools,
}
