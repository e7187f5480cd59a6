"""How many of some cells are in a state."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from encoders.pencil.measures.measure import Measure
from encoders.pencil.model import PencilModel
from encoders.pencil.states import State
from puzzles.pencil.geometry import Cell, around, beside, look
from puzzles.pencil.rule import Filled, Place
from puzzles.pencil.values import Pencil


class Scope(NamedTuple):
    """The cells that a clue speaks of."""

    words: str
    cells: Callable[[Pencil, Place], Sequence[Cell]]


def own_cells(puzzle: Pencil, clue: Place) -> Sequence[Cell]:
    return clue.cells


def _beside(puzzle: Pencil, clue: Place) -> list[Cell]:
    return [cell for cell in beside(clue.at) if cell in puzzle]


def _around(puzzle: Pencil, clue: Place) -> list[Cell]:
    return [cell for cell in around(clue.at) if cell in puzzle]


def _pointed_at(puzzle: Pencil, clue: Place) -> list[Cell]:
    return list(look(puzzle, clue.at, clue.token[-1]))


IN_ROOM = Scope("in its outlined region", own_cells)
IN_LINE = Scope("in its row or column", own_cells)
BESIDE = Scope("in the cells that share a side with it", _beside)
AROUND = Scope("in the cells that share a side or a corner with it", _around)
AT_CORNER = Scope("among the cells that meet at its corner", own_cells)
POINTED_AT = Scope("from there to the edge of the grid, the way that its arrow points", _pointed_at)


class Count(Measure):
    def __init__(self, state: State, scope: Scope) -> None:
        self.state, self.scope = state, scope
        self.words = f"how many {state.plural} there are {scope.words}"

    def value(self, filled: Filled, clue: Place) -> int:
        return len(self.state.among(filled, self.scope.cells(filled.puzzle, clue)))

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        literals = self.state.literals(model)
        model.exactly(number, [literals[cell] for cell in self.scope.cells(model.puzzle, clue)])

    def worth(self, puzzle: Pencil, clue: Place) -> float:
        return len(self.scope.cells(puzzle, clue))
