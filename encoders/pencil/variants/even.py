from collections.abc import Sequence

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import Figure, Level, Polygon, moved
from puzzles.pencil.geometry import Cell, middle
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import GREY, Marked
from puzzles.pencil.rule import Place

_SQUARE = Polygon([(-0.36, -0.36), (-0.36, 0.36), (0.36, 0.36), (0.36, -0.36)], GREY, Level.GROUND)


def _draw(cells: Sequence[Cell], token: str) -> list[Figure]:
    return moved([_SQUARE], middle(cells[0]))


class IsEven(DigitRule):
    key = "even"
    sentence = "A number on a grey square is even."
    complaint = "has an odd number"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return numbers[0] % 2 == 0

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.require(numbers[0].isin(range(0, numbers[0].span.high + 1, 2)))


VARIANT = Extra(Marked("even", _draw), IsEven())
