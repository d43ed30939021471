import itertools
import os
import signal
import subprocess
import sys
import threading
import time

import puzzlespec
import pytest
from dask.distributed import Client, Event, Variable

HARD = "tile { grid 30 x 30; pieces any pentominoes; count }"
posix = pytest.mark.skipif(os.name != "posix", reason="it sends signals")


def until_idle():
    """Returns once this process has used next to no CPU for a while, which a running solver never allows."""
    for _ in range(100):
        before = time.process_time()
        time.sleep(0.3)
        if time.process_time() - before < 0.005:
            return
    pytest.fail("the solver is still running")


def test_an_endless_list_is_taken_as_it_comes():
    tilings = puzzlespec.solutions("tile { grid 12 x 12; pieces any domino; list }")
    assert len(set(itertools.islice(tilings, 600))) == 600
    del tilings
    until_idle()


@posix
def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_solver():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        puzzlespec.run(HARD)
    signal.signal(signal.SIGINT, before)
    until_idle()


@posix
def test_ctrl_c_stops_the_command_in_good_order():
    spec = "tile { grid 2 x 2; pieces any domino; count }\n" + HARD
    words = [sys.executable, "-m", "puzzlespec", "run", "--format", "json", "-e", spec]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 3


def part(number, gate):
    """Part 3 waits in the middle of its first try, so that its worker is surely busy when it is killed."""
    answers = puzzlespec.run("tile { grid 3 x 20; pieces pentominoes; count }", shard=(number, 8), threads=1)
    if number == 3 and not Event(gate).is_set():
        Event(gate).set()
        Variable("victim").set(os.getpid())
        time.sleep(600)
    return answers


def test_a_count_survives_a_killed_worker():
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        parts = client.map(part, range(1, 9), gate="tried")
        os.kill(Variable("victim").get(timeout=120), getattr(signal, "SIGKILL", signal.SIGTERM))
        (answer,) = puzzlespec.merge(client.gather(parts))
    assert answer.value == 8
