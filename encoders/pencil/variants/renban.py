from itertools import combinations

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule, require_that
from puzzles.pencil import Pencil
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Trail, band
from puzzles.pencil.rule import Place


class ConsecutiveSet(DigitRule):
    key = "renban"
    sentence = "A purple line has a set of consecutive numbers, in any order and with none twice."
    complaint = "is not a set of consecutive numbers"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers)))

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.all_different(numbers)
        for pair in combinations(numbers, 2):
            require_that(model, pair, lambda a, b: 0 < abs(a - b) < len(numbers))


VARIANT = Extra(Trail("renban", band("#e3b8f0")), ConsecutiveSet())
