"""Clues that are part of the answer."""

from encoders.pencil.model import PencilModel
from puzzles.pencil import Pencil
from puzzles.pencil.answers.choices import Choices
from puzzles.pencil.rule import ClueRule, Filled, Place


class AsPrinted(ClueRule):
    """A cell with a clue holds the choice that is written with the same token."""

    sentence = "What is printed in a cell is part of the answer."

    def check(self, filled: Filled, clue: Place) -> str | None:
        tokens = _layer(filled.puzzle).choices[filled.values[clue.at]].tokens
        return None if clue.token in tokens else f"{clue} is not kept"

    def encode(self, model: PencilModel, clue: Place) -> None:
        model.require(model.cells[clue.at] == _layer(model.puzzle).value_of(clue.token))


def _layer(puzzle: Pencil) -> Choices:
    layer = puzzle.genre.answer
    assert isinstance(layer, Choices)
    return layer
