"""Random puzzles for the survey, each as a spec and as the data for a textbook program."""

import math
import random
from dataclasses import dataclass
from typing import Any

from survey_grids import BALLS, CUBES, HEXAGONS, SQUARES, TRIANGLES, Cell, Lattice, random_grid

PACKINGS = ["maximize covered", "maximize pieces", "maximize weight"]
COVERINGS = ["minimize pieces", "minimize weight"]
TILINGS = ["find", "find", "count", "count", "count distinct", "list 5", "find forced"]
LOCATIONS = ["minimize time", "minimize total time", "maximize reached", "minimize sources"]
ROUTES = ["find path", "minimize walls", "maximize safe"]


@dataclass(frozen=True)
class Case:
    title: str
    spec: str
    # What `baseline_survey.py` reads.
    model: dict[str, Any]


def random_case(rng: random.Random) -> Case:
    while True:
        if case := (random_tile if rng.random() < 0.6 else random_spread)(rng):
            return case


def between(least: int, most: int, rng: random.Random) -> int:
    """A size whose logarithm is uniform."""
    return round(math.exp(rng.uniform(math.log(least), math.log(most))))


def title(lattice: Lattice, style: str, cells: list[Cell], query: str) -> str:
    return f"{query}, {len(cells)} cells, {'cube' if lattice is CUBES else lattice.name} lattice, {style}"


def random_tile(rng: random.Random) -> Case | None:
    lattice = rng.choice([SQUARES] * 4 + [CUBES, HEXAGONS, TRIANGLES, BALLS])
    query = rng.choice(PACKINGS * 2 + COVERINGS + TILINGS)
    style, board = random_grid(lattice, between(60, 600, rng) if lattice.has_layers else between(200, 6400, rng), rng)
    pieces = [
        lattice.random_piece(rng.randint(2, 5 + (lattice is TRIANGLES)), rng) for _ in range(rng.choice([1, 1, 2]))
    ]
    if query in COVERINGS:
        pieces.append([(0, 0, 0)])
    if query in TILINGS:
        board = packed_cells(lattice, pieces, board, rng)
    placements = [lattice.placements(piece, board) for piece in pieces]
    if len(board) < 20 or not all(placements):
        return None
    is_limited = query not in TILINGS and len(pieces) > 1 and rng.random() < 0.3
    most = [rng.randint(1, len(board) // 10) if is_limited and index == 0 else None for index in range(len(pieces))]
    weights = [rng.randint(1, 9) if "weight" in query else 1 for _ in pieces]

    def mark(cell: Cell) -> str:
        return "^v"[(cell[0] + cell[1]) % 2] if lattice is TRIANGLES else "X"

    lines = [f"lattice {lattice.name}", "legend { open: . / wall: # }"]
    lines.append("grid " + lattice.picture(dict.fromkeys(board, "."), "#"))
    for index, piece in enumerate(pieces):
        lines.append(f"piece p{index} " + lattice.picture({cell: mark(cell) for cell in piece}, "."))
        lines.append(f"pieces {f'0..{most[index]}' if most[index] else 'any'} p{index}")
        lines += [f"weight {weights[index]} for p{index}"] * ("weight" in query)
    lines += ["allow gaps"] * (query in PACKINGS) + [query]
    values = [len(piece) for piece in pieces] if query == "maximize covered" else weights
    model = {"query": query, "cells": len(board), "placements": placements, "most": most, "values": values}
    return Case(title(lattice, style, board, query), "tile {\n" + "\n".join(lines) + "\n}\n", model)


def packed_cells(lattice: Lattice, pieces: list[list[Cell]], board: list[Cell], rng: random.Random) -> list[Cell]:
    """What a greedy packing covers, so that there is a tiling. One board in five then loses a piece's area."""
    covered: set[int] = set()
    placements = [it for piece in pieces for it in lattice.placements(piece, board)]
    for placement in sorted(placements, key=lambda it: (it[0], rng.random())):
        if covered.isdisjoint(placement):
            covered.update(placement)
    if covered and rng.random() < 0.2:
        covered.difference_update(rng.sample(sorted(covered), min(len(pieces[0]), len(covered))))
    return [board[place] for place in sorted(covered)]


def random_spread(rng: random.Random) -> Case | None:
    lattice = rng.choice([SQUARES] * 3 + [CUBES, HEXAGONS, TRIANGLES])
    query = rng.choice(LOCATIONS * 3 + ROUTES)
    has_few_targets = rng.random() < 0.3
    is_large = query in ("find path", "minimize walls") or query in LOCATIONS and has_few_targets
    style, free = random_grid(lattice, between(300, 100_000 if is_large else 10_000, rng), rng)
    cells = largest_region(lattice, free)
    if len(cells) < 40:
        return None
    places = {cell: place for place, cell in enumerate(cells)}
    links = [(places[cell], places[it]) for cell in cells for it in lattice.neighbours(cell) if it in places]
    order = rng.sample(range(len(cells)), len(cells))
    lines = [f"lattice {lattice.name}"]
    model: dict[str, Any] = {"query": query, "cells": len(cells), "links": links}
    if query in ROUTES:
        sites, order = order[: (count := rng.randint(1, 4))], order[count:]
        targets = [] if query == "maximize safe" else order[: rng.randint(1, 8)]
        marks = {**dict.fromkeys(sites, "*"), **dict.fromkeys(targets, "t")}
        model["count"] = rng.randint(2, 10)
        asked = f"{query} with {model['count']} walls" if query == "maximize safe" else query
    else:
        is_anywhere = rng.random() < 0.5
        candidates = [] if is_anywhere else order[: between(10, min(300, len(cells) // 3), rng)]
        sites, order = candidates or order, order[len(candidates) :]
        targets = order[: between(3, 20, rng)] if has_few_targets else order
        marks = {**dict.fromkeys(candidates, "o"), **dict.fromkeys(targets if has_few_targets else [], "t")}
        model["count"] = between(1, min(10, len(targets) - 1), rng)
        model["within"] = between(1, 6, rng) if is_anywhere and not has_few_targets else between(4, 40, rng)
        lines.append(f"choose {model['count']}" + " anywhere" * is_anywhere)
        asked = query + f" within {model['within']}" * (query in ("maximize reached", "minimize sources"))
    slow = [place for place in order if place not in marks and rng.random() < 0.3] if rng.random() < 0.25 else []
    if slow and query in (*LOCATIONS, "find path"):
        marks |= dict.fromkeys(slow, "m")
        model["slow"] = slow
        lines.append("cost 3 for m")
    roles = {"open": ".m", "wall": "#", "source": "*", "target": "t", "candidate": "o"}
    used = {".", "#", *marks.values()}
    listed = {role: [it for it in symbols if it in used] for role, symbols in roles.items()}
    lines.append("legend { " + "; ".join(f"{role}: {' '.join(it)}" for role, it in listed.items() if it) + " }")
    lines += ["grid " + lattice.picture({cell: marks.get(places[cell], ".") for cell in cells}, "#"), asked]
    model |= {"sites": sites, "targets": targets}
    return Case(title(lattice, style, cells, asked), "spread {\n" + "\n".join(lines) + "\n}\n", model)


def largest_region(lattice: Lattice, cells: list[Cell]) -> list[Cell]:
    unseen = set(cells)
    regions: list[list[Cell]] = [[]]
    for start in cells:
        if start in unseen:
            unseen.remove(start)
            regions.append(region := [start])
            for cell in region:
                found = [it for it in lattice.neighbours(cell) if it in unseen]
                unseen.difference_update(found)
                region += found
    largest = max(regions, key=len)
    return sorted(largest)
