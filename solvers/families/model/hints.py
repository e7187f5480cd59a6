"""Hints for a model in which some variables have been given values."""

from collections.abc import Sequence

from constraints import Assignment, Model
from solvers.core.hints import Attempt
from solvers.families.model import answers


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

    def name(self, step: int) -> str:
        name = self.puzzle.flat.name_of(abs(step))
        if name.isdecimal():
            name = f"variable {name}"
        return name if step > 0 else f"{name} = 0"
