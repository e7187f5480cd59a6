"""Hints for an exact cover problem in which some options have been chosen."""

from __future__ import annotations

from collections.abc import Sequence

from puzzles.cover import Cover, ExactCover
from puzzles.cover.dlx import option_text
from solvers.hints.attempt import Attempt
from solvers.runtime.budget import Budget


class StartedCover(Attempt[ExactCover, Cover, int]):
    step_noun = "option"
    any_order = True

    def steps_of(self, solution: Cover) -> Sequence[int]:
        return solution.options

    def made_of(self, steps: Sequence[int]) -> Cover:
        return Cover(tuple(sorted(steps)))

    def name(self, step: int) -> str:
        return f"option {step}"

    def instruction(self, kept: Sequence[int], step: int, budget: Budget) -> str:
        return f"Choose {self.name(step)}: {option_text(self.puzzle, step)}"

    def next_step(self, kept: Sequence[int], completion: Cover) -> int:
        return min(set(completion.options).difference(kept))
