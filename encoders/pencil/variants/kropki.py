from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule, require_that
from puzzles.pencil import Pencil
from puzzles.pencil.figures import INK, PAPER, SMALL_TEXT, Disc, Figure, Text
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.dots import Dots
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.symbol import UNKNOWN, Symbol


class KropkiDot(Symbol):
    pattern = "[wb]([1-9][0-9]?)?"
    help = "w for white or b for black, with any other difference or ratio as in w2"

    def templates(self) -> list[str]:
        return ["w", "b", "w?", "b?"]

    def figures(self, token: str) -> list[Figure]:
        fill, ink = (PAPER, INK) if token[0] == "w" else (INK, PAPER)
        return [Disc(0.2 if token[1:] else 0.11, fill), Text(token[1:], SMALL_TEXT, ink)]

    def note(self, token: str) -> str:
        return "A number in a white dot is the difference, and in a black dot the ratio." if token[1:] else ""


class Dotted(DigitRule):
    key = "kropki"
    sentence = "The numbers at a white dot are consecutive. At a black dot, one is twice the other."
    complaint = "does not fit its two numbers"

    def applies_to(self, clue: Place) -> bool:
        return clue.token != UNKNOWN

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        low, high = sorted(numbers)
        if clue.token[0] == "w":
            return high - low == (clue.number or 1)
        return high == low * (clue.number or 2)

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        if clue.token.startswith("b"):
            ratio = clue.number or 2
            require_that(model, numbers, lambda a, b: a == ratio * b or b == ratio * a)
        else:
            require_that(model, numbers, lambda a, b: abs(a - b) == (clue.number or 1))


VARIANT = Extra(
    Dots("kropki", KropkiDot(), switches=["allkropki", "allwhite", "allblack"]), Dotted(), title="Kropki dot"
)
