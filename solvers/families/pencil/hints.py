"""Hints for a pencil puzzle in which some marks have been made."""

from collections import Counter
from collections.abc import Sequence

from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, cell_name
from puzzles.pencil.marks import Mark, answer_of, marks_of, words
from solvers.core.deductions import Deduction
from solvers.core.hints import Attempt
from solvers.families import pencil as lazily
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run


class Marks(Attempt[Pencil, Answer, Mark]):
    step_noun = "mark"
    any_order = True

    def steps_of(self, solution: Answer) -> Sequence[Mark]:
        return marks_of(solution)

    def made_of(self, steps: Sequence[Mark]) -> Answer:
        return answer_of(self.puzzle, steps)

    def name(self, step: Mark) -> str:
        if self.puzzle.genre.kind == "regions":
            return f"the label at {cell_name(step.cell)}"
        return f"the mark that {lazily.statement_of(self.puzzle, step)}"

    def reasoned_step(
        self, kept: Sequence[Mark], completion: Answer, run: Run
    ) -> tuple[Mark, Sequence[Deduction]] | None:
        deductions = lazily.next_deductions(self.puzzle, kept, completion, run)
        if not deductions:
            return None
        sets = deductions[-1].sets
        if self.puzzle.genre.kind == "regions":
            joined = [
                cell for mark in sets if mark.value == "joined" for cell in (mark.cell, mark.to) if cell
            ]
            return self._labelled(joined, kept, completion), deductions
        missing = Counter(self.steps_of(completion)) - Counter(kept)
        return next(mark for mark in Counter(sets) - Counter(kept) if mark in missing), deductions

    def next_step(self, kept: Sequence[Mark], completion: Answer) -> Mark:
        if self.puzzle.genre.kind == "regions":
            return self._labelled(list(completion.values), kept, completion)
        return min(Counter(self.steps_of(completion)) - Counter(kept), key=self._is_printed)

    def instruction(self, kept: Sequence[Mark], step: Mark, budget: Budget) -> str:
        """For a step that has no reason."""
        puzzle = self.puzzle
        if puzzle.genre.kind == "regions":
            # The player's own labels are lost, so a region goes by one of its cells.
            fellows = (f"the region of {cell_name(mark.cell)}" for mark in kept if mark.value == step.value)
            return f"Put {cell_name(step.cell)} in {next(fellows, 'a new region')}."
        layer = puzzle.genre.answer.in_cells
        if layer and step.to is None and isinstance(step.value, int):
            action = layer.instruction(step.cell, step.value)
        else:
            action = f"Draw the {words(puzzle, step)}"
        if self._is_printed(step):
            return f"{action}, as it is printed."
        if any(isinstance(mark.value, str) for mark in kept):
            # The steps see the sides of the loop only where two of them meet.
            return f"{action}. That is one way on."
        return f"{action}. That is one way on, but it is not forced."

    def _is_printed(self, mark: Mark) -> bool:
        layer = self.puzzle.genre.answer.in_cells
        if layer is None or mark.to is not None:
            return False
        return len(layer.values(self.puzzle, mark.cell)) == 1 or mark.cell in layer.givens(self.puzzle)

    @staticmethod
    def _labelled(cells: Sequence[Cell], kept: Sequence[Mark], completion: Answer) -> Mark:
        """A label for the first of the cells that has none."""
        label = {completion.values[mark.cell]: mark.value for mark in kept}
        labelled = {mark.cell for mark in kept}
        used = set(label.values())
        cell = next(cell for cell in cells if cell not in labelled)
        unused = next(number for number in range(len(used) + 1) if number not in used)
        return Mark(cell, label.get(completion.values[cell], unused))
