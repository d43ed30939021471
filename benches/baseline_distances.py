"""Every cell's distance from the first cell of a raster, by scikit-image.

Usage: baseline_distances.py COSTS [TICKS DIAGONAL]

MCP takes a diagonal to be as long as a straight move, so its distances are not ours. With TICKS, this checks ours instead:
under positive costs, only the true distances satisfy Bellman's equations.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import sys
from itertools import product
from typing import Any

import numpy as np

# Ours rounds a cost of fifteen digits to about eight places.
TOLERANCE = 1e-6


def satisfies_bellman(costs: Any, ticks: Any, diagonal: float) -> bool:
    (rows, columns), padded = ticks.shape, np.pad(ticks, 1, constant_values=np.inf)
    best = np.full(ticks.shape, np.inf)
    for down, right in product(range(3), repeat=2):
        if (down, right) != (1, 1):
            factor = 1 if 1 in (down, right) else diagonal
            best = np.minimum(best, padded[down : down + rows, right : right + columns] + factor * costs)
    best[0, 0] = 0
    return bool(np.abs(best - ticks).max() < TOLERANCE)


def main() -> None:
    costs = np.loadtxt(sys.argv[1], delimiter=",")
    if len(sys.argv) > 2:
        sys.exit(not satisfies_bellman(costs, np.loadtxt(sys.argv[2], delimiter=","), float(sys.argv[3])))
    from skimage.graph import MCP  # type: ignore[import-not-found, unused-ignore]

    print(MCP(costs, fully_connected=True).find_costs([(0, 0)])[0].max())


if __name__ == "__main__":
    main()
