from collections import Counter
from collections.abc import Sequence
from typing import Any

from constraints import Integer
from encoders.pencil.houses import windows
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import SMALL_TEXT, Disc, Figure, Stroke, Text, moved
from puzzles.pencil.geometry import Cell, Point
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Area, middle_of
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Several
from puzzles.pencil.tools.places import BETWEEN_CELLS, Places
from puzzles.pencil.tools.tool import Tool


def _draw(cells: Sequence[Cell], token: str) -> list[Figure]:
    numbers = token.split(",")
    rows = [" ".join(numbers[start : start + 2]) for start in range(0, len(numbers), 2)]
    texts = [
        Text(row, SMALL_TEXT, centre=(0.27 * (n - (len(rows) - 1) / 2), 0)) for n, row in enumerate(rows)
    ]
    return moved([Disc(0.3 if len(numbers) < 3 else 0.38), *texts], middle_of(cells))


class Quads(Area):
    shape = "the four cells round a corner"

    def places(self, puzzle: Pencil) -> Sequence[Any]:
        return [window.cells for window in windows(puzzle, 2, 2)]

    def is_place(self, puzzle: Pencil, at: Sequence[Cell]) -> bool:
        return tuple(at) in self.places(puzzle)

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [Places(self, blank, BETWEEN_CELLS)]

    def point(self, puzzle: Pencil, at: Sequence[Cell]) -> Point:
        return middle_of(at)

    def halo(self, puzzle: Pencil, at: Sequence[Cell]) -> list[Stroke]:
        return [Stroke([middle_of(at)] * 2, width=1)]


class RoundTheCorner(DigitRule):
    key = "quad"
    sentence = "The numbers in a circle on a corner are all among the four cells round it."
    complaint = "lacks one of its numbers"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return Counter(clue.token.split(",")) <= Counter(map(str, numbers))

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        wanted = [int(each) for each in clue.token.split(",")]
        for value in sorted(set(wanted)):
            model.at_least(wanted.count(value), [number == value for number in numbers])


VARIANT = Extra(Quads("quad", _draw, Several()), RoundTheCorner(), title="Quadruple")
