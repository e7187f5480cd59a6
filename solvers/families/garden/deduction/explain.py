"""A raking as the deductions that lead to it, with the grade that they earn."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any

from puzzles.garden.values import Garden, Raking
from puzzles.render.pictures.garden import Pencilled, reasoning_picture
from puzzles.render.pictures.layout import Card
from puzzles.wording import plural
from solvers.core.deductions import Deduction as AnyDeduction
from solvers.core.deductions import link_label
from solvers.core.grades import EASY, HARD, MEDIUM, Rating
from solvers.core.grades import GRADES as GRADES
from solvers.core.search import Costs, Question
from solvers.families.garden.deduction.grounds import TracedMarks, grounded
from solvers.families.garden.deduction.marks import StepGraph
from solvers.families.garden.deduction.reasoning import deduce, follow, look_ahead_effort, reach
from solvers.families.garden.deduction.techniques import Move
from solvers.families.garden.deduction.wording import TECHNIQUES, Deduction, numbered_lines, worded
from solvers.families.garden.family import FAMILY
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

DEEPEST_MEDIUM = 2
MOST_EASY_CHOICES = 2
MOST_MEDIUM_CHOICES = 5
_ENDS_REDONE = (40, 160)
_FEWEST_IN_A_PICTURE = 4
_PICTURES_OF_RUNS = 12
_SHOWN_ALONE = ("look-ahead", "nested-look-ahead", "choice")
_KEY = (
    "[2, 3] is row 2, column 3. Earlier marks are dark, and new ones are orange and numbered by step. "
    "A cross bars a step, and a dot is the stroke's end. A look-ahead is purple: it starts at the ?, "
    "runs through the letters, and clashes in the red frame."
)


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
        return [*numbered_lines(self.deductions), self._summary()]

    def cards(self, garden: Garden) -> list[Card]:
        """A picture for each look-ahead and each choice, and for every few other deductions."""
        first = Card(reasoning_picture(garden), "The garden", f"{self._summary()}\n{_KEY}")
        return [first, *(self._card(garden, stage) for stage in self._stages())]

    def card(self, garden: Garden, index: int) -> Card:
        return self._card(garden, [(index + 1, self.deductions[index])])

    def _card(self, garden: Garden, stage: Sequence[tuple[int, Deduction]]) -> Card:
        (first, deduction), (last, _) = stage[0], stage[-1]
        earlier = _pencilled(self.deductions[: first - 1])
        # Half of the cells are soon known not to be the end, so those are crossed only where it matters.
        cited = {mark for _, each in stage for mark in each.rests_on_ruled_out}
        earlier = earlier._replace(
            barred=[mark for mark in earlier.barred if len(mark) == 2 or mark in cited]
        )
        if deduction.because:
            *links, clash = deduction.because
            supposed = _pencilled(links)
            supposed.drawn.extend(deduction.bars)
            supposed.barred.extend(deduction.draws)
            tags = {link_label(index): (link.sets + link.rules_out)[0] for index, link in enumerate(links)}
            tags["?"] = deduction.supposes[0]
            picture = reasoning_picture(garden, earlier, supposed, tags, supposed=True, clash=clash.cells)
        else:
            tags = {str(number): (each.draws + each.bars)[0] for number, each in stage if each.cells}
            if first == last:
                tags = {}
            picture = reasoning_picture(garden, earlier, _pencilled([each for _, each in stage]), tags)
        if first == last:
            return Card(picture, f"Step {first}", "\n".join(deduction.lines()))
        lines = numbered_lines([each for _, each in stage], first)
        return Card(picture, f"Steps {first} to {last}", "\n".join(lines))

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


def _pencilled(deductions: Sequence[AnyDeduction]) -> Pencilled:
    drawn = [mark for deduction in deductions for mark in deduction.sets]
    return Pencilled(drawn, [mark for deduction in deductions for mark in deduction.rules_out])


def explain(garden: Garden, raking: Raking, question: Question, run: Run) -> Explanation:
    graph = StepGraph(garden)
    unique = grade = None
    if not _can_be_rerouted(garden, raking) and _has_one_raking(garden, Costs(), run):
        unique = "raking"
        grade = grade_unique(garden, run.budget)
        moves = deduce(graph, run.budget)
    else:
        # Whoever asks for any raking should not have to wait for par.
        if question.aim != "first" and _is_alone_at_par(garden, raking, run):
            unique = "par"
            grade = grade_at_par(garden, raking, run.budget)
        moves = follow(graph, raking, run.budget)
    deductions = tuple(worded(move, graph) for move in grounded(moves, TracedMarks(graph)))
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


def _is_alone_at_par(garden: Garden, raking: Raking, run: Run) -> bool:
    """A rival that differs only near the end is far quicker to find than any other in a large garden."""
    costs = Costs(high=raking.cost)
    starts = [Raking(raking.path[:-steps]) for steps in _ENDS_REDONE if 2 * steps < len(raking.path)]
    return all(_has_one_raking(garden, costs, run, start) for start in [*starts, None])


def _has_one_raking(garden: Garden, costs: Costs, run: Run, start: Raking | None = None) -> bool:
    question = Question("few", costs, given=start)
    with closing(FAMILY.search(garden, question, run.aside()).solutions(costs)) as rakings:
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
