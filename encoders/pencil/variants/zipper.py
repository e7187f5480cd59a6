from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import Disc, Figure, Level
from puzzles.pencil.geometry import Point
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Trail, band
from puzzles.pencil.rule import Place

_PINK = "#f7bcd0"


def _draw(points: list[Point]) -> list[Figure]:
    (a, b), (c, d) = points[len(points) // 2], points[(len(points) - 1) // 2]
    return [*band(_PINK)(points), Disc(0.25, _PINK, _PINK, ((a + c) / 2, (b + d) / 2), Level.GROUND)]


class Zipped(DigitRule):
    key = "zipper"
    sentence = (
        "On a pink line, each two numbers that are equally far from its spot have the same sum. "
        "A number on the spot is that sum."
    )
    complaint = "has pairs with different sums"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        sums = [a + b for a, b in zip(numbers, reversed(numbers), strict=True)]
        if len(numbers) % 2:
            sums[len(numbers) // 2] //= 2
        return len(set(sums)) == 1

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        half = len(numbers) // 2
        sums = [numbers[place] + numbers[-1 - place] for place in range(half)]
        total = numbers[half] if len(numbers) % 2 else sums.pop()
        model.require(each == total for each in sums)


VARIANT = Extra(Trail("zipper", _draw), Zipped())
