"""spopt's p-median and maximal covering location models, solved by HiGHS on one thread. It prints the optimum.

Usage: baseline_location.py SITES PEOPLE K [WITHIN]

Both files are CSV. SITES has an `o` for each candidate, and no walls.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import sys

import numpy as np
import pulp  # type: ignore[import-not-found, import-untyped, unused-ignore]
from spopt.locate import MCLP, PMedian  # type: ignore[import-not-found, import-untyped, unused-ignore]


def main() -> None:
    sites = np.argwhere(np.loadtxt(sys.argv[1], dtype=str, delimiter=",") == "o")
    people, count = np.loadtxt(sys.argv[2], delimiter=","), int(sys.argv[3])
    distances = np.abs(np.argwhere(people > 0)[:, None] - sites[None]).sum(axis=2)
    if len(sys.argv) > 4:
        model = MCLP.from_cost_matrix(distances, people[people > 0], float(sys.argv[4]), count)
    else:
        model = PMedian.from_cost_matrix(distances, people[people > 0], count)
    model.solve(pulp.HiGHS(msg=False, threads=1, gapRel=0), results=False)
    print(model.problem.objective.value())


if __name__ == "__main__":
    main()
