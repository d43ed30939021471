"""Textbook programs for the survey's puzzles, on one thread: HiGHS for optima, and CP-SAT for tilings.

Usage: baseline_survey.py MODEL.json. It prints the value as puzzlespec does, and runs until it has it.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from baseline_sites import Map, least, least_total
from scipy import sparse  # type: ignore[import-untyped]
from scipy.optimize import Bounds, LinearConstraint, milp  # type: ignore[import-untyped]
from scipy.sparse.csgraph import dijkstra  # type: ignore[import-untyped]

Model = dict[str, Any]
NO_LIMIT = 1e6


def minimum(costs: Any, rules: list[Any], low: Any = 0, high: Any = 1) -> int | None:
    result = milp(costs, constraints=rules, integrality=1, bounds=Bounds(low, high), options={"mip_rel_gap": 0})
    return None if result.x is None else round(result.fun)


def best_tiling(model: Model) -> int | None:
    columns = [(piece, cells) for piece, its in enumerate(model["placements"]) for cells in its]
    entries = np.array([(cell, column) for column, (_, cells) in enumerate(columns) for cell in cells])
    covers = sparse.csr_array((np.ones(len(entries)), entries.T), shape=(model["cells"], len(columns)))
    pieces, sign = np.array([piece for piece, _ in columns]), -1 if model["query"].startswith("max") else 1
    rules = [LinearConstraint(covers, lb=max(sign, 0), ub=1)]
    rules += [LinearConstraint(1.0 * (pieces == piece), ub=most) for piece, most in enumerate(model["most"]) if most]
    value = minimum(sign * np.array(model["values"])[pieces], rules)
    return value and sign * value


def tilings(model: Model) -> int | str | None:
    """`count distinct` is given the plain count, which is the least that a textbook program would do."""
    from ortools.sat.python import cp_model

    program, solver = cp_model.CpModel(), cp_model.CpSolver()
    columns = [(program.new_bool_var(""), cells) for its in model["placements"] for cells in its]
    over: list[list[cp_model.IntVar]] = [[] for _ in range(model["cells"])]
    for is_used, cells in columns:
        for cell in cells:
            over[cell].append(is_used)
    for rivals in over:
        program.add_exactly_one(rivals)
    solver.parameters.num_workers = 1

    class Counter(cp_model.CpSolverSolutionCallback):
        count = 0

        def on_solution_callback(self) -> None:
            self.count += 1
            if model["query"] == f"list {self.count}":
                self.stop_search()

    if not model["query"].startswith("find"):
        solver.parameters.enumerate_all_solutions = True
        solver.solve(program, counter := Counter())
        return counter.count
    if solver.solve(program) == cp_model.INFEASIBLE:
        return None
    if model["query"] == "find":
        return "some"
    forced = [is_used for is_used, _ in columns]
    while forced := [is_used for is_used in forced if solver.value(is_used)]:
        program.add_bool_or([~is_used for is_used in forced])
        if solver.solve(program) == cp_model.INFEASIBLE:
            break
    return len(forced)


def location(model: Model, ground: Map) -> int | None:
    count, query = model["count"], model["query"]
    if query == "minimize total time":
        return least_total("highs", ground, count, NO_LIMIT)[0]
    if query == "maximize reached":
        return len(ground.targets) - least("highs", ground.within(model["within"]), count, NO_LIMIT)[0]

    def fewest(ticks: int) -> int | None:
        rows = ground.within(ticks)
        return least("highs", rows, None, NO_LIMIT)[0] if np.diff(rows.indptr).all() else None

    if query == "minimize sources":
        return fewest(model["within"])
    low, high = 0, int(dijkstra(ground.links, indices=ground.sites[:count], min_only=True)[ground.targets].max())
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if (fewest(middle) or count + 1) <= count else (middle + 1, high)
    return low


def walls(model: Model, ground: Map) -> int | None:
    """Each cell is safe, a wall or reached, and a safe cell's neighbours are safe or walls."""
    cells, (ones, others) = model["cells"], ground.links.nonzero()
    each = sparse.eye_array(cells, format="csr")
    rules = [LinearConstraint(sparse.hstack([each[ones] - each[others], -each[others]]), ub=0)]
    rules.append(LinearConstraint(sparse.hstack([each, each]), ub=1))
    is_wall, low, high = np.repeat([0.0, 1.0], cells), np.zeros(2 * cells), np.ones(2 * cells)
    high[ground.sites] = high[cells + ground.sites] = 0
    if model["query"] == "minimize walls":
        low[ground.targets] = 1
        return minimum(is_wall, rules, low, high)
    value = minimum(is_wall - 1, [*rules, LinearConstraint(is_wall, model["count"], model["count"])], low, high)
    return value and -value


def solve(model: Model) -> int | str | None:
    query = model["query"]
    if "placements" in model:
        return best_tiling(model) if query.startswith(("max", "min")) else tilings(model)
    costs, ends = np.ones(model["cells"]), np.array(model["links"]).T
    costs[model.get("slow", [])] = 3
    links = sparse.csr_matrix((costs[ends[1]], ends), shape=(model["cells"],) * 2)
    ground = Map(links, np.array(model["sites"]), np.array(model["targets"], int))
    if query == "find path":
        return int(dijkstra(links, indices=ground.sites, min_only=True)[ground.targets].min())
    return walls(model, ground) if query in ("minimize walls", "maximize safe") else location(model, ground)


if __name__ == "__main__":
    value = solve(json.loads(Path(sys.argv[1]).read_text()))
    print("none" if value is None else value)
