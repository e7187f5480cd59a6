"""Rules on the state of one cell at a time."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from encoders.pencil.houses import cells_without_clues, single_cells
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.homes import PlacesClues
from encoders.pencil.states import State
from puzzles.pencil.geometry import Cell
from puzzles.pencil.rule import ClueRule, Filled, Place, Rule, StepMarks
from puzzles.pencil.values import Pencil


class CluesAre(ClueRule):
    def __init__(self, state: State) -> None:
        self.state = state
        self.sentence = f"The clues stand in {state.plural}."

    def check(self, filled: Filled, clue: Place) -> str | None:
        return None if self.state.holds(filled, clue.at) else f"{clue} is in no {self.state.noun}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        self.state.require(model, clue.at)

    def candidates(self, filled: Filled, at: Any, rng: Random) -> Iterable[str]:
        """Where other rules read more from a clue, they choose its token."""
        own = (rule for rule in filled.puzzle.rules if isinstance(rule, ClueRule) and rule.key == self.key)
        if self.state.holds(filled, at) and all(isinstance(rule, CluesAre) for rule in own):
            return super().candidates(filled, at, rng)
        return []


class NoCellIs(Rule):
    """`cells` gives those that it applies to."""

    def __init__(self, state: State, cells: Callable[[Pencil], Iterable[Place]] = single_cells) -> None:
        self.state, self._cells = state, cells
        self.sentence = f"There are no {state.plural}."
        self.what = state.noun

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return self._cells(puzzle)

    def check(self, filled: Filled, cell: Place) -> str | None:
        return f"{cell} may not be a {self.state.noun}" if self.state.holds(filled, cell.at) else None

    def demand(self, cell: Place, step: StepMarks) -> str:
        return f"{cell} is a {self.what}" if step.is_clash else f"otherwise {cell} would be a {self.what}"

    def encode(self, model: PencilModel, cell: Place) -> None:
        self.state.forbid(model, cell.at)


class EachHasAClue(NoCellIs, PlacesClues):
    """Every cell in the state has a clue."""

    def __init__(self, state: State) -> None:
        super().__init__(state, cells_without_clues)
        self.sentence = f"Each {state.noun} has a clue."
        self.what = f"{state.noun} with no clue"

    def check(self, filled: Filled, cell: Place) -> str | None:
        return f"the {self.state.noun} at {cell} has no clue" if super().check(filled, cell) else None

    def homes(self, filled: Filled) -> list[list[Cell]]:
        return [[cell] for cell in self.state.among(filled, filled.puzzle.cells)]


class EitherOr(Rule):
    """A cell with no clue is in just one of two states, or with `or_neither` in at most one."""

    def __init__(self, one: State, other: State, *, or_neither: bool = False) -> None:
        self.states, self.or_neither = (one, other), or_neither
        self.sentence = f"A cell with no clue is a {one.noun} or a {other.noun}, but not both."
        if or_neither:
            self.sentence = f"No {one.noun} is a {other.noun}."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return cells_without_clues(puzzle)

    def check(self, filled: Filled, cell: Place) -> str | None:
        one, other = self.states
        is_one, is_other = one.holds(filled, cell.at), other.holds(filled, cell.at)
        if is_one and is_other:
            return f"{cell} is both a {one.noun} and a {other.noun}"
        if is_one or is_other or self.or_neither:
            return None
        return f"{cell} is neither a {one.noun} nor a {other.noun}"

    def demand(self, cell: Place, step: StepMarks) -> str:
        one, other = (state.noun for state in self.states)
        if step.is_clash:
            return ""
        if self.or_neither:
            return f"{cell} cannot be both a {one} and a {other}"
        return f"{cell} is either a {one} or a {other}"

    def encode(self, model: PencilModel, cell: Place) -> None:
        literals = [state.literals(model)[cell.at] for state in self.states]
        model.between(0 if self.or_neither else 1, 1, literals)
