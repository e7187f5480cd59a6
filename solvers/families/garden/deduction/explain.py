"""A raking as the deductions that lead to it, with the grade that they earn."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from puzzles.garden.values import Cell, Garden, Raking
from puzzles.render.pictures.garden import reasoning_picture
from puzzles.render.pictures.layout import Card
from puzzles.wording import plural
from solvers.core.grades import EASY, HARD, MEDIUM, Rating
from solvers.core.grades import GRADES as GRADES
from solvers.core.search import Costs, Question
from solvers.families.garden.deduction.marks import StepGraph
from solvers.families.garden.deduction.reasoning import deduce, follow, look_ahead_effort, reach
from solvers.families.garden.deduction.techniques import Move
from solvers.families.garden.deduction.wording import TECHNIQUES, Deduction, worded
from solvers.families.garden.family import FAMILY
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

DEEPEST_MEDIUM = 2
MOST_EASY_CHOICES, MOST_MEDIUM_CHOICES = 2, 5
_FEWEST_IN_A_PICTURE, _PICTURES_OF_RUNS = 4, 12
_SHOWN_ALONE = ("look-ahead", "nested-look-ahead", "choice")


@dataclass(frozen=True)
class Explanation:
    """`unique` is `raking`, `par` or None. Only a garden that is unique in either way has a grade."""

    unique: str | None
    grade: str | None
    choices: int
    deductions: tuple[Deduction, ...]
    score: int | None = None

    @property
    def techniques(self) -> list[str]:
        used = {deduction.technique for deduction in self.deductions}
        return [technique for technique in TECHNIQUES if technique in used]

    @property
    def depth(self) -> int:
        """The depth of the deepest look-ahead that is not nested."""
        return max((deduction.depth for deduction in self.deductions), default=0)

    def to_json(self) -> dict[str, Any]:
        return {
            "unique": self.unique,
            "grade": self.grade,
            "score": self.score,
            "techniques": self.techniques,
            "depth": self.depth,
            "choices": self.choices,
            "deductions": [deduction.to_json() for deduction in self.deductions],
        }

    def lines(self) -> list[str]:
        numbered = [f"{number}. {deduction.text}" for number, deduction in enumerate(self.deductions, 1)]
        return [*numbered, self._summary()]

    def cards(self, garden: Garden) -> list[Card]:
        """A picture for each look-ahead and each choice, and for every few other deductions."""
        cards, drawn, barred = [], list[tuple[Cell, ...]](), list[tuple[Cell, ...]]()
        runs = groupby(
            enumerate(self.deductions, 1), lambda entry: entry[1].technique in _SHOWN_ALONE and entry[0]
        )
        few = max(_FEWEST_IN_A_PICTURE, len(self.deductions) // _PICTURES_OF_RUNS)
        wholes = (list(run) for _, run in runs)
        for run in (whole[first : first + few] for whole in wholes for first in range(0, len(whole), few)):
            numbers, stage = zip(*run, strict=True)
            draws, bars = (
                [step for each in stage for step in getattr(each, key)] for key in ("draws", "bars")
            )
            supposed = [*bars, *(step for each in stage[0].because for step in each.draws)]
            picture = reasoning_picture(garden, drawn, barred, draws, bars, supposed * bool(stage[0].depth))
            if len(stage) == 1:
                cards.append(Card(picture, f"Step {numbers[0]}", stage[0].text))
            else:
                used = ", ".join(dict.fromkeys(each.technique for each in stage))
                cards.append(Card(picture, f"Steps {numbers[0]} to {numbers[-1]}", f"By {used}."))
            drawn, barred = drawn + draws, barred + bars
        return cards

    def _summary(self) -> str:
        made = plural(self.choices, "choice")
        if self.unique == "par":
            return f"Grade: {self.grade}. Other rakings exist, and the only one at par takes {made}."
        if self.unique is None:
            return f"No grade: other rakings exist, so deduction cannot single this one out. It takes {made}."
        used = ", ".join(self.techniques).replace(" look-ahead", f" look-ahead to depth {self.depth}")
        return f"Grade: {self.grade}. The only raking follows by {used}."


def explain(garden: Garden, raking: Raking, question: Question, run: Run) -> Explanation:
    graph = StepGraph(garden)
    unique = grade = None
    if not _can_be_rerouted(garden, raking) and _alone(garden, Costs(), run):
        unique, grade = "raking", grade_unique(garden, run.budget)
        moves = deduce(graph, run.budget)
    else:
        # Whoever asks for any raking should not have to wait for par.
        if question.aim != "first" and _alone(garden, Costs(high=raking.cost), run):
            unique, grade = "par", grade_at_par(garden, raking, run.budget)
        moves = follow(graph, raking, run.budget)
    deductions = tuple(worded(move, graph) for move in moves)
    points = score(garden, raking, unique, grade, run.budget) if unique and grade else None
    return Explanation(unique, grade, choices(moves), deductions, points)


def score(garden: Garden, raking: Raking, unique: str, grade: str, budget: Budget) -> int:
    """Within a grade it counts look-ahead, or for a garden that is unique only at par, choices."""
    graph = StepGraph(garden)
    effort = choices(follow(graph, raking, budget)) if unique == "par" else look_ahead_effort(graph, budget)
    return Rating.of(grade, effort).score


def _can_be_rerouted(garden: Garden, raking: Raking) -> bool:
    """With no rule to forbid it, a free end can join a second neighbour instead, which is another raking."""
    free_end = raking.path[-1]
    return garden.rule == "plain" and not garden.ripples and len(garden.neighbours[free_end]) > 1


def _alone(garden: Garden, costs: Costs, run: Run) -> bool:
    with closing(FAMILY.search(garden, Question("few", costs), run.aside()).solutions(costs)) as rakings:
        return len(list(islice(rakings, 2))) == 1


def is_easy(garden: Garden, budget: Budget) -> bool:
    """Whether a garden with one raking needs no look-ahead. Much quicker than finding its grade."""
    return not reach(StepGraph(garden), budget, deepest=0).undrawn


def grade_unique(garden: Garden, budget: Budget) -> str:
    """The grade of a garden with one raking: the weakest reasoning that finds it."""
    graph = StepGraph(garden)
    if not reach(graph, budget, deepest=0).undrawn:
        return EASY
    return HARD if reach(graph, budget, DEEPEST_MEDIUM).undrawn else MEDIUM


def grade_at_par(garden: Garden, raking: Raking, budget: Budget) -> str:
    """The grade of a garden with many rakings, of which `raking` alone makes par."""
    made = choices(follow(StepGraph(garden), raking, budget))
    return EASY if made <= MOST_EASY_CHOICES else MEDIUM if made <= MOST_MEDIUM_CHOICES else HARD


def choices(moves: Sequence[Move]) -> int:
    return sum(move.technique == "choice" for move in moves)
