from itertools import pairwise

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import Disc, Figure, Level, Stroke
from puzzles.pencil.geometry import Point
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import GREY
from puzzles.pencil.layers.listed import Along
from puzzles.pencil.rule import Place


def thermometer(points: list[Point]) -> list[Figure]:
    return [Stroke(points, GREY, 0.3, Level.GROUND), Disc(0.38, GREY, GREY, points[0], Level.GROUND)]


class Rising(DigitRule):
    key = "thermo"
    sentence = "Along a thermometer, the numbers rise from its bulb."
    complaint = "does not rise"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return numbers == sorted(set(numbers))

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.require(lower < higher for lower, higher in pairwise(numbers))


VARIANT = Extra(Along("thermo", thermometer), Rising())
