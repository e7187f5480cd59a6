"""`check`: whether a solution obeys the puzzle's rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from solvers.answers import read_answers
from solvers.inquiry import SOLUTION_OPTIONS, Inquiry
from solvers.loading import Source
from solvers.results import HIDDEN, Result


@dataclass(frozen=True, kw_only=True)
class CheckResult(Result):
    """`valid` is None if a limit came first. `cost` is the first solution's."""

    valid: bool | None = None
    reason: str | None = None
    cost: int | None = None
    checked: int = 0
    solution: Any = field(default=None, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return bool(self.valid)


def check(puzzle: Source, solution: Any, **options: Any) -> CheckResult:
    """`solution` is a file, a solution or a result. If it holds several, each must be valid."""
    without = {*SOLUTION_OPTIONS, "checkpoint", "cluster"} - {"symmetry"}
    inquiry = Inquiry(puzzle, options, "first", verb="check", without=sorted(without))
    return inquiry.conclude(CheckResult(), _drafts(inquiry, solution))


def _drafts(inquiry: Inquiry, source: Any) -> Iterator[CheckResult]:
    family, puzzle = inquiry.family, inquiry.puzzle
    answers = read_answers(puzzle, source)
    replay = family.abilities.get("replay")
    for number, (solution, printed) in enumerate(answers, 1):
        inquiry.run.budget.check()
        if fault := family.fault(puzzle, solution) or (replay and replay(puzzle, solution, printed)):
            reason = fault if len(answers) == 1 else f"{family.solution_noun} {number}: {fault}"
            yield CheckResult(valid=False, reason=reason, checked=number, engine="native")
            return
    first = answers[0].solution
    yield CheckResult(valid=True, cost=first.cost, checked=len(answers), solution=first, engine="native")
