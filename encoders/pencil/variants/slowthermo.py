from itertools import pairwise

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import PAPER, Figure, Level, Stroke
from puzzles.pencil.geometry import Point
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import DARK_GREY, Trail, ring
from puzzles.pencil.rule import Place


def _hollow(points: list[Point]) -> list[Figure]:
    return [
        Stroke(points, DARK_GREY, 0.3, Level.GROUND),
        ring(points[0]),
        Stroke(points, PAPER, 0.22, Level.GROUND),
    ]


class NeverFalling(DigitRule):
    key = "slowthermo"
    sentence = "Along a hollow thermometer, the numbers rise or stay the same from its bulb."
    complaint = "falls"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return numbers == sorted(numbers)

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.require(lower <= higher for lower, higher in pairwise(numbers))


VARIANT = Extra(Trail("slowthermo", _hollow, marked_ends=1), NeverFalling(), title="Slow thermo")
