"""Clues where four cells meet."""

from collections.abc import Iterable, Sequence
from itertools import product

from puzzles.pencil.figures import Figure
from puzzles.pencil.geometry import Cell
from puzzles.pencil.layers.cells import OnCorners
from puzzles.pencil.layers.layer import ClueLayer
from puzzles.pencil.rows import Row, grid_of, take
from puzzles.pencil.values import Content, Pencil


class OnCrossings(OnCorners):
    """The corners off the frame. A token grid has only those. Symbols draw their own circles."""

    place_noun = "corner that is off the frame"

    def places(self, puzzle: Pencil) -> Sequence[Cell]:
        return list(product(range(1, puzzle.rows), range(1, puzzle.columns)))

    def is_place(self, puzzle: Pencil, at: Cell) -> bool:
        return 0 < at[0] < puzzle.rows and 0 < at[1] < puzzle.columns

    def read_tokens(self, puzzle: Pencil, rows: list[Row]) -> Content:
        height, width = puzzle.rows - 1, puzzle.columns - 1
        entries = grid_of(take(rows, height), height, width)
        tokens = {(r + 1, c + 1): self.token(puzzle, written, line) for (r, c), written, line in entries}
        return {corner: token for corner, token in tokens.items() if token}

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        return ClueLayer.figures(self, puzzle)
