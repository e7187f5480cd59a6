from collections.abc import Sequence

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import Figure
from puzzles.pencil.geometry import Cell
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Area, corner_label
from puzzles.pencil.layers.listed import BARE
from puzzles.pencil.layers.rooms import cage_outline
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Number


def _draw(cells: Sequence[Cell], token: str) -> list[Figure]:
    label = [] if token == BARE else corner_label(token, cells[0])
    return [*cage_outline(cells), *label]


class Caged(DigitRule):
    key = "cage"
    sentence = (
        "A dashed cage has no number twice, and adds up to the small number in its corner if it has one."
    )
    complaint = "has a number twice, or another sum"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return len(set(numbers)) == len(numbers) and clue.number in (None, sum(numbers))

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.all_different(numbers)
        if clue.number is not None:
            model.require(sum(numbers) == clue.number)


VARIANT = Extra(Area("cage", _draw, Number(), bare=True), Caged())
