"""Hints for a board on which some moves have been made."""

from collections.abc import Sequence

from puzzles.board import Board, Plan
from puzzles.board.answers import direction
from solvers.core.hints import Attempt
from solvers.runtime.budget import Budget


class StartedPlan(Attempt[Board, Plan, int]):
    step_noun = "move"

    def steps_of(self, solution: Plan) -> Sequence[int]:
        return solution.moves

    def made_of(self, steps: Sequence[int]) -> Plan:
        return Plan(tuple(steps))

    def name(self, step: int) -> str:
        return f"tile {step}"

    def instruction(self, kept: Sequence[int], step: int, budget: Budget) -> str:
        *_, blank, cell = self.puzzle.trail([*kept, step])
        return f"Slide {self.name(step)} {direction(self.puzzle, cell, blank)}."
