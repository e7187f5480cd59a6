"""The stones that a player has put on a board."""

from puzzles.pencil import Answer, Pencil
from puzzles.pencil.answers.stones import Stones
from puzzles.pencil.pzpr.blocks import EntryGrid
from puzzles.pencil.pzpr.board import Board


class StoneGrid(EntryGrid):
    """A board leaves out the printed stones, which an answer has too."""

    def __init__(self) -> None:
        super().__init__({"1": 1, "2": 2})

    def read(self, board: Board) -> None:
        super().read(board)
        if board.values:
            board.values = Stones().givens(board.puzzle) | board.values

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        givens = Stones().givens(puzzle)
        entered = {cell: value for cell, value in answer.values.items() if value != givens.get(cell)}
        return super().write(puzzle, Answer.of(puzzle, entered))
