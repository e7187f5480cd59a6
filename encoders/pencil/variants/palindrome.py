from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import GREY, Trail, band
from puzzles.pencil.rule import Place


class SameBackwards(DigitRule):
    key = "palindrome"
    sentence = "A plain grey line reads the same from both ends."
    complaint = "does not read the same from both ends"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return numbers == numbers[::-1]

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.require(numbers[place] == numbers[-1 - place] for place in range(len(numbers) // 2))


VARIANT = Extra(Trail("palindrome", band(GREY)), SameBackwards())
