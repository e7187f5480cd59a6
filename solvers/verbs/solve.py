"""`solve`: one solution, the cheapest where there is a cost."""

from dataclasses import replace
from typing import Any

from puzzles.errors import Unsupported
from solvers.core.abilities import Explaining
from solvers.proofs.writing import certify, refuse_unprovable
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike
from solvers.runtime.threads import Stream
from solvers.verbs.asking import AnyInquiry, inquire
from solvers.verbs.cross_check import cross_checked
from solvers.verbs.loading import Source
from solvers.verbs.results import SolveResult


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
    inquiry = inquire(puzzle, options, "first" if any else "best", verb="solve")
    if any and inquiry.run.options.optimal:
        raise Unsupported("--any takes the first solution and --optimal the cheapest; keep one")
    if explain and not isinstance(inquiry.family, Explaining):
        raise inquiry.family.refusal("--explain")
    if proof is not None:
        refuse_unprovable(inquiry, proof)
    drafts = _drafts(inquiry, explain, proof)
    if cross_check:
        drafts = cross_checked(inquiry, drafts, lambda second: _drafts(second, False, None))
    return conclude(inquiry.run, SolveResult(), drafts)


def _drafts(inquiry: AnyInquiry, explain: bool, proof: PathLike | None) -> Stream[SolveResult]:
    draft = SolveResult()
    for draft in _searched(inquiry):
        yield draft
    if draft.solution is None:
        draft = SolveResult(status="unsolvable", reason=inquiry.why_none())
    elif inquiry.question.aim == "best" and draft.cost is not None:
        draft = replace(draft, lower_bound=draft.cost, cheapest=True)
    yield draft
    if explain and isinstance(inquiry.family, Explaining) and draft.solution is not None:
        explanation = inquiry.family.explain(inquiry.puzzle, draft.solution, inquiry.question, inquiry.run)
        yield (draft := replace(draft, explanation=explanation))
    if proof is not None:
        claim = "unsolvable" if draft.solution is None else "optimal" if draft.cheapest else "solvable"
        certify(inquiry, claim, draft.solution, proof)
        yield replace(draft, proof=proof)


def _searched(inquiry: AnyInquiry) -> Stream[SolveResult]:
    if inquiry.question.aim == "best" and inquiry.family.cost_noun:
        for bounds in inquiry.bounds():
            cost = None if bounds.best is None else bounds.best.cost
            yield SolveResult(solution=bounds.best, cost=cost, lower_bound=bounds.lower_bound)
    elif (solution := inquiry.first()) is not None:
        yield SolveResult(solution=solution, cost=solution.cost)
