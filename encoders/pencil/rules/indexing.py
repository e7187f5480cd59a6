"""Cells whose number tells where the number of their own row or column stands."""

from collections.abc import Sequence

from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import require_at_index
from puzzles.errors import PuzzleError
from puzzles.pencil.figures import Figure, moved
from puzzles.pencil.geometry import Cell, middle
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Marked, tint
from puzzles.pencil.rule import ClueRule, Filled, Place


class Indexes(ClueRule):
    """`axis` is 0 if the number names a row, and 1 if it names a column."""

    def __init__(self, key: str, axis: int, colour: str) -> None:
        self.key, self.axis = key, axis
        named, along = ("column", "row") if axis else ("row", "column")
        self.sentence = f"If a {colour} cell in {named} N has an X, then its {along} has its N in {named} X."

    def check(self, filled: Filled, clue: Place) -> str | None:
        ((row, column),) = clue.cells
        index = filled.values.get((row, column), 0) - 1
        target, wanted = ((row, index), column + 1) if self.axis else ((index, column), row + 1)
        return None if filled.values.get(target) == wanted else f"{clue} does not point to a {wanted}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        (cell,) = clue.cells
        cells = [each for each in model.puzzle.cells if each[1 - self.axis] == cell[1 - self.axis]]
        if len(line := model.numbers(cells)) < len(cells):
            raise PuzzleError(f"{clue} is in line with a cell that takes no number")
        require_at_index(model, line[cell[self.axis]], line, cell[self.axis] + 1)


def indexing(key: str, axis: int, colour: str, fill: str) -> Extra:
    def draw(cells: Sequence[Cell], token: str) -> list[Figure]:
        return moved([tint(fill)], middle(cells[0]))

    return Extra(
        Marked(key, draw, upright=True),
        Indexes(key, axis, colour),
        title="Column index" if axis else "Row index",
    )
