"""A hill climb for the least total time, from the centres that k-means finds. It prints the total that it ends with.

Usage: baseline_climb.py MAP K, with a map as for baseline_sites.py, all in one piece.

It moves one source at a time along a row or a column, by a stride that halves whenever no move helps.
"""

import sys
from itertools import product
from pathlib import Path
from typing import Any

from baseline_sites import read  # First, since it keeps NumPy to one thread.

# isort: split
import numpy as np
from scipy.cluster.vq import kmeans2  # type: ignore[import-untyped]
from scipy.sparse.csgraph import dijkstra  # type: ignore[import-untyped]


def main() -> None:
    path, count = Path(sys.argv[1]), int(sys.argv[2])
    ground, cells = read(path), np.argwhere(np.array([list(row) for row in path.read_text().split()]) != "#")

    def nearest(point: Any) -> int:
        return int(np.abs(cells - point).sum(axis=1).argmin())

    def total(chosen: list[int]) -> int:
        return int(dijkstra(ground.links, indices=chosen, min_only=True)[ground.targets].sum())

    chosen = [nearest(centre) for centre in kmeans2(cells.astype(float), count, minit="++", seed=1)[0]]
    least, stride = total(chosen), 16
    while stride:
        before = least
        for place, way in product(range(count), [(0, 1), (1, 0), (0, -1), (-1, 0)]):
            other = [*chosen[:place], nearest(cells[chosen[place]] + stride * np.array(way)), *chosen[place + 1 :]]
            least, chosen = min((least, chosen), (total(other), other))
        stride //= 1 if least < before else 2
    print(least)


if __name__ == "__main__":
    main()
