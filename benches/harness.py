"""Measures whole processes, checks their answers and lays the figures out as a table."""

import importlib.util
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

Command = Sequence[str | Path]


class WrongAnswer(Exception):
    """A program failed, or gave another answer than the known one."""


@dataclass(frozen=True)
class Run:
    """What one process cost and printed."""

    cpu_seconds: float
    wall_seconds: float
    peak_mib: float
    status: int
    output: str
    timed_out: bool = False
    errors: str = ""
    # The same command's run with the other build, if two are compared.
    other_build: "Run | None" = None

    def answers(self) -> list[dict[str, Any]]:
        """The answer records, if this was a run of puzzlespec."""
        records = (json.loads(line) for line in self.output.splitlines())
        return [record["answer"] for record in records if "answer" in record]


@dataclass(frozen=True)
class Row:
    """One line of the table: our run, and perhaps another to hold it against."""

    workload: str
    ours: Run | None
    against: str = ""
    theirs: Run | None = None
    note: str = ""
    by_wall_time: bool = False


@dataclass
class Bench:
    """What a workload works with."""

    binary: Path
    scratch: Path
    repeat: int = 1
    peers: dict[str, Path] = field(default_factory=dict)
    # A second build of puzzlespec, which takes the place of the peers.
    other_build: Path | None = None
    # Of the surveys.
    seed: int = 1

    def write(self, name: str, text: str) -> Path:
        """Puts an input in the scratch folder."""
        path = self.scratch / name
        path.write_text(text, encoding="utf-8")
        return path

    def find_peer(self, name: str) -> Path | None:
        """The peer of this name, if it is to run and can be found."""
        return None if self.other_build else self.find_path(name)

    def find_path(self, name: str) -> Path | None:
        """The path given as `--peer NAME=PATH`, or else the program of that name on the PATH."""
        if found := self.peers.get(name) or shutil.which(name):
            return Path(found)
        print(f"skipping {name}: pass --peer {name}=PATH", file=sys.stderr)
        return None

    def can_import(self, module: str) -> bool:
        """Whether a peer that needs this module can run under `sys.executable`."""
        if self.other_build:
            return False
        if importlib.util.find_spec(module):
            return True
        print(f"skipping {module}: {sys.executable} cannot import it", file=sys.stderr)
        return False

    def run_spec(self, spec: Path, *options: str, threads: int = 1, may_stop: bool = False) -> Run:
        """Runs a spec, whose finished queries must each meet an `expect` unless it `may_stop`."""

        def is_right(run: Run) -> bool:
            if may_stop:
                return run.status in (0, 3)
            return run.status == 0 and {answer["met"] for answer in run.answers()} == {True}

        return self.run([self.binary, "run", "--format", "json", "--threads", str(threads), *options, spec], is_right)

    def run(
        self, command: Command, is_right: Callable[[Run], bool], stdin: Path | None = None, timeout: float | None = None
    ) -> Run:
        """Runs a command `repeat` times, checks each run, and gives the one with the median CPU time.

        If it is puzzlespec's and there is another build, the two take turns.
        """
        commands = [command]
        if self.other_build and str(self.binary) in map(str, command):
            commands.append([self.other_build if str(word) == str(self.binary) else word for word in command])
        runs: list[list[Run]] = [[] for _ in commands]
        for _ in range(self.repeat):
            for words, its_runs in zip(commands, runs, strict=True):
                run = self._measure(words, stdin, timeout)
                if run.timed_out:
                    return run
                if not is_right(run):
                    line, printed = " ".join(map(str, words)), run.output[-500:] + run.errors[-500:]
                    raise WrongAnswer(f"`{line}` exited with {run.status} and printed: {printed}")
                its_runs.append(run)
        ours, *others = (sorted(its_runs, key=lambda run: run.cpu_seconds)[self.repeat // 2] for its_runs in runs)
        return replace(ours, other_build=others[0]) if others else ours

    def _measure(self, command: Command, stdin: Path | None, timeout: float | None) -> Run:
        # Linux charges a child with the peak memory of its parent, so a small parent stands between.
        gnu_time = shutil.which("time") if sys.platform == "linux" else None
        if not gnu_time:
            return measure(command, stdin, self.scratch, timeout)
        peak_kib = self.scratch / "peak-kib"
        run = measure([gnu_time, "--format=%M", f"--output={peak_kib}", *command], stdin, self.scratch, timeout)
        return run if run.timed_out else replace(run, peak_mib=int(peak_kib.read_text().split()[-1]) / 1024)


Workload = Callable[[Bench], Iterable[Row]]


def measure(command: Command, stdin: Path | None, folder: Path, timeout: float | None) -> Run:
    """Runs a command once in the folder, and ends it and its children at the timeout."""
    output, errors = folder / "output", folder / "errors"
    with open(stdin or os.devnull, "rb") as source, output.open("wb") as sink, errors.open("wb") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=sink, stderr=log, cwd=folder, start_new_session=True)
    alarm = threading.Timer(timeout or threading.TIMEOUT_MAX, os.killpg, (process.pid, signal.SIGKILL))
    alarm.start()
    try:
        _, status, usage = os.wait4(process.pid, 0)
    except KeyboardInterrupt:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    finally:
        alarm.cancel()
    wall_seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    timed_out = timeout is not None and wall_seconds >= timeout
    return Run(
        cpu_seconds=wall_seconds if timed_out else usage.ru_utime + usage.ru_stime,
        wall_seconds=wall_seconds,
        peak_mib=usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
        status=process.returncode,
        output=output.read_text(encoding="utf-8", errors="replace"),
        timed_out=timed_out,
        errors=errors.read_text(encoding="utf-8", errors="replace"),
    )


TABLE_HEAD = (
    "| workload | CPU s | wall s | peak MiB | against | its time, s | its time / ours | note |\n"
    "| --- | ---: | ---: | ---: | --- | ---: | ---: | --- |"
)


def timed(seconds: float) -> Run:
    """A time that a program took of itself, without its start."""
    return Run(cpu_seconds=seconds, wall_seconds=seconds, peak_mib=0, status=0, output="")


def table_line(row: Row) -> str:
    """A row in Markdown. A ratio above 1 means that ours is faster."""

    def seconds(run: Run) -> float:
        return run.wall_seconds if row.by_wall_time else run.cpu_seconds

    if not row.ours:
        return f"| {row.workload} | | | | | | | {row.note} |"
    ours = [figure(row.ours.cpu_seconds), figure(row.ours.wall_seconds), f"{row.ours.peak_mib:.0f}"]
    theirs = ["", ""]
    if row.theirs:
        over = "over " if row.theirs.timed_out else ""
        ratio = seconds(row.theirs) / max(seconds(row.ours), 1e-6)
        theirs = [over + figure(seconds(row.theirs)), over + figure(ratio)]
    against = f"{row.against} (wall time)" if row.by_wall_time else row.against
    return "| " + " | ".join([row.workload, *ours, against, *theirs, row.note]) + " |"


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}" if value >= 0.001 else f"{value:.4f}"
