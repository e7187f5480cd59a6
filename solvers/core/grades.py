"""Grades, and the score behind them."""

from typing import NamedTuple

GRADES = EASY, MEDIUM, HARD = ("easy", "medium", "hard")
_BAND = 100


class Rating(NamedTuple):
    """An easy score is under 100, a medium one under 200, and a hard one is 200 or more."""

    grade: str
    score: int

    @classmethod
    def of(cls, grade: str, effort: int) -> "Rating":
        """`effort` orders the puzzles of one grade."""
        if grade != HARD:
            effort = min(effort, _BAND - 1)
        return cls(grade, _BAND * GRADES.index(grade) + effort)
