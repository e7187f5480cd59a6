"""`check`: whether a solution obeys the puzzle's rules."""

from typing import Unpack

from solvers.runtime.concluding import conclude
from solvers.runtime.threads import Stream
from solvers.verbs.answers import read_answers
from solvers.verbs.asking import AnyInquiry, inquire
from solvers.verbs.loading import Source
from solvers.verbs.options import CheckOptions, checks_options
from solvers.verbs.results import CheckResult


@checks_options
def check(puzzle: Source, solution: object, **options: Unpack[CheckOptions]) -> CheckResult:
    """Say whether a solution obeys the rules.

    `solution` is a file, a solution or a result. If it holds several, each must be valid.
    """
    # A turn in the solution is judged whether or not it is asked for.
    if options.get("play") is not None:
        options["turns"] = True
    inquiry = inquire(puzzle, options, "first", takes_apart=True)
    return conclude(inquiry.run, CheckResult(), _snapshots(inquiry, solution))


def _snapshots(inquiry: AnyInquiry, source: object) -> Stream[CheckResult]:
    family, puzzle = inquiry.family, inquiry.puzzle
    answers = read_answers(puzzle, source)
    for number, (solution, printed) in enumerate(answers, 1):
        inquiry.run.budget.check()
        fault = family.fault(puzzle, solution)
        if not fault:
            fault = family.printed_fault(puzzle, solution, printed, inquiry.question)
        if fault:
            reason = fault if len(answers) == 1 else f"{family.solution_noun} {number}: {fault}"
            yield CheckResult(valid=False, reason=reason, checked=number, engine="native")
            return
    first = answers[0].solution
    yield CheckResult(valid=True, cost=first.cost, checked=len(answers), solution=first, engine="native")
