"""Rules on which cells are in a state: apart, connected, or in pairs."""

from collections.abc import Iterable
from itertools import combinations

from encoders.pencil.aspects import aspect
from encoders.pencil.houses import pairs, single_cells, touching_cells, windows
from encoders.pencil.model import PencilModel
from encoders.pencil.states import SHADED, UNSHADED, State
from puzzles.pencil.geometry import beside, cell_name
from puzzles.pencil.rule import Filled, Place, Rule, StepMarks
from puzzles.pencil.values import Pencil
from puzzles.wording import listing


class Apart(Rule):
    """No two share a side, or with `corners` even a corner."""

    def __init__(self, state: State, *, corners: bool = False) -> None:
        self.state, self.corners = state, corners
        if corners:
            self.sentence = f"No two {state.plural} touch, not even at a corner."
        else:
            self.sentence = f"No two {state.plural} share a side, but they may touch at a corner."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return touching_cells(puzzle) if self.corners else pairs(puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        found = self.state.among(filled, place.cells)
        return f"two {self.state.plural} touch, at {cell_name(found[0])}" if len(found) > 1 else None

    def demand(self, place: Place, step: StepMarks) -> str:
        found = [cell_name(cell) for cell in self.state.in_step(step) if cell in place.cells]
        if step.is_clash:
            meet = "touch" if self.corners else "share a side"
            return f"the {self.state.plural} at {listing(found)} {meet}" if found[1:] else ""
        meet = "touch" if self.corners else "share a side with"
        return f"no {self.state.noun} may {meet} the one at {found[0]}" if found else ""

    def encode(self, model: PencilModel, place: Place) -> None:
        if self.corners:
            literals = self.state.literals(model)
            model.at_most(1, [literals[cell] for cell in place.cells])
        else:
            negations, (one, other) = self.state.negations(model), place.cells
            model.clause([negations[one], negations[other]])


class No2x2(Rule):
    def __init__(self, state: State) -> None:
        self.state = state
        self.sentence = f"No 2x2 square is all {state.plural}."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return windows(puzzle, 2, 2)

    def check(self, filled: Filled, place: Place) -> str | None:
        for cell in place.cells:
            if not self.state.holds(filled, cell):
                return None
        return f"{place} is all {self.state.plural}"

    def demand(self, place: Place, step: StepMarks) -> str:
        square = f"the 2x2 square from {cell_name(place.cells[0])} to {cell_name(place.cells[-1])}"
        if step.is_clash:
            return f"{square} is all {self.state.plural}"
        return f"otherwise {square} would be all {self.state.plural}"

    def encode(self, model: PencilModel, place: Place) -> None:
        negations = self.state.negations(model)
        model.clause([negations[cell] for cell in place.cells])


class Connected(Rule):
    """It also holds if no cell is in the state."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.sentence = f"All {state.plural} are connected, side to side."

    def check(self, filled: Filled, place: Place) -> str | None:
        groups = self.state.groups(filled)
        return f"the {self.state.plural} are cut apart, at {cell_name(groups[1][0])}" if groups[1:] else None

    def encode(self, model: PencilModel, place: Place) -> None:
        model.connected(self.state.literals(model), model.grid.edges)


class _ConnectedRest(Connected):
    """Shaded cells that never touch leave several unshaded ones, so each cell has an unshaded neighbour."""

    def demand(self, place: Place, step: StepMarks) -> str:
        if not place.cells:
            return ""
        return f"{place} is walled in" if step.is_clash else f"otherwise {place} would be walled in"

    def encode(self, model: PencilModel, place: Place) -> None:
        literals = self.state.literals(model)
        if len(literals) > 3:
            for cell in single_cells(model.puzzle):
                with aspect(model, cell.name, cell.cells):
                    model.clause([literals[other] for other in model.grid.neighbours(cell.at)])
        super().encode(model, place)


# Shaded cells do not touch, and do not cut the others apart.
SCATTERED = (Apart(SHADED), _ConnectedRest(UNSHADED))


class Dominoes(Rule):
    sentence = "Each shaded cell shares a side with exactly one other, which may be in another region."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return single_cells(puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        if filled.values[place.at] and sum(filled.values.get(cell, 0) for cell in beside(place.at)) != 1:
            return f"the shaded cells are no domino, at {place}"
        return None

    def demand(self, place: Place, step: StepMarks) -> str:
        if step.is_clash or place.at in step.sets:
            return f"{place} cannot be part of a domino"
        return f"{place} must have exactly one shaded neighbour"

    def encode(self, model: PencilModel, place: Place) -> None:
        shaded, unshaded = SHADED.literals(model), SHADED.negations(model)
        others = model.grid.neighbours(place.at)
        model.clause([unshaded[place.at], *(shaded[cell] for cell in others)])
        for one, other in combinations(others, 2):
            model.clause([unshaded[place.at], unshaded[one], unshaded[other]])
