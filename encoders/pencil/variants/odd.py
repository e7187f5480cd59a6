from collections.abc import Sequence

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import Disc, Figure, Level
from puzzles.pencil.geometry import Cell, middle
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import GREY, Marked
from puzzles.pencil.rule import Place


def _draw(cells: Sequence[Cell], token: str) -> list[Figure]:
    return [Disc(0.38, GREY, GREY, middle(cells[0]), Level.GROUND)]


class IsOdd(DigitRule):
    key = "odd"
    sentence = "A number on a lone grey circle is odd."
    complaint = "has an even number"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return numbers[0] % 2 == 1

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.require(numbers[0].isin(range(1, numbers[0].span.high + 1, 2)))


VARIANT = Extra(Marked("odd", _draw), IsOdd())
