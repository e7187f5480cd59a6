"""Answers of which some cells are printed in the puzzle."""

from collections.abc import Iterable

from puzzles.pencil import Answer, Pencil
from puzzles.pencil.answers.choices import Choices
from puzzles.pencil.figures import Figure, moved
from puzzles.pencil.geometry import Cell, middle


class PartlyPrinted(Choices):
    """A clue in a cell is one of the choices, so the answer is not drawn over it."""

    def givens(self, puzzle: Pencil) -> dict[Cell, int]:
        values = {cell: self.value_of(token) for cell, token in puzzle.clues.items()}
        return {cell: value for cell, value in values.items() if value is not None}

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterable[Figure]:
        for cell, value in answer.values.items():
            if cell not in puzzle.clues and cell not in puzzle.outside:
                yield from moved(self.choices[value].figures, middle(cell))
