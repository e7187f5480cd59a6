"""How hard a level is."""

from __future__ import annotations

from collections.abc import Sequence

from puzzles.garden.values import Garden, Raking
from solvers.design.pencil import Plan
from solvers.design.reasoning import follow, reach
from solvers.design.techniques import Move
from solvers.runtime.budget import Budget

GRADES = EASY, MEDIUM, HARD = ("easy", "medium", "hard")
DEEPEST_MEDIUM = 2
MOST_EASY_CHOICES, MOST_MEDIUM_CHOICES = 2, 5


def is_easy(garden: Garden, budget: Budget) -> bool:
    """Whether a garden with one raking needs no look-ahead. Much quicker than finding its grade."""
    return not reach(Plan(garden), budget, deepest=0).undrawn


def grade_unique(garden: Garden, budget: Budget) -> str:
    """The grade of a garden with one raking: the weakest reasoning that finds it."""
    plan = Plan(garden)
    if not reach(plan, budget, deepest=0).undrawn:
        return EASY
    return HARD if reach(plan, budget, DEEPEST_MEDIUM).undrawn else MEDIUM


def grade_at_par(garden: Garden, raking: Raking, budget: Budget) -> str:
    """The grade of a garden with many rakings, of which `raking` alone makes par."""
    made = choices(follow(Plan(garden), raking, budget))
    return EASY if made <= MOST_EASY_CHOICES else MEDIUM if made <= MOST_MEDIUM_CHOICES else HARD


def choices(moves: Sequence[Move]) -> int:
    return sum(move.technique == "choice" for move in moves)
