"""A pencil puzzle's explanation, its next steps from a player's marks, and its grade."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from puzzles.pencil import Answer, Pencil
from puzzles.pencil.drawing import drawn
from puzzles.pencil.marks import Mark
from puzzles.pencil.text import write_pencil
from puzzles.render.pictures.layout import Card
from solvers.core.deductions import Deduction, Reasoning
from solvers.core.grades import HARD, Rating
from solvers.engines.explaining.scoring import rate
from solvers.families import pencil as lazily
from solvers.families.pencil.facts import Fact
from solvers.families.pencil.study import Study, first_solutions
from solvers.families.pencil.wording import PencilWording
from solvers.runtime.run import Run


@dataclass(frozen=True)
class PencilReasoning(Reasoning):
    puzzle: Pencil = field(repr=False)

    def lines(self) -> list[str]:
        """The puzzle and its rules come first."""
        grid = drawn(self.puzzle, None, labelled=True).splitlines()
        rules = " ".join(self.puzzle.instructions())
        names = "r2c3 is the cell in row 2, column 3."
        if any(rule.place.startswith("box ") for step in self.deductions for rule in step.rules):
            names += " Boxes are numbered in reading order."
        return ["", f"{self.puzzle.genre.title}. {rules}", *grid, names, *super().lines()]

    def cards(self, puzzle: Pencil) -> list[Card]:
        return lazily.step_cards(puzzle, self)

    def card(self, puzzle: Pencil, index: int) -> Card:
        """One step, on the marks before it."""
        return lazily.step_card(puzzle, self, index)


def reasoning_of(puzzle: Pencil, run: Run, answer: Answer | None = None) -> Reasoning:
    """For a puzzle with a solution. If it has several, this goes as far as they agree."""
    answer = answer or first_solutions(puzzle, run, 1)[0]
    study = Study(puzzle, answer, run)
    deductions, is_unique = _whole(study)
    if not is_unique and len(first_solutions(puzzle, run, 2)) == 1:
        # A rule reads clues without saying so.
        study = Study(puzzle, answer, run, is_opaque=True)
        deductions, is_unique = _whole(study)
    if not is_unique:
        return PencilReasoning(deductions, None, puzzle)
    if (image := _standard_image(puzzle)) != puzzle:
        study = Study(image, first_solutions(image, run, 1)[0], run, is_opaque=study.is_opaque)
    return PencilReasoning(deductions, rate(study.reasoner, HARD, lambda: True), puzzle)


def _whole(study: Study) -> tuple[tuple[Deduction, ...], bool]:
    """The steps, and whether they reach every mark."""
    reasoner = study.reasoner()
    with study.narrator(reasoner) as narrator:
        steps = narrator.whole(
            {literal for literal in study.truth if not _is_a_cross(study.facts[literal])}
            & study.network.marks
        )
        return PencilWording(study).deductions(steps), not reasoner.open_marks


def rating_of(
    puzzle: Pencil, run: Run, answer: Answer | None = None, *, at_most: str = HARD
) -> Rating | None:
    """For a puzzle with a solution. None if it has several, or if it is harder than `at_most`."""
    image = _standard_image(puzzle)
    if answer is None or image != puzzle:
        (answer,) = first_solutions(image, run, 1)
    is_unique = cache(lambda: len(first_solutions(image, run, 2)) == 1)
    return rate(Study(image, answer, run).reasoner, at_most, is_unique)


def next_deductions(puzzle: Pencil, marks: Sequence[Mark], answer: Answer, run: Run) -> tuple[Deduction, ...]:
    """The first step that enters something new, after the steps that it needs. `answer` keeps to the marks.

    There are none if nothing more is forced. To rule out a line, a join or a value is not to enter something.
    """
    study = Study(puzzle, answer, run)
    deductions = _next(study, marks)
    if deductions is None and not study.is_opaque:
        # A rule may read clues without saying so.
        deductions = _next(Study(puzzle, answer, run, is_opaque=True), marks)
    return deductions or ()


def _next(study: Study, marks: Sequence[Mark]) -> tuple[Deduction, ...] | None:
    """None if something is left to enter, and is not forced."""
    reasoner = study.reasoner(marks)
    goals = {literal for literal in reasoner.open_marks if _enters_something(study.facts[literal])}
    if not goals:
        return ()
    with study.narrator(reasoner) as narrator:
        return PencilWording(study).deductions(narrator.up_to(goals)) or None


def _is_a_cross(fact: Fact) -> bool:
    return fact.mark.to is not None and isinstance(fact.mark.value, int)


def _enters_something(fact: Fact) -> bool:
    return fact.mark.to is None or fact.mark.value in (None, "joined")


def _standard_image(puzzle: Pencil) -> Pencil:
    """Mirror images are all scored as the one whose file sorts first."""
    return min(replace(puzzle, name="").images(), key=write_pencil)
