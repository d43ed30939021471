"""spopt's p-median and maximal covering location models, solved by HiGHS on one thread. It prints the optimum.

Usage: baseline_location.py SECONDS SITES PEOPLE K [WITHIN]

Both files are CSV. SITES has an `o` for each candidate, and no walls. The system ends it after SECONDS of CPU time.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import resource
import sys

import numpy as np
import pulp  # type: ignore[import-not-found, import-untyped, unused-ignore]
from spopt.locate import MCLP, PMedian  # type: ignore[import-not-found, import-untyped, unused-ignore]


def main() -> None:
    seconds, ground, population, count, *within = sys.argv[1:]
    resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
    sites = np.argwhere(np.loadtxt(ground, dtype=str, delimiter=",") == "o")
    people = np.loadtxt(population, delimiter=",")
    distances = np.abs(np.argwhere(people > 0)[:, None] - sites[None]).sum(axis=2)
    if within:
        model = MCLP.from_cost_matrix(distances, people[people > 0], float(within[0]), int(count))
    else:
        model = PMedian.from_cost_matrix(distances, people[people > 0], int(count))
    model.solve(pulp.HiGHS(msg=False, threads=1, gapRel=0), results=False)
    print(model.problem.objective.value())


if __name__ == "__main__":
    main()
