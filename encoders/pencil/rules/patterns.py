"""Rules that forbid a small pattern of cells."""

from collections.abc import Iterable, Sequence

from encoders.pencil.houses import windows
from encoders.pencil.model import PencilModel
from encoders.pencil.states import State
from puzzles.pencil import Pencil
from puzzles.pencil.geometry import Cell, beside, cell_name
from puzzles.pencil.rule import Filled, Place, Rule, StepMarks


class NoRunOf(Rule):
    """No `length` cells in line are all in one of the states."""

    def __init__(self, length: int, *states: State) -> None:
        self.length, self.states = length, states
        kinds = ", or all ".join(state.plural for state in states)
        self.sentence = f"No {length} cells in a line, across or down, are all {kinds}."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return [*windows(puzzle, 1, self.length), *windows(puzzle, self.length, 1)]

    def check(self, filled: Filled, run: Place) -> str | None:
        for state in self.states:
            if len(state.among(filled, run.cells)) == self.length:
                return f"{run} is all {state.plural}"
        return None

    def demand(self, run: Place, step: StepMarks) -> str:
        line = f"{cell_name(run.cells[0])} through {cell_name(run.cells[-1])}"
        if step.is_clash:
            return f"{line} are {self.length} alike in a line"
        return f"otherwise {line} would be {self.length} alike in a line"

    def encode(self, model: PencilModel, run: Place) -> None:
        for state in self.states:
            negations = state.negations(model)
            model.clause([negations[cell] for cell in run.cells])


class Rectangular(Rule):
    """A group is a rectangle just if it has no inner corner: no 2x2 square has three of its cells."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.sentence = f"Each group of {state.plural}, connected side to side, is a rectangle or a square."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return windows(puzzle, 2, 2)

    def check(self, filled: Filled, square: Place) -> str | None:
        if len(self.state.among(filled, square.cells)) == 3:
            return f"the {self.state.plural} in {square} are part of no rectangle"
        return None

    def demand(self, square: Place, step: StepMarks) -> str:
        three = f"just three {self.state.plural}, which no rectangle has"
        return f"{square} has {three}" if step.is_clash else f"otherwise {square} would have {three}"

    def encode(self, model: PencilModel, square: Place) -> None:
        literals = self.state.literals(model)
        negations = self.state.negations(model)
        for fourth in square.cells:
            model.clause([literals[cell] if cell == fourth else negations[cell] for cell in square.cells])


class NoChequer(Rule):
    def __init__(self, state: State) -> None:
        self.state = state
        self.sentence = f"Two {state.plural} that touch at a corner share a side with a third."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return windows(puzzle, 2, 2)

    def check(self, filled: Filled, square: Place) -> str | None:
        found = self.state.among(filled, square.cells)
        if len(found) == 2 and found[0] not in beside(found[1]):
            return f"two {self.state.plural} touch only at a corner, in {square}"
        return None

    def encode(self, model: PencilModel, square: Place) -> None:
        forbid_chequer(model, self.state, square.cells)


def forbid_chequer(model: PencilModel, state: State, square: Sequence[Cell]) -> None:
    literals, negations = state.literals(model), state.negations(model)
    a, b, c, d = square
    model.clause([literals[a], negations[b], negations[c], literals[d]])
    model.clause([negations[a], literals[b], literals[c], negations[d]])
