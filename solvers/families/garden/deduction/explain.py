"""A raking as the deductions that lead to it, with the grade that they earn."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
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
MOST_EASY_CHOICES = 2
MOST_MEDIUM_CHOICES = 5
_FEWEST_IN_A_PICTURE = 4
_PICTURES_OF_RUNS = 12
_SHOWN_ALONE = ("look-ahead", "nested-look-ahead", "choice")


@dataclass(frozen=True)
class Explanation:
    """The deductions that lead to a raking, and their grade.

    `unique` is "raking" if there is no other raking, "par" if there is no other at par, and otherwise None.
    Only a garden that is unique in either way has a grade.
    """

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
        cards = []
        drawn: list[tuple[Cell, ...]] = []
        barred: list[tuple[Cell, ...]] = []
        for numbered in self._stages():
            numbers, stage = zip(*numbered, strict=True)
            draws = [step for deduction in stage for step in deduction.draws]
            bars = [step for deduction in stage for step in deduction.bars]
            supposed = []
            if stage[0].depth:
                supposed = bars + [step for deduction in stage[0].because for step in deduction.draws]
            picture = reasoning_picture(garden, drawn, barred, draws, bars, supposed)
            if len(stage) == 1:
                cards.append(Card(picture, f"Step {numbers[0]}", stage[0].text))
            else:
                used = ", ".join(dict.fromkeys(each.technique for each in stage))
                cards.append(Card(picture, f"Steps {numbers[0]} to {numbers[-1]}", f"By {used}."))
            drawn, barred = drawn + draws, barred + bars
        return cards

    def _stages(self) -> list[list[tuple[int, Deduction]]]:
        """The numbered deductions, split into those of each picture."""
        most = max(_FEWEST_IN_A_PICTURE, len(self.deductions) // _PICTURES_OF_RUNS)
        stages: list[list[tuple[int, Deduction]]] = []
        has_room = False
        for number, deduction in enumerate(self.deductions, 1):
            is_alone = deduction.technique in _SHOWN_ALONE
            if is_alone or not has_room:
                stages.append([])
            stages[-1].append((number, deduction))
            has_room = not is_alone and len(stages[-1]) < most
        return stages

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
    if not _can_be_rerouted(garden, raking) and _has_one_raking(garden, Costs(), run):
        unique = "raking"
        grade = grade_unique(garden, run.budget)
        moves = deduce(graph, run.budget)
    else:
        # Whoever asks for any raking should not have to wait for par.
        if question.aim != "first" and _has_one_raking(garden, Costs(high=raking.cost), run):
            unique = "par"
            grade = grade_at_par(garden, raking, run.budget)
        moves = follow(graph, raking, run.budget)
    deductions = tuple(worded(move, graph) for move in moves)
    points = score(garden, raking, unique, grade, run.budget) if unique and grade else None
    return Explanation(unique, grade, choices(moves), deductions, points)


def score(garden: Garden, raking: Raking, unique: str, grade: str, budget: Budget) -> int:
    """A score that orders the gardens of one grade.

    It measures look-ahead, or the number of choices if the garden is unique only at par.
    """
    graph = StepGraph(garden)
    effort = choices(follow(graph, raking, budget)) if unique == "par" else look_ahead_effort(graph, budget)
    return Rating.of(grade, effort).score


def _can_be_rerouted(garden: Garden, raking: Raking) -> bool:
    """Whether there is plainly another raking: the free end can join a second neighbour instead."""
    free_end = raking.path[-1]
    return garden.rule == "plain" and not garden.ripples and len(garden.neighbours[free_end]) > 1


def _has_one_raking(garden: Garden, costs: Costs, run: Run) -> bool:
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
    if made <= MOST_EASY_CHOICES:
        return EASY
    return MEDIUM if made <= MOST_MEDIUM_CHOICES else HARD


def choices(moves: Sequence[Move]) -> int:
    return sum(move.technique == "choice" for move in moves)
