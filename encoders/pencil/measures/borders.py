"""Measures of the borders between an answer's regions."""

from encoders.pencil.measures.measure import Measure
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.regions import tiles
from puzzles.pencil.geometry import beside, edge
from puzzles.pencil.rule import Filled, Place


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
            for shape, is_used in model.shared(tiles).items():
                if clue.at in shape and sum(cell not in shape for cell in beside(clue.at)) != number:
                    model.clause([~is_used])
