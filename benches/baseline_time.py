"""Exact k-supplier with CP-SAT on one worker. Usage: baseline_time.py FILE [CPU_SECONDS], on a 17142 input.

It bisects on the radius. Each radius is a set cover over a growing pool of targets, without dominated rows.
A row-weighting local search tries first, and only CP-SAT may refute a radius. It prints its two bounds.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python import cp_model
from scipy.sparse import csr_matrix  # type: ignore[import-untyped]
from scipy.sparse.csgraph import breadth_first_order  # type: ignore[import-untyped]

Array = NDArray[Any]
OPEN, WALL, CANDIDATE = 0, 1, 2
FAR = 65535


def least_time(grid: Array, k: int, cpu_seconds: float) -> tuple[int, int]:
    """A lower and an upper bound, which are equal unless the time ran out."""
    ticks, sites, targets = distances(grid), np.argwhere(grid == CANDIDATE), np.argwhere(grid == OPEN)
    if not len(targets):
        return 0, 0
    random, nearest = np.random.default_rng(0), ticks.min(0)
    pool, best = {int(nearest.argmax()): ticks[:, nearest.argmax()].copy()}, [0]
    while len(best) < k:
        farthest = int(ticks[best].min(0).argmax())
        pool[farthest] = ticks[:, farthest].copy()
        best.append(next(int(site) for site in np.argsort(pool[farthest]) if site not in best))
    low, high = int(nearest.max()), int(ticks[best].min(0).max())
    while low < high:
        radius, chosen = (low + high - 1) // 2, best
        while high > radius:
            seconds_left = cpu_seconds - time.process_time()
            if seconds_left <= 0:
                return low, high
            rows = undominated(np.array(list(pool.values())) <= radius)
            try:
                cover = local_search(rows, chosen, random) or exact_cover(rows, k, seconds_left)
            except TimeoutError:
                return low, high
            if cover is None:
                low = radius + 1
                break
            chosen = cover + [site for site in range(len(sites)) if site not in cover][: k - len(cover)]
            reached = ticks[chosen].min(0)
            if reached.max() < high:
                best, high = chosen, int(reached.max())
            # Pool the worst target in each quadrant of each chosen source.
            late = np.flatnonzero(reached > radius)
            owners = ticks[np.ix_(np.array(chosen), late)].argmin(0)
            quadrants = owners * 4 + (targets[late] > sites[chosen][owners]) @ [2, 1]
            for quadrant in np.unique(quadrants):
                members = late[quadrants == quadrant]
                worst = int(members[reached[members].argmax()])
                pool[worst] = ticks[:, worst].copy()
    return low, high


def distances(grid: Array) -> Array:
    """The ticks from each candidate to each target."""
    free = grid != WALL
    size = int(free.sum())
    numbers = np.full(grid.shape, -1, np.int32)
    numbers[free] = np.arange(size)
    across, down = free[:, :-1] & free[:, 1:], free[:-1] & free[1:]
    a = np.r_[numbers[:, :-1][across], numbers[:-1][down]]
    b = np.r_[numbers[:, 1:][across], numbers[1:][down]]
    graph = csr_matrix((np.ones(2 * len(a)), (np.r_[a, b], np.r_[b, a])), (size, size))
    candidates, is_target = numbers[grid == CANDIDATE], grid[free] == OPEN
    table = np.empty((len(candidates), int(is_target.sum())), np.uint16)
    for site, source in enumerate(candidates):
        order, parents = breadth_first_order(graph, source)
        # In this order, the ring after place e ends at 1 + the children of order[:e].
        children = np.cumsum(np.bincount(parents[parents >= 0], minlength=size)[order])
        ends = [0, 1]
        while ends[-1] < len(order):
            ends.append(1 + int(children[ends[-1] - 1]))
        ticks = np.full(size, FAR, np.uint16)
        ticks[order] = np.repeat(np.arange(len(ends) - 1, dtype=np.uint16), np.diff(ends))
        table[site] = ticks[is_target]
    return table


def undominated(rows: Array) -> Array:
    """Drops each row that holds another."""
    ones = rows.astype(np.float32)
    sizes = ones.sum(1)
    order = np.argsort(sizes, kind="stable")
    ones, sizes = ones[order], sizes[order]
    kept: Array = rows[order[~np.triu(ones @ ones.T == sizes[:, None], 1).any(0)]]
    return kept


def local_search(rows: Array, start: list[int], random: np.random.Generator) -> list[int] | None:
    """Swaps columns, with growing weights on the bare rows, until it has a cover or gives up."""
    ones = rows.astype(np.float32)
    chosen, weights, tabu = list(start), np.ones(len(rows), np.float32), (-1, -1)
    for _ in range(8 * len(rows)):
        held = ones[:, chosen]
        coverers = held.sum(1)
        bare = np.flatnonzero(coverers == 0)
        if not len(bare):
            return chosen
        options = np.flatnonzero(rows[bare[random.integers(len(bare))]])
        once = np.flatnonzero(coverers == 1)
        owned = held[once] * weights[once, None]
        gains = weights[bare] @ ones[bare][:, options]
        changes = gains[:, None] + ones[once][:, options].T @ owned - owned.sum(0)
        changes[options == tabu[0]] -= 1e6
        changes[:, tabu[1]] -= 1e6
        option, slot = map(int, np.unravel_index(changes.argmax(), changes.shape))
        tabu, chosen[slot] = (chosen[slot], slot), int(options[option])
        weights[bare] += 1
    return None


def exact_cover(rows: Array, k: int, seconds: float) -> list[int] | None:
    """At most k columns that cover every row, or None if there are none."""
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    is_chosen = [model.new_bool_var("") for _ in range(rows.shape[1])]
    for row in rows:
        model.add_bool_or([is_chosen[site] for site in np.flatnonzero(row)])
    model.add(sum(is_chosen) <= k)
    model.minimize(sum(is_chosen))
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
    solver.parameters.max_time_in_seconds, solver.parameters.stop_after_first_solution = seconds, True
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        return None
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise TimeoutError
    return [site for site, variable in enumerate(is_chosen) if solver.value(variable)]


def main() -> None:
    numbers = np.array(Path(sys.argv[1]).read_text().split(), dtype=np.int32)
    side, k = map(int, numbers[:2])
    print(*least_time(numbers[2:].reshape(side, side), k, float(sys.argv[2]) if len(sys.argv) > 2 else 200.0))


if __name__ == "__main__":
    main()
