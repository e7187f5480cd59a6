from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import PAPER, Disc, Text
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.dots import Dots
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.symbol import UNKNOWN, Sign


def _letter(token: str, total: int) -> Sign:
    return Sign(token, f"a sum of {total}", Disc(0.15, PAPER, PAPER), Text(token.upper(), 0.34))


class FiveOrTen(DigitRule):
    key = "xv"
    sentence = "The numbers at an X add up to 10, and those at a V to 5."
    complaint = "has another sum"

    def applies_to(self, clue: Place) -> bool:
        return clue.token != UNKNOWN

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return (clue.token, sum(numbers)) in (("x", 10), ("v", 5))

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.require(sum(numbers) == (10 if clue.token == "x" else 5))


VARIANT = Extra(Dots("xv", _letter("x", 10), _letter("v", 5), switches=["allxv"]), FiveOrTen(), title="XV")
