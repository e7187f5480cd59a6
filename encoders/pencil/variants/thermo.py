from itertools import pairwise

from encoders.pencil.model import PencilModel
from puzzles.pencil.figures import Disc, Figure, Level, Stroke
from puzzles.pencil.geometry import Point
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.listed import Along
from puzzles.pencil.rule import ClueRule, Filled, Place

_GREY = "#d4d1ca"


def thermometer(points: list[Point]) -> list[Figure]:
    return [Stroke(points, _GREY, 0.3, Level.GROUND), Disc(0.38, _GREY, _GREY, points[0], Level.GROUND)]


class Rising(ClueRule):
    key = "thermo"
    sentence = "Along a thermometer, the numbers rise from its bulb."

    def check(self, filled: Filled, clue: Place) -> str | None:
        numbers = [filled.values[cell] for cell in clue.cells if cell not in filled.puzzle.blocked]
        return None if numbers == sorted(set(numbers)) else f"{clue} does not rise"

    def encode(self, model: PencilModel, clue: Place) -> None:
        model.require(lower < higher for lower, higher in pairwise(model.numbers(clue.cells)))


VARIANT = Extra(Along("thermo", thermometer), Rising())
