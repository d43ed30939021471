"""Textbook integer programs for choosing sources, on one thread. It prints a lower and an upper bound.

Usage: baseline_sites.py cp-sat|highs SECONDS MAP (sources T | reached K T | total K)

In MAP, `.` is a cell to reach and `#` a wall. A digit is a cell to reach that takes so many ticks to enter.
Sources stand on `o`, or anywhere if there is none.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import math
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse  # type: ignore[import-untyped]
from scipy.sparse.csgraph import dijkstra  # type: ignore[import-untyped]

SITES_AT_A_TIME = 64


@dataclass
class Map:
    links: Any
    sites: Any
    targets: Any

    def within(self, ticks: int) -> Any:
        """A row for each target, which holds one more than its tick from each site that is in time."""
        parts = []
        for first in range(0, len(self.sites), SITES_AT_A_TIME):
            sites = self.sites[first : first + SITES_AT_A_TIME]
            times = dijkstra(self.links, indices=sites, limit=ticks)[:, self.targets]
            parts.append(sparse.csr_array(np.where(times <= ticks, times + 1, 0)))
        return sparse.vstack(parts).T.tocsr()


def read(path: Path) -> Map:
    grid = np.array([list(row) for row in path.read_text().split()])
    is_free = grid != "#"
    numbers = np.cumsum(is_free).reshape(grid.shape) - 1
    across, down = is_free[:, 1:] & is_free[:, :-1], is_free[1:] & is_free[:-1]
    ones = np.r_[numbers[:, 1:][across], numbers[1:][down]]
    others = np.r_[numbers[:, :-1][across], numbers[:-1][down]]
    starts, ends, is_digit = np.r_[ones, others], np.r_[others, ones], np.char.isdigit(grid)
    costs = np.where(is_digit, grid, "1")[is_free].astype(float)
    links = sparse.csr_array((costs[ends], (starts, ends)), shape=(len(costs),) * 2)
    sites = numbers[grid == "o"] if "o" in grid else numbers[is_free]
    return Map(links, sites, numbers[(grid == ".") | is_digit])


def least(solver: str, rows: Any, sources: int | None, seconds: float) -> tuple[int, int, Any]:
    """Bounds on the fewest sites that serve every row, or on the fewest rows that so many leave unserved.

    Equal rows are merged. It also gives the best choice.
    """
    rows.sort_indices()
    counts: dict[bytes, list[int]] = {}
    for row in range(rows.shape[0]):
        counts.setdefault(rows.indices[rows.indptr[row] : rows.indptr[row + 1]].tobytes(), []).append(row)
    rows = (rows[[equals[0] for equals in counts.values()]] > 0).astype(float)
    sites = rows.shape[1]
    costs = np.ones(sites)
    if sources is not None:
        costs = np.r_[np.zeros(sites), [len(equals) for equals in counts.values()]]
        rows = sparse.hstack([rows, sparse.eye_array(rows.shape[0])]).tocsr()
    solve = with_highs if solver == "highs" else with_cp_sat
    low, values = solve(rows, costs, sites, sources, max(seconds - time.process_time(), 0.1))
    high = costs.sum() if values is None else costs @ values
    return math.ceil(max(low, 0) - 1e-6), round(high), None if values is None else values[:sites] > 0.5


def with_highs(rows: Any, costs: Any, sites: int, sources: int | None, seconds: float) -> tuple[float, Any]:
    from scipy.optimize import Bounds, LinearConstraint, milp  # type: ignore[import-untyped]

    is_site = np.arange(len(costs)) < sites
    rules = [LinearConstraint(rows, lb=1)]
    if sources is not None:
        rules.append(LinearConstraint(is_site.astype(float), ub=sources))
    options = {"mip_rel_gap": 0, "time_limit": seconds}
    result = milp(costs, constraints=rules, integrality=is_site, bounds=Bounds(0, 1), options=options)
    return result.mip_dual_bound or 0, result.x


def with_cp_sat(rows: Any, costs: Any, sites: int, sources: int | None, seconds: float) -> tuple[float, Any]:
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    taken = [model.new_bool_var("") for _ in costs]
    for row in np.split(rows.indices, rows.indptr[1:-1]):
        model.add_bool_or([taken[column] for column in row])
    if sources is not None:
        model.add(sum(taken[:sites]) <= sources)
    model.minimize(cp_model.LinearExpr.weighted_sum(taken, [int(cost) for cost in costs]))
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, seconds
    solver.parameters.optimize_with_core = True
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return 0, None
    return solver.best_objective_bound, np.array([solver.value(column) for column in taken])


def least_total(solver: str, ground: Map, sources: int, seconds: float) -> tuple[int, int]:
    """A target's tick is the number of radii within which it has no source. Radii are added until they suffice."""
    radii, low, high = 8, 0, len(ground.targets) * ground.links.shape[0]
    while low < high and time.process_time() < seconds:
        times = ground.within(radii - 1)
        rows = sparse.vstack([(times > 0) > (times > radius + 1) for radius in range(radii)]).tocsr()
        bound, _, chosen = least(solver, rows, sources, seconds)
        low, radii = max(low, bound), radii + radii // 2
        if chosen is not None and chosen.any():
            total = dijkstra(ground.links, indices=ground.sites[chosen], min_only=True)[ground.targets].sum()
            high = int(min(high, total))
    return low, high


def main() -> None:
    solver, seconds, ground, query = sys.argv[1], float(sys.argv[2]), read(Path(sys.argv[3])), sys.argv[4]
    numbers = [int(word) for word in sys.argv[5:]]
    if query == "sources":
        print(*least(solver, ground.within(numbers[0]), None, seconds)[:2])
    elif query == "reached":
        low, high, _ = least(solver, ground.within(numbers[1]), numbers[0], seconds)
        print(len(ground.targets) - high, len(ground.targets) - low)
    else:
        print(*least_total(solver, ground, numbers[0], seconds))


if __name__ == "__main__":
    main()
