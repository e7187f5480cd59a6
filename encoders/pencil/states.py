"""What a cell may be, such as shaded or on the loop. Rules and measures speak of cells in these terms."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from constraints import Integer, Literal
from encoders.pencil.model import PencilModel
from puzzles.pencil.geometry import Cell, groups
from puzzles.pencil.rule import Filled


class State(NamedTuple):
    """A cell is in it if it holds one of `values`. With no values, it is if a line visits it."""

    noun: str
    plural: str
    values: tuple[int, ...] = (1,)

    def counted(self, number: int) -> str:
        return f"{number} {self.noun if number == 1 else self.plural}"

    # In an answer.

    def holds(self, filled: Filled, cell: Cell) -> bool:
        """It is False for a cell that is off the grid."""
        return filled.values.get(cell) in self.values if self.values else cell in filled.links

    def among(self, filled: Filled, cells: Iterable[Cell]) -> list[Cell]:
        if not self.values:
            return [cell for cell in cells if cell in filled.links]
        return [cell for cell in cells if filled.values.get(cell) in self.values]

    def groups(self, filled: Filled) -> list[list[Cell]]:
        """The connected groups of such cells."""
        return filled.shared(_groups, self)

    # In a model.

    def literals(self, model: PencilModel) -> Mapping[Cell, Literal]:
        """One for each cell of the grid."""
        return model.shared(_literals, self)

    def negations(self, model: PencilModel) -> Mapping[Cell, Literal]:
        return model.shared(_negations, self)


SHADED = State("shaded cell", "shaded cells")
UNSHADED = State("unshaded cell", "unshaded cells", (0,))
ON_LOOP = State("cell on the loop", "cells on the loop", ())


def _groups(filled: Filled, state: State) -> list[list[Cell]]:
    return groups(state.among(filled, filled.puzzle.cells))


def _literals(model: PencilModel, state: State) -> dict[Cell, Literal]:
    def literal(variable: Literal | Integer | None) -> Literal:
        if variable is None:
            return ~model.true
        if isinstance(variable, Integer):
            return model.any_of([variable.equals(n) for n in state.values if n in variable.span.values])
        return ~variable if state.values == (0,) else variable

    variables = model.cells if state.values else model.visits
    return {cell: literal(variables.get(cell)) for cell in model.puzzle.cells}


def _negations(model: PencilModel, state: State) -> dict[Cell, Literal]:
    return {cell: ~literal for cell, literal in state.literals(model).items()}
