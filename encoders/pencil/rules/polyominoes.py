"""Regions that all have one number of cells."""

from collections.abc import Mapping
from functools import cache

from encoders.pencil.model import PencilModel
from encoders.pencil.rules.regions import tile
from encoders.pencil.shapes import Shape, orientations, placements
from puzzles.pencil.answers.regions import regions_of
from puzzles.pencil.geometry import Cell, beside, cell_name
from puzzles.pencil.rule import Filled, Place, Rule


@cache
def _polyominoes(size: int) -> list[Shape]:
    """The free polyominoes of a size: each in just one orientation."""
    if size == 1:
        return [((0, 0),)]
    grown = {
        (*smaller, other)
        for smaller in _polyominoes(size - 1)
        for cell in smaller
        for other in beside(cell)
        if other not in smaller
    }
    return sorted({orientations(each)[0] for each in grown})


def _suits(piece: Shape, numbers: Mapping[Cell, int]) -> bool:
    return all(
        numbers[cell] == sum(each not in piece for each in beside(cell)) for cell in piece if cell in numbers
    )


class EqualRegions(Rule):
    """Pieces that would give a clue the wrong number of borders are not tried."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.sentence = f"Each region has {size} cells. It may have one clue, several or none."

    def check(self, filled: Filled, place: Place) -> str | None:
        for region in regions_of(filled.answer):
            if len(region) != self.size:
                return f"the region of {cell_name(region[0])} does not have {self.size} cells"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        white = set(model.grid.cells) - model.puzzle.blocked
        if len(white) % self.size:
            # A solver would take very long to see this.
            model.require(False)
        pieces = (piece for each in _polyominoes(self.size) for piece in placements(each, white))
        suitable = [piece for piece in pieces if _suits(piece, model.puzzle.numbers)]
        tile(model, model.variables(suitable, answer=False))
