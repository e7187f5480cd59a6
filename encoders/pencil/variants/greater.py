from collections.abc import Sequence
from itertools import chain

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import PAPER, Disc, Figure, Stroke
from puzzles.pencil.geometry import Cell, Edge, beside, inner_edges, middle
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Drawn, chevron, middle_of, towards
from puzzles.pencil.rule import Place
from puzzles.pencil.tools.places import BETWEEN_CELLS, Places
from puzzles.pencil.tools.spots import Spot, on_edges
from puzzles.pencil.tools.tool import Tool


def _draw(cells: Sequence[Cell], token: str) -> list[Figure]:
    high, low = map(middle, cells)
    return [Disc(0.13, PAPER, PAPER, middle_of(cells)), chevron(towards(high, low, 0.59), high, 0.23)]


class Inequalities(Drawn):
    shape = "two neighbours, the greater first"

    def is_place(self, puzzle: Pencil, at: Sequence[Cell]) -> bool:
        return len(at) == 2 and super().is_place(puzzle, at) and at[1] in beside(at[0])

    def places(self, puzzle: Pencil) -> Sequence[Edge]:
        pairs = chain(*inner_edges(puzzle.rows, puzzle.columns))
        return [ordered for a, b in pairs for ordered in ((a, b), (b, a))]

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [Places(self, blank, BETWEEN_CELLS)]

    def spots(self, puzzle: Pencil) -> list[Spot]:
        return on_edges(puzzle, self.places(puzzle))

    def halo(self, puzzle: Pencil, at: Sequence[Cell]) -> list[Stroke]:
        return [Stroke([middle_of(at)] * 2, width=0.56)]


class FirstIsGreater(DigitRule):
    key = "greater"
    sentence = "A sign between two cells points to the lower number."
    complaint = "does not point to a lower number"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return numbers[0] > numbers[1]

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        high, low = numbers
        model.require(low < high)


VARIANT = Extra(Inequalities("greater", _draw), FirstIsGreater(), title="Greater than")
