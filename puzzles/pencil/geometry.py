"""Cells, their neighbours and their names. A cell is (row, column), from 0 at the top left."""

import re
from collections.abc import Collection, Container, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from puzzles.graphs import components

Cell = tuple[int, int]
Edge = tuple[Cell, Cell]
# Down and across from the grid's top left corner, in cells.
Point = tuple[float, float]

SIDES = ("top", "bottom", "left", "right")
STEPS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}
_CELL_NAME = re.compile(r"(?i)r([0-9]{1,3})c([0-9]{1,3})")


def cell_name(cell: Cell) -> str:
    """As people write it, counting from 1."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cell_named(name: str) -> Cell | None:
    found = _CELL_NAME.fullmatch(name)
    return (int(found[1]) - 1, int(found[2]) - 1) if found else None


@lru_cache(maxsize=4)
def grid_cells(rows: int, columns: int) -> tuple[Cell, ...]:
    """In reading order. A dict finds the very same tuple sooner than an equal one."""
    return tuple(product(range(rows), range(columns)))


def middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def edge(a: Cell, b: Cell) -> Edge:
    """An edge's ends are in reading order."""
    return (a, b) if a < b else (b, a)


def beside(cell: Cell) -> list[Cell]:
    """The four cells that share a side with it, whether or not they are in the grid."""
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def around(cell: Cell) -> list[Cell]:
    """The eight that share a side or a corner."""
    row, column = cell
    return [(row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


def look(cells: Container[Cell], start: Cell, way: str) -> Iterator[Cell]:
    """From just beyond `start`, to the n, s, w or e, for as long as the way lies among `cells`."""
    down, across = STEPS[way]
    cell = start[0] + down, start[1] + across
    while cell in cells:
        yield cell
        cell = cell[0] + down, cell[1] + across


def groups(cells: Collection[Cell]) -> list[list[Cell]]:
    """The connected parts, in reading order."""
    return [sorted(group) for group in components(sorted(cells), beside)]


def walled(cells: Sequence[Cell], walls: Container[Edge]) -> dict[Cell, int]:
    """The number of the region that the walls put each cell in."""
    joined: dict[Cell, list[Cell]] = {cell: [] for cell in cells}
    for cell in cells:
        row, column = cell
        for other in ((row, column + 1), (row + 1, column)):
            if other in joined and (cell, other) not in walls:
                joined[cell].append(other)
                joined[other].append(cell)
    regions = components(cells, lambda cell: joined[cell])
    return {cell: number for number, region in enumerate(sorted(regions, key=min)) for cell in region}


def inner_edges(rows: int, columns: int) -> tuple[list[Edge], list[Edge]]:
    """The pairs of cells side by side, and those one above the other."""
    across = [((r, c), (r, c + 1)) for r in range(rows) for c in range(columns - 1)]
    down = [((r, c), (r + 1, c)) for r in range(rows - 1) for c in range(columns)]
    return across, down


def border(a: Cell, b: Cell) -> Edge:
    """The corners at the ends of the side between two neighbours. A cell's own corner is its top left one."""
    row, column = max(a, b)
    return (row, column), ((row + 1, column) if a[0] == b[0] else (row, column + 1))


class Turn(NamedTuple):
    """One of the eight ways to turn or mirror a grid. It is flipped first, and then transposed."""

    rows: int
    columns: int
    flips_rows: bool
    flips_columns: bool
    transposes: bool

    @property
    def size(self) -> tuple[int, int]:
        return (self.columns, self.rows) if self.transposes else (self.rows, self.columns)

    def cell(self, cell: Cell) -> Cell:
        return self._image(cell, self.rows - 1, self.columns - 1)

    def corner(self, corner: Cell) -> Cell:
        return self._image(corner, self.rows, self.columns)

    def step(self, step: Cell) -> Cell:
        return self._image(step, 0, 0)

    def way(self, way: str) -> str:
        return next(name for name, step in STEPS.items() if step == self.step(STEPS[way]))

    def _image(self, place: Cell, last_row: int, last_column: int) -> Cell:
        row = last_row - place[0] if self.flips_rows else place[0]
        column = last_column - place[1] if self.flips_columns else place[1]
        return (column, row) if self.transposes else (row, column)
