"""A peer for the heaviest packing of a square: one Boolean for each placement, solved by CP-SAT on one thread.

Usage: baseline_rucksack.py SIDE SECONDS KINDS
where KINDS is JSON such as `[["##./.##", 2, 35]]`: each piece with its most copies and its weight.
It prints the lower bound and the upper bound.
"""

import json
import sys

from baseline_packing import placements
from ortools.sat.python import cp_model


def main() -> None:
    side, seconds, kinds = int(sys.argv[1]), float(sys.argv[2]), json.loads(sys.argv[3])
    model, weights, areas = cp_model.CpModel(), [], []
    over: dict[tuple[int, int], list[cp_model.IntVar]] = {}
    for picture, most, weight in kinds:
        copies, used = model.new_int_var(0, most, ""), []
        for cells in placements(picture, side):
            used.append(model.new_bool_var(""))
            for cell in sorted(cells):
                over.setdefault(cell, []).append(used[-1])
        model.add(sum(used) == copies)
        weights.append(weight * copies)
        areas.append(picture.count("#") * copies)
    for rivals in over.values():
        model.add_at_most_one(rivals)
    # The cells imply it, but said outright it gives the solver the knapsack's bound.
    model.add(sum(areas) <= side * side)
    model.maximize(sum(weights))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = seconds
    if solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        print(round(solver.objective_value), round(solver.best_objective_bound))
    else:
        print(0, sum(most * weight for _, most, weight in kinds))


if __name__ == "__main__":
    main()
