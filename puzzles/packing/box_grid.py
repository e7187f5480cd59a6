"""A box's blocks on one uneven grid, so that they can be drawn and printed as cells are."""

from collections.abc import Collection, Sequence
from itertools import product
from typing import NamedTuple

from puzzles.packing.lattice import Cell
from puzzles.packing.walls import Block


class BoxGrid(NamedTuple):
    """Along an axis, cell `i` lies between `planes[axis][i]` and the next plane."""

    planes: Sequence[Sequence[float]]
    cells: frozenset[Cell]

    def corner(self, cell: Sequence[int]) -> tuple[float, ...]:
        """Where a cell starts."""
        return tuple(planes[place] for planes, place in zip(self.planes, cell, strict=True))

    def far_corner(self, cell: Cell) -> tuple[float, ...]:
        return self.corner([place + 1 for place in cell])


def grid_of(blocks: Collection[Block]) -> BoxGrid:
    dimension = len(next(iter(blocks)).low)
    planes = [sorted({end[axis] for block in blocks for end in block}) for axis in range(dimension)]
    numbers = [{plane: number for number, plane in enumerate(along)} for along in planes]
    cells = set[Cell]()
    for low, high in blocks:
        spans = (range(numbers[axis][low[axis]], numbers[axis][high[axis]]) for axis in range(dimension))
        cells.update(product(*spans))
    return BoxGrid([[float(plane) for plane in along] for along in planes], frozenset(cells))
