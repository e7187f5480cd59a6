"""Hints for a stroke that has been started."""

from collections.abc import Sequence

from puzzles.garden.values import COMPASS, Cell, Garden, Raking
from puzzles.graphs import components
from puzzles.wording import plural
from solvers.core.deductions import Deduction
from solvers.core.hints import Attempt
from solvers.families import garden as lazily
from solvers.families.garden.deduction.marks import StepGraph
from solvers.families.garden.deduction.reasoning import consequences
from solvers.families.garden.deduction.wording import clash_in_words, numbered_lines
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

_MOST_LINES, _OPENING = 30, 10


class StartedRaking(Attempt[Garden, Raking, Cell]):
    step_noun = "step"

    def steps_of(self, solution: Raking) -> Sequence[Cell]:
        return solution.path

    def made_of(self, steps: Sequence[Cell]) -> Raking:
        return Raking(tuple(steps))

    def name(self, step: Cell) -> str:
        return str(list(step))

    def instruction(self, kept: Sequence[Cell], step: Cell, budget: Budget) -> str:
        if not kept:
            return f"Start at the gate, {self.name(step)}."
        return f"Rake {COMPASS[Raking((kept[-1], step)).headings[-1]]} to {self.name(step)}."

    def reasoned_step(
        self, kept: Sequence[Cell], completion: Raking, run: Run
    ) -> tuple[Cell, Sequence[Deduction]] | None:
        deductions = lazily.reasons_for(self.puzzle, self.made_of(kept), completion, run) if kept else []
        return (self.next_step(kept, completion), deductions) if deductions else None

    def advice(
        self, kept: Sequence[Cell], step: Cell, deductions: Sequence[Deduction], budget: Budget
    ) -> list[str]:
        """The last deduction may draw other steps too, so the instruction is given apart."""
        reasons = list(numbered_lines(deductions)) if len(deductions) > 1 else deductions[0].lines()
        if len(reasons) > _MOST_LINES and len(deductions) > _OPENING + 1:
            reasons = _abridged(deductions)
        return [self.instruction(kept, step, budget), *reasons]

    def flaw(self, budget: Budget) -> str | None:
        ahead = set(self.puzzle.sand).difference(self.steps[:-1])
        for region in components(sorted(ahead), lambda cell: self.puzzle.neighbours[cell]):
            if self.steps[-1] not in region:
                return f"the stroke has cut off the sand at {self.name(min(region))}"
        _, clash = consequences(StepGraph(self.puzzle), self.made_of(self.steps), budget)
        if clash is None:
            return None
        return f"after the steps that are forced from here, {clash_in_words(clash)}"


def _abridged(deductions: Sequence[Deduction]) -> list[str]:
    """Where to start, and how it ends."""
    opening, between, last = deductions[:_OPENING], deductions[_OPENING:-1], deductions[-1]
    return [
        f"The reason is long: {plural(len(deductions), 'deduction')}. These are the first few, and the last.",
        *numbered_lines(opening),
        f"... {len(between)} more, which --json lists ...",
        f"{len(deductions)}. {last.argument}",
    ]
