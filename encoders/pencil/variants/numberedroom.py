from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule, require_at_index
from puzzles.pencil import Pencil
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import AtRim, outline
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Number


class InItsRoom(DigitRule):
    key = "numberedroom"
    sentence = "A number outside in a diamond stands in the Xth cell from there, where X is the first number."
    complaint = "is not where the first number says"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return dict(enumerate(numbers, 1)).get(numbers[0]) == clue.number

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        require_at_index(model, numbers[0], numbers, int(clue.token))


_DIAMOND = outline((-0.43, 0), (0, 0.43), (0.43, 0), (0, -0.43))

VARIANT = Extra(AtRim("numberedroom", Number(), _DIAMOND), InItsRoom(), title="Numbered room")
