"""What lies beside a clue whose own cell is never in the state that is measured."""

from collections.abc import Callable

from constraints import Literal
from encoders.pencil.measures.measure import Measure
from encoders.pencil.measures.sight import cells_seen
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.islands import connected_set, require_closed
from encoders.pencil.states import State
from puzzles.pencil import Pencil
from puzzles.pencil.geometry import Cell, beside
from puzzles.pencil.rule import Filled, Place


class SeenBeside(Measure):
    def __init__(self, state: State) -> None:
        self.state = state
        self.words = f"how many {state.plural} lie in unbroken lines that begin beside it, across and down"

    def value(self, filled: Filled, clue: Place) -> int:
        return cells_seen(filled, clue.at, self.state)

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        literals = self.state.literals(model)
        arms = []
        for ray in model.grid.rays(clue.at):
            arm: list[Literal] = []
            for cell in ray[: number + 1]:
                if cell in model.puzzle.clues:
                    break
                arm.append(model.all_of([*arm[-1:], literals[cell]]))
            arms.append(arm)
        model.exactly_in_runs(number, arms)


class GroupsBeside(Measure):
    def __init__(self, state: State) -> None:
        self.state = state
        self.words = f"how many cells there are in all the groups of {state.plural} that share a side with it"

    def value(self, filled: Filled, clue: Place) -> int:
        near = set(beside(clue.at))
        return sum(len(group) for group in self.state.groups(filled) if not near.isdisjoint(group))

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        """With the clue's own cell, the groups are one connected set, which no such cell lies beside."""
        literals = self.state.literals(model)
        members = connected_set(model, clue.at, number + 1, self._may_hold(model.puzzle, clue.at, number))
        for cell, is_member in members.items():
            if cell != clue.at:
                model.implies(is_member, literals[cell])
        require_closed(model, members, self.state)

    @staticmethod
    def _may_hold(puzzle: Pencil, start: Cell, number: int) -> Callable[[Cell], bool]:
        """A cell is left out if its way from the clue alone would be too much for a clue beside it."""

        def may_hold(cell: Cell) -> bool:
            steps = abs(cell[0] - start[0]) + abs(cell[1] - start[1])
            is_near = all(steps <= puzzle.numbers.get(other, number) for other in beside(cell))
            return is_near and cell not in puzzle.clues

        return may_hold
