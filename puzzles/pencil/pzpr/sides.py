"""Clues that count the borders round a cell, and boards whose borders include the frame."""

from __future__ import annotations

from typing import TYPE_CHECKING

from puzzles.pencil.pzpr.blocks import BorderGrids, ClueGrid, grid_lines
from puzzles.pencil.pzpr.codes import sparse
from puzzles.pencil.values import Answer, Pencil

if TYPE_CHECKING:
    from puzzles.pencil.pzpr.board import Board

SIDE_COUNTS = sparse({".": "?", "7": "#"} | {digit: digit for digit in "01234"}, "a")
SIDE_COUNT_GRID = ClueGrid({"-": "?", "*": "#"})


class FramedBorderGrids(BorderGrids):
    """From the version `since` on, its grids have places for the frame too, which say nothing."""

    def __init__(self, since: int = 0) -> None:
        self._since = since

    def version_for(self, puzzle: Pencil) -> int:
        return self._since

    def read(self, board: Board) -> None:
        if board.version < self._since:
            super().read(board)
            return
        puzzle = board.puzzle
        for down, across in ((0, 1), (1, 0)):
            for (r, c), token in board.grid(puzzle.rows + down, puzzle.columns + across).items():
                if token not in ("0", "1", "2", "-1"):
                    raise board.strange(token)
                pair = (r - down, c - across), (r, c)
                if token != "0" and all(cell in puzzle for cell in pair):
                    (board.crossed if token == "-1" else board.drawn).append(pair)

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        borders = list(puzzle.genre.answer.borders(puzzle, answer))
        lines = []
        for down, across in ((0, 1), (1, 0)):
            drawn = {b: "1" for a, b in borders if b[0] - a[0] == down}
            lines += grid_lines(drawn, puzzle.rows + down, puzzle.columns + across, empty="0")
        return lines
