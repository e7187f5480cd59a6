"""What a family tells `hint` about a player's partial solution."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from encoders.encoding import Encoding
from solvers.core.deductions import Deduction
from solvers.core.search import S
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

P = TypeVar("P")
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

    def instruction(self, kept: Sequence[Step], step: Step, budget: Budget) -> str:
        """A sentence that tells the player to make `step` after those `kept`."""
        return f"Choose {self.name(step)}."

    def next_step(self, kept: Sequence[Step], completion: S) -> Step:
        """The step to make after those `kept`, on the way to `completion`."""
        steps = self.steps_of(completion)
        if self.any_order:
            return next(step for step in steps if step not in kept)
        return steps[len(kept)]

    def reasoned_step(
        self, kept: Sequence[Step], completion: S, run: Run
    ) -> tuple[Step, Sequence[Deduction]] | None:
        """A step that is forced, with the deductions that lead to it. It comes before `next_step`."""
        return None

    def advice(
        self, kept: Sequence[Step], step: Step, deductions: Sequence[Deduction], budget: Budget
    ) -> list[str]:
        """A reasoned step in words. A rule is quoted again only for a step that needs it."""
        lines: list[str] = []
        said: set[str] = set()
        for deduction in deductions:
            lines += deduction.lines(said)
            said.update(sentence for each in deduction.links or [deduction] for sentence in each.sentences)
        return lines

    def flaw(self, budget: Budget) -> str | None:
        """Why legal steps cannot be finished, if a cheap test shows it."""
        return None


class ModelAttempt(Attempt[P, S, int]):
    """For any family: each step makes one of its model's answer variables true."""

    step_noun = "choice"
    any_order = True

    def __init__(self, puzzle: P, started: S, encoding: Encoding[S]) -> None:
        self._encoding = encoding
        super().__init__(puzzle, started)

    def steps_of(self, solution: S) -> Sequence[int]:
        return self._encoding.true_variables(solution)

    def made_of(self, steps: Sequence[int]) -> S:
        return self._encoding.decode(self._encoding.model.flat.assignment(steps))

    def name(self, step: int) -> str:
        return self._encoding.model.flat.names.get(step, f"variable {step}")
