"""Random grids on every lattice, with holes, rooms or corridors. It shares no geometry with puzzlespec."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, product

# A row, a column and a layer, counted from 0.
Cell = tuple[int, int, int]
Vector = tuple[int, int, int]


@dataclass(frozen=True)
class Lattice:
    """Each cell has a centre in space, with whole coordinates."""

    name: str
    centre: Callable[[int, int, int], Vector]
    # The square of the distance between the centres of neighbours.
    spacing: int
    has_layers: bool = False

    def neighbours(self, cell: Cell) -> Iterator[Cell]:
        for down, right, up in product((-1, 0, 1), (-1, 0, 1), (-1, 0, 1) if self.has_layers else (0,)):
            other = (cell[0] + down, cell[1] + right, cell[2] + up)
            if distance(self.centre(*cell), self.centre(*other)) == self.spacing:
                yield other

    def placements(self, piece: list[Cell], board: list[Cell]) -> list[tuple[int, ...]]:
        """Each way in which the piece lies on the board, as places in that list."""
        places = {self.centre(*cell): place for place, cell in enumerate(board)}
        shapes = self.turns([self.centre(*cell) for cell in piece])
        covers = ([places.get((x + a, y + b, z + c), -1) for a, b, c in it] for it in shapes for x, y, z in places)
        return sorted({tuple(sorted(cover)) for cover in covers if -1 not in cover})

    def turns(self, points: list[Vector]) -> list[list[Vector]]:
        """The congruent copies that start at the origin, but no mirror images of solids. Each point is next to an earlier one."""
        cells = [(0, 0, 0), (0, 1, 0)]
        steps = {minus(self.centre(*it), self.centre(*cell)) for cell in cells for it in self.neighbours(cell)}
        copies: list[list[Vector]] = [[(0, 0, 0)]]
        for point in points[1:]:
            copies = [
                [*copy, image]
                for copy in copies
                for image in {minus(earlier, step) for earlier in copy for step in steps}
                if all(distance(image, it) == distance(point, own) for it, own in zip(copy, points, strict=False))
            ]
        return [copy for copy in copies if volumes(copy) == volumes(points)]

    def picture(self, marks: dict[Cell, str], blank: str) -> str:
        """The marks in braces, with a blank in every other cell of their box."""
        rows, columns, layers = (max(cell[axis] for cell in marks) + 1 for axis in range(3))

        def line(row: int, layer: int) -> str:
            symbols = [marks.get((row, column, layer), blank) for column in range(columns)]
            return " " * row + " ".join(symbols) if self.name == "hex" else "".join(symbols)

        drawn = ("\n".join(line(row, layer) for row in range(rows)) for layer in range(layers))
        return "{\n" + "\n---\n".join(drawn) + "\n}"

    def random_piece(self, size: int, rng: random.Random) -> list[Cell]:
        cells = [(0, 0, 0)]
        while len(cells) < size:
            if (cell := rng.choice(list(self.neighbours(rng.choice(cells))))) not in cells:
                cells.append(cell)
        top, left, bottom = (min(cell[axis] for cell in cells) for axis in range(3))
        # A triangle keeps pointing the same way.
        left -= (top + left) % 2 if self.name == "triangle" else 0
        return [(row - top, column - left, layer - bottom) for row, column, layer in cells]


def triangle_centre(row: int, column: int, _: int) -> Vector:
    height = 3 * row + 2 - (row + column) % 2
    across = (3 * column - height) // 2
    return across, -across - height, height


def minus(one: Vector, other: Vector) -> Vector:
    return one[0] - other[0], one[1] - other[1], one[2] - other[2]


def distance(one: Vector, other: Vector) -> int:
    """Its square."""
    return sum(part * part for part in minus(one, other))


def volumes(points: list[Vector]) -> list[int]:
    """Signed, of the boxes that the first point spans with each three others."""
    edges = [minus(point, points[0]) for point in points[1:]]
    return [
        sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for i in range(3)) for a, b, c in combinations(edges, 3)
    ]


SQUARES = Lattice("square", lambda r, c, _: (r, c, 0), 1)
CUBES = Lattice("square", lambda r, c, z: (r, c, z), 1, has_layers=True)
HEXAGONS = Lattice("hex", lambda r, c, _: (c, -c - r, r), 2)
TRIANGLES = Lattice("triangle", triangle_centre, 6)
BALLS = Lattice("sphere", lambda r, c, z: (r + c + z, r - c, z), 2, has_layers=True)


def random_grid(lattice: Lattice, area: int, rng: random.Random) -> tuple[str, list[Cell]]:
    """The name of a style, and the free cells of a box of about this area."""
    layers = rng.randint(2, 3) if lattice.has_layers else 1
    rows = max(3, round(math.sqrt(area / layers / rng.uniform(1, 3))))
    columns = max(4, area // layers // rows)
    style = rng.choice([holes, holes, rooms, corridors, disc])
    free = style(rows, columns, rng)
    noise = rng.uniform(0.02, 0.25) if style is holes else rng.choice([0, 0, 0.03])
    return style.__name__, [(r, c, z) for r, c in sorted(free) for z in range(layers) if rng.random() >= noise]


def holes(rows: int, columns: int, _: random.Random) -> set[tuple[int, int]]:
    return set(product(range(rows), range(columns)))


def disc(rows: int, columns: int, _: random.Random) -> set[tuple[int, int]]:
    cells = product(range(rows), range(columns))
    return {(r, c) for r, c in cells if math.hypot((2 * r + 1) / rows - 1, (2 * c + 1) / columns - 1) <= 1}


def rooms(rows: int, columns: int, rng: random.Random) -> set[tuple[int, int]]:
    height, width, doors = rng.randint(5, 9), rng.randint(5, 11), rng.choice([0, 0.1, 0.25])
    cells = product(range(rows), range(columns))
    return {(r, c) for r, c in cells if (r + 1) % height and (c + 1) % width or rng.random() < doors}


def corridors(rows: int, columns: int, rng: random.Random) -> set[tuple[int, int]]:
    """Straight runs from one random point to the next, until they fill a third of the box."""
    width = rng.randint(2, min(6, rows))
    free: set[tuple[int, int]] = set()
    row = column = 0
    while 3 * len(free) < rows * columns:
        to_row, to_column = rng.randint(0, rows - width), rng.randint(0, max(columns - width, 0))
        free |= set(product(range(min(row, to_row), max(row, to_row) + width), range(column, column + width)))
        free |= set(
            product(range(to_row, to_row + width), range(min(column, to_column), max(column, to_column) + width))
        )
        row, column = to_row, to_column
    return free
