"""Trays of blocks whose shortest plan has a given length.

A tray gives all the positions that it can reach, and their distances. Simulated annealing takes blocks
out and puts others in, until some position is far enough from the goal.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from string import ascii_lowercase, ascii_uppercase

from encoders.blocks import declare
from puzzles.blocks import Blocks
from puzzles.blocks.rush_hour import SIDE, rush_hour
from puzzles.blocks.values import GAP
from puzzles.cells import Cell, shifted
from solvers.engines.states.atlas import Atlas
from solvers.runtime.budget import Budget

Shape = tuple[Cell, ...]

_MOST_STATES = 40_000
_STEPS_A_ROUND = 1_500
_KLOTSKI_CELLS = 20
_NAMES = ascii_uppercase + ascii_lowercase


def _bar(height: int, width: int) -> Shape:
    return tuple((row, column) for row in range(height) for column in range(width))


@dataclass(frozen=True)
class Style:
    """`bare` is a tray with only the goal's block, at home. `gaps` has numbers of cells to leave empty."""

    bare: Blocks
    shapes: tuple[Shape, ...]
    gaps: Sequence[int]

    def allows(self, cells: Shape) -> bool:
        """In lanes, a block in line with the goal's would never get out of its way."""
        (home,) = self.bare.homes.values()
        return not self.bare.lanes or any(row != home[0][0] for row, _ in cells)


def rush_hour_style() -> Style:
    rows = [GAP * SIDE] * SIDE
    rows[2] = "AA".rjust(SIDE, GAP)
    cars = (_bar(1, 2), _bar(2, 1))
    return Style(rush_hour(rows), (*cars, *cars, _bar(1, 3), _bar(3, 1)), range(7, 12))


def blocks_style(rows: int, columns: int, metric: str) -> Style:
    """As in Klotski, a square must reach the middle of the bottom."""
    square = (GAP * (columns // 2 - 1) + "AA").ljust(columns, GAP)
    picture = (*[GAP * columns] * (rows - 2), square, square)
    shapes = [_bar(1, 1), _bar(1, 2), _bar(2, 1)]
    if rows * columns > _KLOTSKI_CELLS:  # Small blocks alone would reach too many positions.
        corners = [tuple(cell for cell in _bar(2, 2) if cell != missing) for missing in _bar(2, 2)]
        shapes += [_bar(1, 2), _bar(2, 1), _bar(1, 3), _bar(3, 1), *corners]
    return Style(Blocks(picture, picture, metric), tuple(shapes), (2, 2, 2, 3))


def tray_at(style: Style, moves: int, random: Random, budget: Budget) -> Blocks:
    """It goes on until it succeeds, or the budget stops it."""
    while True:
        if tray := _annealed(style, moves, random, budget):
            return tray


def _annealed(style: Style, moves: int, random: Random, budget: Budget) -> Blocks | None:
    tray = style.bare
    farthest = 0
    for _ in range(_STEPS_A_ROUND):
        declared = declare(_varied(tray, style, random))
        atlas = Atlas(declared.problem, budget.unreported())
        numbers = atlas.by_distance() if atlas.chart(_MOST_STATES) else {}
        if not numbers:
            continue
        if moves in numbers:
            return declared.starting_from(atlas.state_at(moves, random.randrange(numbers[moves])))
        loss = farthest - max(numbers)
        if loss <= 0 or random.random() < math.exp(-loss / (1 + farthest / 10)):
            farthest = max(numbers)
            distance = random.randint(0, farthest)
            tray = declared.starting_from(atlas.state_at(distance, random.randrange(numbers[distance])))
    return None


def _varied(tray: Blocks, style: Style, random: Random) -> Blocks:
    """The tray without a block or two, and filled again at random."""
    fixed = {name: tray.blocks[name] for name in tray.homes}
    others = [cells for name, cells in tray.blocks.items() if name not in tray.homes]
    kept = random.sample(others, max(0, len(others) - random.choice([1, 1, 2, 3])))
    free = set(tray.floor).difference(*kept, *fixed.values())
    gaps = random.choice(style.gaps)
    placements = [
        tuple(shifted(cell, each) for each in shape) for cell in sorted(free) for shape in style.shapes
    ]
    random.shuffle(placements)
    for cells in placements:
        if free.issuperset(cells) and len(free) - len(cells) >= gaps and style.allows(cells):
            kept.append(cells)
            free.difference_update(cells)
    names = [name for name in _NAMES if name not in tray.homes]
    return replace(tray, rows=tray.with_blocks(dict(zip(names, sorted(kept), strict=False)) | fixed))
