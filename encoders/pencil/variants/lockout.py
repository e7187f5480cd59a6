from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule, highest, require_that
from puzzles.pencil import Pencil
from puzzles.pencil.figures import PAPER, Figure, Level, Polygon, Stroke, moved
from puzzles.pencil.geometry import Point
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Trail
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Number

_BLUE = "#8fb0e0"
_DIAMOND = [(-0.45, 0.0), (0.0, 0.45), (0.45, 0.0), (0.0, -0.45), (-0.45, 0.0)]


def _draw(points: list[Point]) -> list[Figure]:
    diamond: list[Figure] = [
        Polygon(_DIAMOND, PAPER, Level.GROUND),
        Stroke(_DIAMOND, _BLUE, 0.05, Level.GROUND),
    ]
    return [Stroke(points, _BLUE, 0.1, Level.GROUND), *moved(diamond, points[0]), *moved(diamond, points[-1])]


def _usual_gap(puzzle: Pencil) -> int:
    return highest(puzzle) // 2


class LockedOut(DigitRule):
    key = "lockout"
    complaint = "has ends that are too close, or a number from one end to the other"

    def words(self, puzzle: Pencil) -> str:
        return (
            f"Two joined diamonds differ by at least {_usual_gap(puzzle)}, or by any small number at one. "
            "Each number on their line is lower than both or higher than both."
        )

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        low, high = sorted([numbers[0], numbers[-1]])
        is_wide = high - low >= (clue.number or _usual_gap(puzzle))
        return is_wide and not any(low <= number <= high for number in numbers[1:-1])

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        first, *inner, last = numbers
        gap = clue.number or _usual_gap(model.puzzle)
        require_that(model, [first, last], lambda a, b: abs(a - b) >= gap)
        for number in inner:
            require_that(
                model, [first, number, last], lambda a, x, b: abs(a - b) >= gap and (x - a) * (x - b) > 0
            )


VARIANT = Extra(Trail("lockout", _draw, Number(), marked_ends=2), LockedOut())
