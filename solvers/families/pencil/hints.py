"""Hints for a pencil puzzle in which some marks have been made."""

from collections import Counter
from collections.abc import Sequence

from encoders.pencil import encode, given
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import cell_name
from puzzles.pencil.marks import Mark, answer_of, marks_of, words
from solvers import engines
from solvers.core.hints import Attempt
from solvers.families import pencil as lazily
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run, current_run

_MARKS_TRIED = 40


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
        is_line = step.to is not None and step.value is None
        return f"the {words(self.puzzle, step)}" if is_line else words(self.puzzle, step)

    def next_step(self, kept: Sequence[Mark], completion: Answer) -> Mark:
        """Of the first few, the one that the fewest clues force."""
        if self.puzzle.genre.kind == "regions":
            label = {completion.values[mark.cell]: mark.value for mark in kept}
            labelled = {mark.cell for mark in kept}
            used = set(label.values())
            cell = next(cell for cell in completion.values if cell not in labelled)
            unused = next(number for number in range(len(used) + 1) if number not in used)
            return Mark(cell, label.get(completion.values[cell], unused))
        missing = Counter(self.steps_of(completion)) - Counter(kept)
        marks = [mark for mark in missing if mark.to or mark.cell not in self.puzzle.clues] or list(missing)
        reasons = self._reasons(kept, marks[:_MARKS_TRIED])
        return min(reasons, key=lambda mark: len(reasons[mark]), default=marks[0])

    def instruction(self, kept: Sequence[Mark], step: Mark, budget: Budget) -> str:
        puzzle = self.puzzle
        if puzzle.genre.kind == "regions":
            # The player's own labels are lost, so a region goes by one of its cells.
            fellows = (f"the region of {cell_name(mark.cell)}" for mark in kept if mark.value == step.value)
            return f"Put {cell_name(step.cell)} in {next(fellows, 'a new region')}."
        layer = puzzle.genre.answer.in_cells
        if layer and step.to is None and isinstance(step.value, int):
            action = layer.instruction(step.cell, step.value)
        else:
            action = f"Draw {self.name(step)}"
        traced = self._reasons(kept, [step]).get(step)
        reasons = lazily.blame.forcing(puzzle, kept, step, traced, _run())
        if reasons is None:
            return f"{action}. That is one way on, but it is not forced."
        rules = "the rules and the walls" if puzzle.regions or puzzle.walls else "the rules alone"
        return f"{action}. That follows from {', '.join(reasons) or rules}."

    def _reasons(self, kept: Sequence[Mark], marks: Sequence[Mark]) -> dict[Mark, list[str]]:
        """For each forced mark, the clues that force it in the traced model, with none to spare."""
        largest = max((mark.value for mark in marks if isinstance(mark.value, int)), default=0)
        encoding = encode(self.puzzle, self.made_of(kept), traced=True, largest_mark=largest)
        model = encoding.model
        denials = {}
        for mark in marks:
            # A line that is there already makes this one the second bridge.
            same = [each for each in kept if each == mark]
            *_, fact = given.facts(model, encoding.unknowns, [*same, mark])
            denials[mark] = -fact.number
        found = engines.deducing.explanations(model.flat, denials.values(), _run())
        return {
            mark: [clue.name for clue in found[denial]] for mark, denial in denials.items() if denial in found
        }


def _run() -> Run:
    return (current_run() or Run()).aside(solver=None, params={})
