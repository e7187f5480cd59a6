"""The grade and the score: how deep the steps are, and how hard they are to find.

The grade is that of the deepest step that cannot be avoided. For the score, the simplest steps are taken one
at a time, in random order. Each costs the marks that are still open divided by the steps then in sight, which
is how long a blind search for one would take (Pelánek, "Difficulty Rating of Sudoku Puzzles by a
Computational Model"). That is multiplied by the work of one look, which grows with the step's depth.
"""

import math
from collections.abc import Callable, Sequence
from random import Random
from statistics import mean
from typing import NamedTuple

from solvers.core.grades import EASY, GRADES, HARD, MEDIUM, Rating
from solvers.engines.explaining.reasoner import ENDLESS, GLANCE, LONG, SHORT, Reasoner, Refutation

_DEEPEST = {EASY: GLANCE, MEDIUM: SHORT, HARD: ENDLESS}
# The work of one look, beside 1 for a direct step.
_WORK_OF_A_SUPPOSITION = {GLANCE: 8, SHORT: 64, LONG: 256, ENDLESS: 512}
_WORK_OF_A_WIDE_STEP = 64
_WORK_OF_A_SEARCH = 1024
# The work that puts a score in the middle of its grade's hundred.
_MIDDLING_WORK = {EASY: 400, MEDIUM: 10_000, HARD: 200_000}
# The order of the steps matters, so the mean of several is taken. Past easy, that is slow.
_ORDERS, _ORDERS_PAST_EASY = 12, 2
_EFFORT_FOR_ORDERS = 40_000
# Where many steps are in sight, several are taken at once, and a far larger share of those past a crowd.
_IN_SIGHT_FOR_EACH_TAKEN = 100
_CROWD, _PAST_A_CROWD_FOR_EACH_TAKEN = 400, 5
# Past this, a puzzle that is known to be hard is not followed to its end.
_MOST_EFFORT = 150_000


class _Walk(NamedTuple):
    grade: str
    work: float
    effort: int


def rate(start: Callable[[], Reasoner], at_most: str, is_unique: Callable[[], bool]) -> Rating | None:
    """None if there are other solutions, or if it is harder than `at_most`.

    Steps that reach every mark prove the solution unique, so `is_unique` is asked only if they do not.
    """
    walks: list[_Walk] = []
    orders = _ORDERS
    while len(walks) < orders and sum(walk.effort for walk in walks) < _EFFORT_FOR_ORDERS:
        if (walk := _walk(start(), Random(len(walks)), at_most, is_unique)) is None:
            return None
        walks.append(walk)
        if walk.grade != EASY:
            orders = _ORDERS_PAST_EASY
    return _rating(walks)


def estimate(reasoner: Reasoner) -> Rating:
    """For a puzzle with one solution, from one order of the steps."""
    walk = _walk(reasoner, Random(0), HARD, lambda: True)
    assert walk
    return _rating([walk])


def _rating(walks: Sequence[_Walk]) -> Rating:
    grade = walks[0].grade
    share = math.sqrt(mean(walk.work for walk in walks) / _MIDDLING_WORK[grade])
    return Rating.of(grade, round(100 * share / (share + 1)))


def is_solved_within(reasoner: Reasoner, grade: str) -> bool:
    """Whether steps of that grade reach every mark. It takes all that is in sight at once."""
    while reasoner.open_marks:
        literals = list(reasoner.sight)
        if not literals:
            refutations = reasoner.refutations(_DEEPEST[grade])
            literals = [each.literal for each in refutations if _is_within(_grade_of(each, reasoner), grade)]
        if not literals:
            return False
        reasoner.learn(literals)
    return True


def _walk(reasoner: Reasoner, rng: Random, at_most: str, is_unique: Callable[[], bool]) -> _Walk | None:
    grade, work = EASY, 0.0
    while open_marks := len(reasoner.open_marks):
        if at_most == HARD and reasoner.effort > _MOST_EFFORT and (grade == HARD or _is_stuck(reasoner)):
            work += _WORK_OF_A_SEARCH * open_marks
            return _Walk(HARD, work, reasoner.effort) if is_unique() else None
        if reasoner.sight:
            steps, look = _direct_steps(reasoner)
        elif refutations := reasoner.refutations(_DEEPEST[at_most]):
            steps = [[each.literal] for each in refutations]
            look = _WORK_OF_A_SUPPOSITION[refutations[0].depth]
            grade = max(grade, _grade_of(refutations[0], reasoner), key=GRADES.index)
        elif at_most == HARD and is_unique():
            steps, look, grade = [[min(reasoner.open_marks, key=abs)]], _WORK_OF_A_SEARCH, HARD
        else:
            return None
        if not _is_within(grade, at_most):
            return None
        taken = rng.sample(sorted(steps), _taken_at_once(len(steps)))
        work += len(taken) * look * open_marks / len(steps)
        reasoner.learn({literal for step in taken for literal in step})
    return _Walk(grade, work, reasoner.effort)


def _taken_at_once(in_sight: int) -> int:
    past_a_crowd = max(0, in_sight - _CROWD)
    return 1 + in_sight // _IN_SIGHT_FOR_EACH_TAKEN + past_a_crowd // _PAST_A_CROWD_FOR_EACH_TAKEN


def _is_stuck(reasoner: Reasoner) -> bool:
    """Whether the next step is a hard one."""
    return not (reasoner.sight or reasoner.refutations(_DEEPEST[MEDIUM]))


def _direct_steps(reasoner: Reasoner) -> tuple[list[list[int]], int]:
    """The plainest that are in sight, and the work of looking for one."""
    literals, sight, marks = reasoner.plainest(), reasoner.sight, reasoner.network.marks
    if literals[0] not in marks:
        # All that one part rules out is noted in one go.
        parts = {sight[literal].part for literal in literals}
        return [sorted(each for each in literals if sight[each].part is part) for part in parts], 1
    givers = reasoner.knowledge.givers
    if near := [[literal] for literal in literals for part in givers[literal] if not part.is_wide]:
        return near, 1
    if glances := [[each.literal] for each in reasoner.glances() if each.literal in marks]:
        return glances, _WORK_OF_A_SUPPOSITION[GLANCE]
    return [[literal] for literal in literals], _WORK_OF_A_WIDE_STEP


def _grade_of(refutation: Refutation, reasoner: Reasoner) -> str:
    if refutation.depth == GLANCE and refutation.literal in reasoner.network.marks:
        return EASY
    return MEDIUM if refutation.depth <= SHORT else HARD


def _is_within(grade: str, limit: str) -> bool:
    return GRADES.index(grade) <= GRADES.index(limit)
