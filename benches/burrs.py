"""`count separable distinct` beside BurrTools, on each `.xmpuzzle` file in the folder `--peer burrs=PATH`.

The files are other people's. `--peer burrtxt=PATH` is BurrTools' command `burrTxt`, which must find as many solutions
as we do. It is ended after `BURRTXT_SECONDS`, 120 by default.
"""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import Bench, Row, Run, Workload

PEER_SECONDS = float(os.environ.get("BURRTXT_SECONDS", "120"))
QUERIES = re.compile(r"(^    (find|count)\b.*\n)+", re.MULTILINE)


def designers_files(bench: Bench) -> Iterator[Row]:
    if not (folder := bench.find_path("burrs")):
        return
    burrtxt = bench.find_peer("burrtxt")
    for path in sorted(folder.glob("*.xmpuzzle")):
        ours = bench.run_spec(with_one_query(bench, path, "count separable distinct"), may_stop=True)
        counts = [answer["value"] for answer in ours.answers()]
        note = f"{', '.join(counts)} separable"
        if not burrtxt:
            yield Row(path.stem, ours, note=note)
            continue
        command = [str(burrtxt), "-r", "-d", "-q", "-o", "all", str(path)]
        theirs = bench.run(command, partial(has_solutions, counts), timeout=PEER_SECONDS)
        yield Row(path.stem, ours, "burrTxt", theirs, note)


def with_one_query(bench: Bench, path: Path, query: str) -> Path:
    """A BurrTools file as a spec that asks only this of each problem."""
    spec = bench.run([bench.binary, "convert", "--to", "puzzle", path], lambda run: run.status == 0).output
    return bench.write(f"{path.stem}.puzzle", QUERIES.sub(f"    {query}\n", spec))


def has_solutions(counts: list[str], run: Run) -> bool:
    return re.findall(r"(\d+) solutions found", run.output) == counts


WORKLOADS: dict[str, Workload] = {"burrs-files": designers_files}
