"""What a family tells `hint` about a player's partial solution."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from solvers.runtime.budget import Budget

P = TypeVar("P")
S = TypeVar("S")
Step = TypeVar("Step")


class Attempt(ABC, Generic[P, S, Step]):
    """A partial solution as the steps that made it, in order. It may already break the rules."""

    step_noun: str
    # Whether any step can be taken back without those after it.
    any_order = False

    def __init__(self, puzzle: P, started: S) -> None:
        self.puzzle = puzzle
        self.steps = self.steps_of(started)

    @abstractmethod
    def steps_of(self, solution: S) -> Sequence[Step]: ...

    @abstractmethod
    def made_of(self, steps: Sequence[Step]) -> S: ...

    @abstractmethod
    def name(self, step: Step) -> str: ...

    @abstractmethod
    def instruction(self, kept: Sequence[Step], step: Step, budget: Budget) -> str:
        """A sentence that tells the player to make `step` after those `kept`."""

    def next_step(self, kept: Sequence[Step], completion: S) -> Step:
        """A step from those `kept` towards a solution that completes them and has more."""
        return self.steps_of(completion)[len(kept)]

    def flaw(self, budget: Budget) -> str | None:
        """Why legal steps cannot be finished, if a cheap test shows it."""
        return None
