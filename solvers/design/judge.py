"""Whether a garden is the level that was asked for."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from puzzles.garden.values import Garden
from solvers.design.grades import EASY, GRADES, grade_unique, is_easy
from solvers.design.levels import Level, proved
from solvers.design.request import Request
from solvers.gardens.gauge import Gauge
from solvers.options import Options
from solvers.runtime.budget import Budget

# A level leaves at least one step unused for this many cells of sand. A corridor leaves none.
_CELLS_PER_FORK = 8
_GRADING_EFFORT_PER_CELL = {"easy": 20, "medium": 80, "hard": 80}


class Finds(NamedTuple):
    """One task's levels, the effort that it spent, and how many gardens were unique but no puzzle."""

    levels: list[Level]
    effort: int
    dull: int = 0


class Judge:
    """For one thread. `effort` adds up the work done, in units that are the same on any machine."""

    def __init__(self, request: Request, budget: Budget) -> None:
        self._request = request
        self._budget = budget
        self._gauge = Gauge(request.base.rows, request.base.columns)
        self.effort = 0

    def spend(self, effort: int) -> None:
        self._budget.check()
        self.effort += effort

    def answers(self, garden: Garden) -> int:
        """How many rakings would solve it as a level."""
        self.spend(self._request.effort(len(garden.stones)))
        reading = self._gauge.read(garden)
        return reading.rakings if self._request.unique == "raking" else reading.at_par

    def is_puzzle(self, garden: Garden) -> bool:
        """Whether a garden with one answer offers real choices, and needs the ripples that were added.

        How open a sketch is, is its designer's affair.
        """
        forks = len(garden.steps) - (len(garden.sand) - 1)
        if not self._request.sketched and forks * _CELLS_PER_FORK < len(garden.sand):
            return False
        kept = self._request.base.ripples
        calm = replace(garden, stones=garden.stones | (garden.ripples - kept), ripples=kept)
        return calm == garden or self.answers(calm) != 1

    def too_hard_by(self, garden: Garden) -> int:
        """Positive if a garden with one answer is harder than was asked, and negative if it is easier."""
        wanted = self._request.difficulty
        if wanted is None:
            return 0
        self.spend(_GRADING_EFFORT_PER_CELL[wanted] * len(garden.sand))
        reading = self._gauge.read(garden)
        if reading.rakings > 1:
            grade = proved(garden, reading, "par", Options(engine="native"), self._budget).grade
        elif wanted == EASY:
            return 0 if is_easy(garden, self._budget) else 1
        else:
            grade = grade_unique(garden, self._budget)
        return GRADES.index(grade) - GRADES.index(wanted)

    def level(self, garden: Garden) -> Level:
        request = self._request
        return proved(garden, self._gauge.read(garden), request.unique, request.prover, self._budget)
