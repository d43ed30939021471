"""Exact wall placement with CP-SAT on one worker. Usage: baseline_walls.py FILE K, on a 14502 input.

Each open cell is a wall, safe or reached. A safe cell's neighbours are safe or walls, and none is a source.
"""

import sys
from pathlib import Path

from ortools.sat.python import cp_model

OPEN, SOURCE = 0, 2


def most_safe(grid: dict[tuple[int, int], int], walls: int) -> int:
    cells = [cell for cell, value in grid.items() if value == OPEN]
    model = cp_model.CpModel()
    wall, safe = ({cell: model.new_bool_var("") for cell in cells} for _ in range(2))
    for cell in cells:
        row, column = cell
        model.add(wall[cell] + safe[cell] <= 1)
        for near in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if grid.get(near) == SOURCE:
                model.add(safe[cell] <= 0)
            elif grid.get(near) == OPEN:
                model.add(safe[cell] <= safe[near] + wall[near])
    model.add(sum(wall.values()) == walls)
    model.maximize(sum(safe.values()))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
    if solver.solve(model) != cp_model.OPTIMAL:
        sys.exit("no optimum was found")
    return round(solver.objective_value)


if __name__ == "__main__":
    _, width, *values = map(int, Path(sys.argv[1]).read_text().split())
    print(most_safe({divmod(index, width): value for index, value in enumerate(values)}, int(sys.argv[2])))
