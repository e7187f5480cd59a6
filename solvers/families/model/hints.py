"""Hints for a model in which some variables have been given values."""

from collections.abc import Sequence

from constraints import Assignment, Model
from solvers.core.deductions import Deduction
from solvers.core.hints import Attempt
from solvers.families import model as lazily
from solvers.families.model import answers
from solvers.runtime.run import Run

_MOST_VARIABLES_TO_EXPLAIN = 5_000


class StartedAssignment(Attempt[Model, Assignment, int]):
    """A step is a variable's number, negated if the variable is false."""

    step_noun = "choice"
    any_order = True

    def steps_of(self, solution: Assignment) -> Sequence[int]:
        return sorted([*solution.answer, *(-variable for variable in solution.false)], key=abs)

    def made_of(self, steps: Sequence[int]) -> Assignment:
        return answers.stated(
            self.puzzle, [step for step in steps if step > 0], [-step for step in steps if step < 0]
        )

    def reasoned_step(
        self, kept: Sequence[int], completion: Assignment, run: Run
    ) -> tuple[int, Sequence[Deduction]] | None:
        """Only names make a reason worth reading."""
        if not self.puzzle.flat.clues or self.puzzle.flat.variable_count > _MOST_VARIABLES_TO_EXPLAIN:
            return None
        deductions = lazily.reasoning.next_deductions(self.puzzle, completion, kept, run)
        return (max(deductions[-1].sets), deductions) if deductions else None

    def name(self, step: int) -> str:
        name = self.puzzle.flat.name_of(abs(step))
        if name.isdecimal():
            name = f"variable {name}"
        return name if step > 0 else f"{name} = 0"
