from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule, require_that
from puzzles.pencil import Pencil
from puzzles.pencil.figures import Figure, Level, Stroke
from puzzles.pencil.geometry import Point
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import GREY, Trail, ring
from puzzles.pencil.rule import Place


def _draw(points: list[Point]) -> list[Figure]:
    return [Stroke(points, GREY, 0.16, Level.GROUND), ring(points[0]), ring(points[-1])]


class BetweenEnds(DigitRule):
    key = "between"
    sentence = "The numbers on a broad line between two circles lie strictly between the two in the circles."
    complaint = "has a number that is not between its ends"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        low, high = sorted([numbers[0], numbers[-1]])
        return all(low < number < high for number in numbers[1:-1])

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        first, *inner, last = numbers
        for number in inner:
            require_that(model, [first, number, last], lambda a, x, b: (x - a) * (b - x) > 0)


VARIANT = Extra(Trail("between", _draw, marked_ends=2), BetweenEnds(), title="Between line")
