"""Regions that all have one number of cells."""

from collections.abc import Iterator, Mapping, Set
from functools import cache
from itertools import chain

from encoders.pencil.model import PencilModel
from encoders.pencil.rules.regions import tile
from encoders.pencil.shapes import Shape, orientations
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


def _suitable_pieces(size: int, white: Set[Cell], numbers: Mapping[Cell, int]) -> Iterator[Shape]:
    """The placements that give each number in them so many borders."""
    # By a number of borders, the cells that may have it.
    allowing = [{cell for cell in white if numbers.get(cell, borders) == borders} for borders in range(5)]
    ordered = sorted(white)
    for shape in chain.from_iterable(map(orientations, _polyominoes(size))):
        starts = ordered
        for down, across in shape:
            allowed = allowing[sum(other not in shape for other in beside((down, across)))]
            starts = [(row, column) for row, column in starts if (row + down, column + across) in allowed]
        for row, column in starts:
            yield tuple([(row + down, column + across) for down, across in shape])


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
        pieces = model.variables(_suitable_pieces(self.size, white, model.puzzle.numbers), answer=False)
        if model.narrowing:
            model.is_only_for_sat = True
        tile(model, pieces, by_borders=model.is_only_for_sat)
