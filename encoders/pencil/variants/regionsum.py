from itertools import groupby, pairwise

from constraints import Integer
from encoders.pencil.houses import BOXES, ROOMS
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.errors import PuzzleError
from puzzles.pencil import Pencil
from puzzles.pencil.geometry import Cell
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Trail, band
from puzzles.pencil.rule import Place


def _region_of(puzzle: Pencil) -> dict[Cell, Place]:
    if not (puzzle.genre.has_layer("boxes") or puzzle.regions):
        raise PuzzleError(f"a regionsum needs boxes or regions, and a {puzzle.genre.name} has neither")
    houses = BOXES if puzzle.genre.has_layer("boxes") else ROOMS
    return {cell: house for house in houses.of(puzzle) for cell in house.cells}


class EqualStretches(DigitRule):
    key = "regionsum"
    sentence = "The bold borders cut a blue line into stretches, which all have the same sum."
    complaint = "has stretches with different sums"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        regions = _region_of(puzzle)
        sums = [numbers[0]]
        for (before, cell), number in zip(pairwise(clue.cells), numbers[1:], strict=True):
            if regions.get(before) != regions.get(cell):
                sums.append(0)
            sums[-1] += number
        return len(set(sums)) == 1

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        stretches = [model.numbers(cells) for _, cells in groupby(clue.cells, _region_of(model.puzzle).get)]
        shortest, *others = sorted(stretches, key=len)
        model.require(sum(other) == sum(shortest) for other in others)


VARIANT = Extra(Trail("regionsum", band("#a3d5f7")), EqualStretches(), title="Region sum")
