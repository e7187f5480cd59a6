from collections.abc import Iterable, Sequence

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import Figure, Level, moved
from puzzles.pencil.geometry import Cell, middle
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Area, tint
from puzzles.pencil.layers.rooms import cage_outline
from puzzles.pencil.rule import Place

_FILL, _RIM = "#e1efdc", "#7fae72"


def shaded_area(cells: Sequence[Cell], token: str = "") -> Iterable[Figure]:
    for cell in cells:
        yield from moved([tint(_FILL)], middle(cell))
    yield from (side._replace(colour=_RIM, dashed=False, level=Level.GRID) for side in cage_outline(cells))


class ExtraRegion(DigitRule):
    key = "extra"
    sentence = "No green area has a number twice."
    complaint = "has a number twice"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return len(set(numbers)) == len(numbers)

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.all_different(numbers)


VARIANT = Extra(Area("extra", shaded_area), ExtraRegion(), title="Extra region")
