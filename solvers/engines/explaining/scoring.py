"""The grade and the score: how deep the steps are, and how hard they are to find.

The grade is that of the deepest step that cannot be avoided. For the score, the simplest steps are taken one
at a time, in random order. Each costs the marks that are still open divided by the steps then in sight, which
is how long a blind search for one would take (Pelánek, "Difficulty Rating of Sudoku Puzzles by a
Computational Model"). That is multiplied by the step's depth.
"""

from collections.abc import Callable
from random import Random

from solvers.core.grades import EASY, GRADES, HARD, MEDIUM, Rating
from solvers.engines.explaining.reasoner import ENDLESS, GLANCE, LONG, SHORT, Reasoner

_DEEPEST = {EASY: GLANCE, MEDIUM: SHORT, HARD: ENDLESS}
_DEPTH_OF_A_SEARCH = 4 * LONG
# The work that puts a score in the middle of its grade's hundred.
_MIDDLING_WORK = 500


def rate(reasoner: Reasoner, at_most: str, is_unique: Callable[[], bool]) -> Rating | None:
    """None if there are other solutions, or if it is harder than `at_most`.

    Steps that reach every mark prove the solution unique, so `is_unique` is asked only if they do not.
    """
    network, rng = reasoner.network, Random(0)
    grade, work = EASY, 0.0
    while reasoner.open_marks:
        if literals := reasoner.plainest():
            depth, step_grade = 1, EASY
        elif refutations := reasoner.refutations(_DEEPEST[at_most]):
            literals = [each.literal for each in refutations]
            depth = min(refutations[0].depth, 2 * LONG)
            step_grade = grade_of(depth, literals[0] in network.marks)
        elif at_most == HARD and is_unique():
            literals = [min(reasoner.open_marks, key=abs)]
            depth, step_grade = _DEPTH_OF_A_SEARCH, HARD
        else:
            return None
        grade = max(grade, step_grade, key=GRADES.index)
        if GRADES.index(grade) > GRADES.index(at_most):
            return None
        chosen = rng.choice(sorted(literals))
        if chosen in network.notes and chosen in reasoner.sight:
            # All that one part rules out is noted in one go.
            parts = {literal: reasoner.sight[literal].part for literal in literals}
            work += len(reasoner.open_marks) / len(set(parts.values()))
            reasoner.learn([literal for literal in literals if parts[literal] is parts[chosen]])
        else:
            work += depth * len(reasoner.open_marks) / len(literals)
            reasoner.learn([chosen])
    return Rating.of(grade, round(100 * work / (work + _MIDDLING_WORK)))


def grade_of(depth: int, gives_a_mark: bool) -> str:
    """Of a supposition."""
    if depth == GLANCE and gives_a_mark:
        return EASY
    return MEDIUM if depth <= SHORT else HARD
