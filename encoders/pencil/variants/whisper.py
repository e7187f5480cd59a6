from itertools import pairwise

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule, highest, require_that
from puzzles.pencil import Pencil
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Trail, band
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Number


def usual_gap(puzzle: Pencil) -> int:
    return (highest(puzzle) + 1) // 2


class Whispers(DigitRule):
    key = "whisper"
    complaint = "has neighbours that are too close"

    def words(self, puzzle: Pencil) -> str:
        return (
            f"Neighbours on a green line differ by at least {usual_gap(puzzle)}, "
            "or by at least the small number at its end if it has one."
        )

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return min(abs(a - b) for a, b in pairwise(numbers)) >= (clue.number or usual_gap(puzzle))

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        gap = clue.number or usual_gap(model.puzzle)
        for pair in pairwise(numbers):
            require_that(model, pair, lambda a, b: a + gap <= b or b + gap <= a)


VARIANT = Extra(Trail("whisper", band("#a5e3a0"), Number(), loops=True), Whispers())
