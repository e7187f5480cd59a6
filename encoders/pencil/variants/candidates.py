import textwrap
from collections.abc import Sequence

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import SMALL_TEXT, Figure, Text, moved
from puzzles.pencil.geometry import Cell, middle
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Marked
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Several


def _draw(cells: Sequence[Cell], token: str) -> list[Figure]:
    numbers = token.split(",")
    gap = "" if all(len(number) == 1 for number in numbers) else " "
    rows = textwrap.wrap(gap.join(numbers), 5)
    texts = [
        Text(row, SMALL_TEXT, centre=(0.33 - 0.29 * height, 0), bold=False)
        for height, row in enumerate(reversed(rows))
    ]
    return moved(texts, middle(cells[0]))


class AmongCandidates(DigitRule):
    key = "candidates"
    sentence = "A cell with small numbers at its foot has one of those."
    complaint = "lacks the number that is there"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return str(numbers[0]) in clue.token.split(",")

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.require(numbers[0].isin([int(each) for each in clue.token.split(",")]))


VARIANT = Extra(Marked("candidates", _draw, Several()), AmongCandidates())
