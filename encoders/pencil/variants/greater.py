from collections.abc import Sequence

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import PAPER, Disc, Figure
from puzzles.pencil.geometry import Cell, beside, middle
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Drawn, chevron, middle_of, towards
from puzzles.pencil.rule import Place


def _draw(cells: Sequence[Cell], token: str) -> list[Figure]:
    high, low = map(middle, cells)
    return [Disc(0.13, PAPER, PAPER, middle_of(cells)), chevron(towards(high, low, 0.59), high, 0.23)]


class Inequalities(Drawn):
    shape = "two neighbours, the greater first"

    def is_place(self, puzzle: Pencil, at: Sequence[Cell]) -> bool:
        return len(at) == 2 and super().is_place(puzzle, at) and at[1] in beside(at[0])


class FirstIsGreater(DigitRule):
    key = "greater"
    sentence = "A sign between two cells points to the lower number."
    complaint = "does not point to a lower number"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return numbers[0] > numbers[1]

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        high, low = numbers
        model.require(low < high)


VARIANT = Extra(Inequalities("greater", _draw), FirstIsGreater())
