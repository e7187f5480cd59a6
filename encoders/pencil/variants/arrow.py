from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Trail, ring, shaft
from puzzles.pencil.rule import Place


class ArrowSum(DigitRule):
    key = "arrow"
    sentence = "The numbers along an arrow add up to the number in its circle."
    complaint = "does not add up to its circle"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return sum(numbers) == 2 * numbers[0]

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.require(sum(numbers[1:]) == numbers[0])


VARIANT = Extra(Trail("arrow", lambda points: [*shaft(points), ring(points[0])], marked_ends=1), ArrowSum())
