"""What a cell may be, such as shaded or on the loop. Rules and measures speak of cells in these terms."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations

from constraints import Integer, Literal
from encoders.pencil.given import inside_loop
from encoders.pencil.model import PencilModel
from puzzles.pencil.geometry import Cell, beside, groups, look
from puzzles.pencil.rule import Filled, StepMarks


class State:
    """A cell is in it if it holds one of `values`. For another meaning, override `holds` and `define`."""

    def __init__(self, noun: str, plural: str, values: tuple[int, ...] = (1,)) -> None:
        self.noun, self.plural, self.values = noun, plural, values

    def counted(self, number: int) -> str:
        return f"{number} {self.noun if number == 1 else self.plural}"

    # In an answer.

    def holds(self, filled: Filled, cell: Cell) -> bool:
        """It is False for a cell that is off the grid."""
        return filled.values.get(cell) in self.values

    def among(self, filled: Filled, cells: Iterable[Cell]) -> list[Cell]:
        return [cell for cell in cells if self.holds(filled, cell)]

    def in_step(self, step: StepMarks) -> list[Cell]:
        """The cells that a step of an explanation rests on, and whose values put them in it."""
        return sorted(cell for cell, value in step.rests_on.items() if value in self.values)

    def groups(self, filled: Filled) -> list[list[Cell]]:
        """The connected groups of such cells."""
        return filled.shared(_groups, self)

    # In a model.

    def define(self, model: PencilModel, cell: Cell) -> Literal:
        variable = model.cells.get(cell)
        if variable is None:
            return model.false
        if isinstance(variable, Integer):
            equals = [variable.equals(n) for n in self.values if n in variable.span.values]
            return equals[0] if len(equals) == 1 else model.any_of(equals)
        return ~variable if self.values == (0,) else variable  # type: ignore[no-any-return]

    def literals(self, model: PencilModel) -> Mapping[Cell, Literal]:
        """One for each cell of the grid."""
        return model.shared(_literals, self)

    def negations(self, model: PencilModel) -> Mapping[Cell, Literal]:
        return model.shared(_negations, self)

    def require(self, model: PencilModel, cell: Cell) -> None:
        model.clause([self.literals(model)[cell]])

    def forbid(self, model: PencilModel, cell: Cell) -> None:
        model.clause([self.negations(model)[cell]])


def _groups(filled: Filled, state: State) -> list[list[Cell]]:
    return groups(state.among(filled, filled.puzzle.cells))


def _literals(model: PencilModel, state: State) -> dict[Cell, Literal]:
    return {cell: state.define(model, cell) for cell in model.puzzle.cells}


def _negations(model: PencilModel, state: State) -> dict[Cell, Literal]:
    return {cell: ~literal for cell, literal in state.literals(model).items()}


class NonEmpty(State):
    """Any value but 0, in an answer whose cells may all be 0."""

    def holds(self, filled: Filled, cell: Cell) -> bool:
        return bool(filled.values.get(cell))

    def define(self, model: PencilModel, cell: Cell) -> Literal:
        (number,) = model.numbers([cell])
        return ~number.equals(0)


class Linked(State):
    """A cell in another state that has one of some `counts` of neighbours in it. A dead end has 1."""

    def __init__(self, noun: str, plural: str, state: State, counts: range) -> None:
        super().__init__(noun, plural)
        self.state, self.counts = state, counts

    def holds(self, filled: Filled, cell: Cell) -> bool:
        return self.state.holds(filled, cell) and len(self.state.among(filled, beside(cell))) in self.counts

    def _own_and_near(self, model: PencilModel, cell: Cell) -> tuple[Literal, list[Literal]]:
        literals = self.state.literals(model)
        return literals[cell], [literals[other] for other in model.grid.neighbours(cell)]

    def define(self, model: PencilModel, cell: Cell) -> Literal:
        own, near = self._own_and_near(model, cell)
        enough, too_many = (
            model.any_of([model.all_of(some) for some in combinations(near, number)])
            for number in (self.counts.start, self.counts.stop)
        )
        return model.all_of([own, enough, ~too_many])

    def require(self, model: PencilModel, cell: Cell) -> None:
        own, near = self._own_and_near(model, cell)
        model.clause([own])
        model.between(self.counts[0], self.counts[-1], near)

    def forbid(self, model: PencilModel, cell: Cell) -> None:
        """A count is in range if enough neighbours are in the state, and enough others are not."""
        own, near = self._own_and_near(model, cell)
        is_not, negated = ~own, [~literal for literal in near]
        for inside, outside in _witnesses(len(near), self.counts):
            model.clause([is_not, *[negated[index] for index in inside], *[near[index] for index in outside]])


@cache
def _witnesses(size: int, counts: range) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The least that shows a count of `size` things to be in range: which are counted, and which are not."""
    return [
        (inside, outside)
        for inside in combinations(range(size), counts[0])
        for outside in combinations(sorted(set(range(size)) - set(inside)), max(size - counts[-1], 0))
    ]


class _OnLoop(State):
    def holds(self, filled: Filled, cell: Cell) -> bool:
        return cell in filled.links

    def define(self, model: PencilModel, cell: Cell) -> Literal:
        return model.visits.get(cell, model.false)


def _inside(model: PencilModel) -> Mapping[Cell, Literal]:
    """`inside_loop` counts the lines from the left. Counting from above too propagates far better."""
    inside = model.shared(inside_loop)
    for (r, c), below in inside.items():
        above, line = inside.get((r - 1, c), model.false), model.line((r, c), (r, c + 1))
        for one, other, third in ((above, below, line), (below, line, above), (line, above, below)):
            model.clause([~one, other, third])
        model.clause([~above, ~below, ~line])
        if r == model.grid.height - 1 or c == model.grid.width - 1:
            model.clause([~below])
    return inside


class _OffLoop(State):
    """A cell that the loop does not visit, on one side of it."""

    def __init__(self, side: str) -> None:
        super().__init__(f"cell {side} the loop", f"cells {side} the loop")
        self.is_inside = side == "inside"

    def holds(self, filled: Filled, cell: Cell) -> bool:
        if cell not in filled.puzzle or cell in filled.links:
            return False
        crossings = sum((r, c + 1) in filled.links.get((r, c), ()) for r, c in look(filled.puzzle, cell, "n"))
        return (crossings % 2 == 1) == self.is_inside

    def _conditions(self, model: PencilModel, cell: Cell) -> list[Literal]:
        is_inside = model.shared(_inside)[cell]
        return [ON_LOOP.negations(model)[cell], is_inside if self.is_inside else ~is_inside]

    def define(self, model: PencilModel, cell: Cell) -> Literal:
        return model.all_of(self._conditions(model, cell))

    def require(self, model: PencilModel, cell: Cell) -> None:
        model.require(self._conditions(model, cell))


SHADED = State("shaded cell", "shaded cells")
UNSHADED = State("unshaded cell", "unshaded cells", (0,))
ON_LOOP = _OnLoop("cell on the loop", "cells on the loop")
INSIDE_LOOP = _OffLoop("inside")
OUTSIDE_LOOP = _OffLoop("outside")
