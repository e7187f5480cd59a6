from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import Figure, Level, Stroke
from puzzles.pencil.geometry import Point
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import DARK_GREY, Trail, ring
from puzzles.pencil.rule import Place


def _draw(points: list[Point]) -> list[Figure]:
    return [Stroke(points, DARK_GREY, 0.045, Level.GROUND), ring(points[0]), ring(points[-1])]


class DoubleArrowSum(DigitRule):
    key = "doublearrow"
    sentence = "The numbers on a thin line between two circles have the same sum as the two in the circles."
    complaint = "does not add up to its circles"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return sum(numbers) == 2 * (numbers[0] + numbers[-1])

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        first, *inner, last = numbers
        model.require(first + last == sum(inner))


VARIANT = Extra(Trail("doublearrow", _draw, marked_ends=2), DoubleArrowSum(), title="Double arrow")
