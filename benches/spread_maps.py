#!/usr/bin/env python3
"""Writes the spread maps: NAME.in, a judge's input (17142, or 14502 for walls), and NAME.puzzle."""

import argparse
from dataclasses import dataclass, replace
from pathlib import Path

OPEN, WALL, SOURCE = 0, 1, 2
MASK = (1 << 64) - 1


@dataclass(frozen=True)
class Recipe:
    """How to make one map."""

    style: str  # "noise", "rooms", or "walls": denser noise whose twos are fixed sources
    side: int
    twos: int
    budget: int  # sources to choose, or walls to place
    optimum: int | None
    seed: int = 1

    def with_seed(self, seed: int) -> "Recipe":
        return self if seed == self.seed else replace(self, seed=seed, optimum=None)


MAPS = {
    "judge-50": Recipe("noise", 50, 10, 5, 28),
    "noise-100": Recipe("noise", 100, 40, 8, 45),
    "noise-200": Recipe("noise", 200, 100, 10, 67),
    "rooms-500": Recipe("rooms", 500, 300, 15, 173),
    "noise-500": Recipe("noise", 500, 300, 15, 128),
    "noise-1000": Recipe("noise", 1000, 300, 15, 254),
    "open-problem": Recipe("noise", 1000, 500, 20, 213),
    "walls-20": Recipe("walls", 20, 5, 8, 126),
    "walls-30": Recipe("walls", 30, 8, 12, 445),
}


class SplitMix64:
    """Random numbers that are the same under every version of Python."""

    def __init__(self, seed: int) -> None:
        self.state = seed & MASK

    def below(self, bound: int) -> int:
        self.state = z = (self.state + 0x9E3779B97F4A7C15) & MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & MASK
        return (z ^ (z >> 31)) % bound


def write(folder: Path, name: str, recipe: Recipe) -> tuple[Path, Path]:
    """Writes the judge's input and the spec, and gives their paths."""
    if recipe.style == "walls":
        header = f"{recipe.side} {recipe.side}"
        rules = f"legend {{ source: 2 }}; maximize safe with {recipe.budget} walls"
    else:
        header = f"{recipe.side} {recipe.budget}"
        rules = f"choose {recipe.budget}; minimize time"
    expect = "" if recipe.optimum is None else f" expect {recipe.optimum}"
    cells, side = generate(recipe), recipe.side
    rows = (" ".join(map(str, cells[start : start + side])) for start in range(0, len(cells), side))
    judge_input, spec = folder / f"{name}.in", folder / f"{name}.puzzle"
    judge_input.write_text("\n".join([header, *rows, ""]))
    spec.write_text(f'spread {{ grid from "{name}.in" skip 1; {rules}{expect} }}\n')
    return judge_input, spec


def generate(recipe: Recipe) -> list[int]:
    """The cells in reading order: one open region, with the twos scattered over it."""
    side, random = recipe.side, SplitMix64(recipe.seed)
    if recipe.style == "rooms":
        draft = rooms(side, random)
    else:
        percent = 25 if recipe.style == "walls" else 22
        draft = [WALL if random.below(100) < percent else OPEN for _ in range(side * side)]
    region = largest_region(side, draft)
    cells = [WALL] * (side * side)
    for cell in region:
        cells[cell] = OPEN
    for _ in range(recipe.twos):
        cells[region.pop(random.below(len(region)))] = SOURCE
    return cells


def rooms(side: int, random: SplitMix64, pitch: int = 20) -> list[int]:
    """One room in each pitch x pitch block, joined by a spanning tree of corridors and some loops."""
    cells, across, centres = [WALL] * (side * side), side // pitch, []

    def carve(top: int, bottom: int, left: int, right: int) -> None:
        for row in range(min(top, bottom), max(top, bottom) + 1):
            for column in range(min(left, right), max(left, right) + 1):
                cells[row * side + column] = OPEN

    blocks = range(across * across)
    for block in blocks:
        height, width = 8 + random.below(pitch - 9), 8 + random.below(pitch - 9)
        top = block // across * pitch + 1 + random.below(pitch - 1 - height)
        left = block % across * pitch + 1 + random.below(pitch - 1 - width)
        carve(top, top + height - 1, left, left + width - 1)
        centres.append((top + height // 2, left + width // 2))
    pairs = [(block, block + 1) for block in blocks if (block + 1) % across]
    pairs += [(block, block + across) for block in blocks[:-across]]
    groups = list(blocks)
    while pairs:
        a, b = pairs.pop(random.below(len(pairs)))
        if groups[a] != groups[b] or random.below(100) < 30:
            groups = [groups[a] if group == groups[b] else group for group in groups]
            (from_row, from_column), (to_row, to_column) = centres[a], centres[b]
            carve(from_row, from_row, from_column, to_column)
            carve(from_row, to_row, to_column, to_column)
    return cells


def largest_region(side: int, cells: list[int]) -> list[int]:
    """The cells of the largest open region, in reading order."""
    is_seen = [value == WALL for value in cells]
    largest: list[int] = []
    for start in range(len(cells)):
        if is_seen[start]:
            continue
        is_seen[start], region = True, [start]
        for cell in region:
            west, east = cell - 1 if cell % side else -1, cell + 1 if (cell + 1) % side else -1
            for near in (cell - side, cell + side, west, east):
                if 0 <= near < len(cells) and not is_seen[near]:
                    is_seen[near] = True
                    region.append(near)
        largest = max(largest, region, key=len)
    return sorted(largest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(MAPS)}")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in MAPS]:
        parser.error(f"no map is called {unknown[0]}")
    options.folder.mkdir(parents=True, exist_ok=True)
    for name in options.names or MAPS:
        write(options.folder, name, MAPS[name].with_seed(options.seed))


if __name__ == "__main__":
    main()
