"""Rules on an answer's lines."""

from collections.abc import Iterable

from encoders.pencil.model import PencilModel, lines_layer
from encoders.pencil.unknowns import Unknowns
from puzzles.graphs import components
from puzzles.pencil.geometry import Cell, cell_name
from puzzles.pencil.rule import Filled, Place, Rule
from puzzles.pencil.values import Pencil


def turns_at(filled: Filled, cell: Cell) -> bool:
    """For checks: whether a line comes into a cell and leaves it at a right angle."""
    ends = filled.links.get(cell, ())
    return len(ends) == 2 and ends[0][0] != ends[1][0] and ends[0][1] != ends[1][1]


class OneLoop(Rule):
    """List it first: it makes the variables of the lines."""

    sentence = "The lines make one closed loop, which never branches, touches or crosses itself."

    def check(self, filled: Filled, place: Place) -> str | None:
        links = filled.links
        for point, others in links.items():
            if len(others) != 2:
                return f"the loop {'ends' if len(others) == 1 else 'branches'}, at {cell_name(point)}"
        loops = components(links, lambda point: links[point])
        if len(loops) > 1:
            return f"there is a second loop, at {cell_name(min(loops[1]))}"
        return None if loops else "there is no loop"

    def encode(self, model: PencilModel, place: Place) -> None:
        layer = lines_layer(model.puzzle)
        points = layer.points(model.puzzle)
        loop = model.circuit(points, layer.edges(model.puzzle), optional=points)
        model.adopt(Unknowns(lines={ends: [drawn] for ends, drawn in loop.edges.items()}), loop.visits)


class VisitsAll(Rule):
    def __init__(self, noun: str = "cell") -> None:
        self.sentence = f"A line passes through every {noun}."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return [Place(cell_name(point), (point,)) for point in lines_layer(puzzle).points(puzzle)]

    def check(self, filled: Filled, place: Place) -> str | None:
        return None if place.cells[0] in filled.links else f"no line visits {place}"

    def encode(self, model: PencilModel, place: Place) -> None:
        model.clause([model.visits[place.cells[0]]])
