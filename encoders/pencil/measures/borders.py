"""Measures of the borders between an answer's regions."""

from collections import defaultdict

from constraints import Literal
from encoders.pencil.measures.measure import Measure
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.regions import tiles
from encoders.pencil.shapes import Shape
from puzzles.pencil.geometry import Cell, beside, edge
from puzzles.pencil.rule import Filled, Place


def _tiles_at(model: PencilModel) -> dict[Cell, dict[Shape, Literal]]:
    found: dict[Cell, dict[Shape, Literal]] = defaultdict(dict)
    for shape, is_used in model.shared(tiles).items():
        for cell in shape:
            found[cell][shape] = is_used
    return found


class BordersRound(Measure):
    words = "how many of its cell's four sides are borders of its region, the frame included"

    def value(self, filled: Filled, clue: Place) -> int | None:
        if clue.at not in filled.values:
            return None
        return sum(filled.values.get(cell) != filled.values[clue.at] for cell in beside(clue.at))

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        sides = [edge(clue.at, cell) for cell in model.grid.neighbours(clue.at)]
        model.exactly(4 - number, [model.together[side] for side in sides if side in model.together])
        if model.traced:
            # A model that is not traced is never offered such a shape.
            around = set(beside(clue.at))
            shapes = model.shared(_tiles_at)[clue.at].items()
            model.at_most(0, [used for shape, used in shapes if len(around.difference(shape)) != number])
