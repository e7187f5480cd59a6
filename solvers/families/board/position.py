"""A board in the standard form that kernels and tables share."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.board.tiles import BLANK
from puzzles.board.values import Board, Plan, cells_of

# North, west, east, south: the order of the cells that they lead to.
_WAYS = ((-1, 0), (0, -1), (0, 1), (1, 0))


class Frame(NamedTuple):
    """A board's shape in standard form. Boards with the same frame share their tables, whatever their goals.

    It is no wider than it is high, and is flipped so that the blank's home has the lowest possible number.
    """

    rows: int
    columns: int
    blank_home: int

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def distance(self, cell: int, other: int) -> int:
        width = self.columns
        return abs(cell // width - other // width) + abs(cell % width - other % width)


class Position:
    """A board once some moves are made, in its frame. Each tile is named by its home cell.

    The blank may not step to `barred`, which it has just left.
    """

    def __init__(self, board: Board, moves: Sequence[int] = ()) -> None:
        self.moves = tuple(moves)
        self.board = board.after(moves) if moves else board
        self.frame, turned = _framed(board.rows, board.columns, board.homes[BLANK])
        self._origins = cells_of(turned)
        self.tiles = [turned[board.homes[self.board.tiles[cell]]] for cell in self._origins]
        self.blank = turned[self.board.blank]
        self.barred = turned[self.board.tiles.index(moves[-1])] if moves else self.frame.cells

    def plan(self, trail: Iterable[int]) -> Plan:
        """The moves so far, and then those that step the blank to these cells of the frame."""
        onward = self.board.follow([self._origins[cell] for cell in (self.blank, *trail)])
        return Plan(self.moves + onward.moves)


@lru_cache(maxsize=32)
def _framed(rows: int, columns: int, blank_home: int) -> tuple[Frame, tuple[int, ...]]:
    """A board's frame, and the cell of the frame that each cell of the board maps to."""
    grid = np.arange(rows * columns).reshape(rows, columns)
    upright = [each for each in (grid, grid.T) if each.shape[0] >= each.shape[1]]
    images = [each[::down, ::right] for each, down, right in product(upright, (1, -1), (1, -1))]
    turned = min((cells_of(image.ravel().tolist()) for image in images), key=lambda cells: cells[blank_home])
    return Frame(max(rows, columns), min(rows, columns), turned[blank_home]), turned


@lru_cache(maxsize=32)
def beside(rows: int, columns: int) -> NDArray[np.uint32]:
    """For each cell, its neighbour in each direction. Past the edge, that is the number of cells."""
    padded = np.pad(np.arange(rows * columns).reshape(rows, columns), 1, constant_values=rows * columns)
    shifted = [padded[1 + down :, 1 + right :][:rows, :columns].ravel() for down, right in _WAYS]
    return np.stack(shifted, axis=1).astype(np.uint32)
