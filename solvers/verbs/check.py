"""`check`: whether a solution obeys the puzzle's rules."""

from typing import Any

from solvers.runtime.concluding import conclude
from solvers.runtime.threads import Stream
from solvers.verbs.answers import read_answers
from solvers.verbs.asking import SOLUTION_OPTIONS, AnyInquiry, inquire
from solvers.verbs.loading import Source
from solvers.verbs.results import CheckResult


def check(puzzle: Source, solution: Any, **options: Any) -> CheckResult:
    """`solution` is a file, a solution or a result. If it holds several, each must be valid."""
    without = {*SOLUTION_OPTIONS, "checkpoint", "cluster"} - {"symmetry"}
    # A turn in the solution is judged whether or not it is asked for.
    options |= {"turns": True} if options.get("play") is not None else {}
    inquiry = inquire(puzzle, options, "first", verb="check", without=sorted(without), takes_apart=True)
    return conclude(inquiry.run, CheckResult(), _drafts(inquiry, solution))


def _drafts(inquiry: AnyInquiry, source: Any) -> Stream[CheckResult]:
    family, puzzle = inquiry.family, inquiry.puzzle
    answers = read_answers(puzzle, source)
    for number, (solution, printed) in enumerate(answers, 1):
        inquiry.run.budget.check()
        if fault := family.fault(puzzle, solution) or family.printed_fault(
            puzzle, solution, printed, inquiry.question
        ):
            reason = fault if len(answers) == 1 else f"{family.solution_noun} {number}: {fault}"
            yield CheckResult(valid=False, reason=reason, checked=number, engine="native")
            return
    first = answers[0].solution
    yield CheckResult(valid=True, cost=first.cost, checked=len(answers), solution=first, engine="native")
