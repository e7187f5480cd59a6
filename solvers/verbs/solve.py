"""`solve`: one solution, the cheapest where there is a cost."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from puzzles.errors import Unsupported
from solvers.cross_check import CheckableResult, cross_checked
from solvers.inquiry import Inquiry
from solvers.loading import Source
from solvers.results import HIDDEN, OPTIONAL
from solvers.runtime.files import PathLike


@dataclass(frozen=True, kw_only=True)
class SolveResult(CheckableResult):
    """If stopped, `solution` is the best so far and no solution costs less than `lower_bound`."""

    solution: Any = None
    cost: int | None = None
    lower_bound: int | None = None
    explanation: Any = field(default=None, metadata=OPTIONAL)
    proof: PathLike | None = field(default=None, metadata=OPTIONAL)
    cheapest: bool = field(default=False, metadata=HIDDEN)

    @property
    def claims(self) -> Mapping[str, Any]:
        return {"status": self.status, "least cost": self.cost if self.cheapest else None}


def solve(
    puzzle: Source,
    *,
    any: bool = False,
    explain: bool = False,
    proof: PathLike | None = None,
    cross_check: bool = False,
    **options: Any,
) -> SolveResult:
    """`any` takes the first one found, `explain` adds the deductions, and `proof` writes a certificate."""
    inquiry = Inquiry(puzzle, options, "first" if any else "best", verb="solve")
    if any and inquiry.options.optimal:
        raise Unsupported("--any takes the first solution and --optimal the cheapest; keep one")
    if explain:
        inquiry.family.ability("explain", "--explain")
    if proof is not None:
        inquiry.refuse_unprovable(proof)
    drafts = _drafts(inquiry, explain, proof)
    if cross_check:
        drafts = cross_checked(inquiry, drafts, lambda second: _drafts(second, False, None))
    return inquiry.conclude(SolveResult(), drafts)


def _drafts(inquiry: Inquiry, explain: bool, proof: PathLike | None) -> Iterator[SolveResult]:
    draft = SolveResult()
    for draft in _searched(inquiry):
        yield draft
    if draft.solution is None:
        draft = SolveResult(status="unsolvable", reason=inquiry.why_none())
    elif inquiry.question.aim == "best" and draft.cost is not None:
        draft = replace(draft, lower_bound=draft.cost, cheapest=True)
    yield draft
    if explain and draft.solution is not None:
        explanation = inquiry.family.ability("explain")(
            inquiry.puzzle, draft.solution, inquiry.question, inquiry.run
        )
        yield (draft := replace(draft, explanation=explanation))
    if proof is not None:
        claim = "unsolvable" if draft.solution is None else "optimal" if draft.cheapest else "solvable"
        inquiry.certify(claim, draft.solution, proof)
        yield replace(draft, proof=proof)


def _searched(inquiry: Inquiry) -> Iterator[SolveResult]:
    if inquiry.question.aim == "best" and inquiry.family.cost_noun:
        for bounds in inquiry.bounds():
            cost = None if bounds.best is None else bounds.best.cost
            yield SolveResult(solution=bounds.best, cost=cost, lower_bound=bounds.lower_bound)
    elif (solution := inquiry.search.first(inquiry.question.costs)) is not None:
        yield SolveResult(solution=inquiry.checked(solution), cost=solution.cost)
