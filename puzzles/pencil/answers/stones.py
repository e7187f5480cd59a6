"""Answers with a white or a black stone in every cell."""

from collections.abc import Iterable, Iterator

from puzzles.pencil import Answer, Pencil
from puzzles.pencil.answers.choices import NOTHING, Choice, Choices
from puzzles.pencil.answers.layer import Entries
from puzzles.pencil.figures import PAPER, PENCIL, Disc, Figure
from puzzles.pencil.geometry import Cell
from puzzles.pencil.marks import Mark
from puzzles.pencil.rows import EMPTY

_WHITE = Choice(("w", "W", "1"), "Put a white stone at {}", "○", [Disc(0.36, PAPER, PENCIL)])
_BLACK = Choice(("b", "B", "2"), "Put a black stone at {}", "●", [Disc(0.36, PENCIL, PENCIL)])


class Stones(Choices):
    """White is 1 and black is 2, as collections and puzz.link have them."""

    def __init__(self) -> None:
        super().__init__("Put a white or a black stone in each empty cell.", NOTHING, _WHITE, _BLACK)

    def values(self, puzzle: Pencil, cell: Cell) -> range:
        return range(1, 3)

    def misfit(self, value: int, allowed: range) -> str:
        return "a stone is missing"

    def givens(self, puzzle: Pencil) -> dict[Cell, int]:
        return {cell: 1 if token == "w" else 2 for cell, token in puzzle.clues.items()}

    def read(self, puzzle: Pencil, tokens: Entries) -> Iterator[Mark]:
        """No cell stays empty, so one that is written so is open."""
        return super().read(puzzle, {cell: entry for cell, entry in tokens.items() if entry[0] not in EMPTY})

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterable[Figure]:
        givens = self.givens(puzzle)
        entered = {cell: value for cell, value in answer.values.items() if value != givens.get(cell)}
        return super().figures(puzzle, Answer.of(puzzle, entered))
