"""Hints for a pencil puzzle in which some marks have been made."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from encoders.pencil import encode
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.values import Cell
from solvers import engines
from solvers.core.hints import Attempt
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run, current_run

_MARKS_TRIED = 40


class Mark(NamedTuple):
    """A value in a cell, or else a line from it."""

    cell: Cell
    value: int | None = None
    to: Cell | None = None


class Marks(Attempt[Pencil, Answer, Mark]):
    step_noun = "mark"
    any_order = True

    def steps_of(self, solution: Answer) -> Sequence[Mark]:
        return [
            *(Mark(a, to=b) for a, b in solution.edges),
            *(Mark(*entry) for entry in solution.values.items()),
        ]

    def made_of(self, steps: Sequence[Mark]) -> Answer:
        values = {cell: value for cell, value, to in steps if to is None}
        return Answer.of(self.puzzle, values, [(cell, to) for cell, _, to in steps if to])

    def name(self, step: Mark) -> str:
        return (
            f"the line from {list(step.cell)} to {list(step.to)}"
            if step.to
            else f"{step.value} at {list(step.cell)}"
        )

    def next_step(self, kept: Sequence[Mark], completion: Answer) -> Mark:
        """Of the first few, the one that the fewest clues force."""
        if self.puzzle.genre.kind == "regions":
            label = {completion.values[mark.cell]: mark.value for mark in kept}
            cell = next(cell for cell in completion.values if cell not in {mark.cell for mark in kept})
            return Mark(cell, label.get(completion.values[cell], len(label)))
        missing = Counter(self.steps_of(completion)) - Counter(kept)
        marks = [mark for mark in missing if mark.to or mark.cell not in self.puzzle.clues] or list(missing)
        reasons = self._reasons(kept, marks[:_MARKS_TRIED])
        return min(reasons, key=lambda mark: len(reasons[mark]), default=marks[0])

    def instruction(self, kept: Sequence[Mark], step: Mark, budget: Budget) -> str:
        action = f"Draw {self.name(step)}" if step.to else f"Put {self.name(step)}"
        if self.puzzle.genre.kind == "regions":
            return f"Put {list(step.cell)} in region {step.value}."
        if (reasons := self._reasons(kept, [step]).get(step)) is None:
            return f"{action}. That is one way on, but it is not forced."
        return f"{action}. That follows from {', '.join(reasons) or 'the rules alone'}."

    def _reasons(self, kept: Sequence[Mark], marks: Sequence[Mark]) -> dict[Mark, list[str]]:
        """For each forced mark, the clues and earlier marks that force it, with none to spare."""
        encoding = encode(self.puzzle, self.made_of(kept), droppable=True)
        denials = {}
        for mark in marks:
            *_, (fact, _) = encoding.unknowns.facts(
                self.made_of([*[each for each in kept if each == mark], mark])
            )
            denials[mark] = -encoding.model.numbers([fact])[0]
        run = (current_run() or Run()).aside(solver=None, params={})
        found = engines.deducing.explanations(encoding.model, denials.values(), run)
        return {mark: found[denial] for mark, denial in denials.items() if denial in found}
