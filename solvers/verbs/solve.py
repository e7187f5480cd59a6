"""`solve`: one solution, the cheapest where there is a cost."""

from dataclasses import replace
from typing import Unpack

from puzzles.errors import Unsupported
from solvers.core.abilities import Explaining
from solvers.proofs.writing import certify, refuse_unprovable
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike
from solvers.runtime.threads import Stream
from solvers.verbs.asking import AnyInquiry, inquire
from solvers.verbs.cross_check import cross_checked
from solvers.verbs.loading import Source
from solvers.verbs.options import SearchOptions, checks_options
from solvers.verbs.results import SolveResult


@checks_options
def solve(
    puzzle: Source,
    *,
    any: bool = False,
    explain: bool = False,
    proof: PathLike | None = None,
    cross_check: bool = False,
    **options: Unpack[SearchOptions],
) -> SolveResult:
    """Find one solution: the cheapest, where there is a cost.

    `any` takes the first one found, `explain` adds the deductions, and `proof` writes a certificate.
    """
    inquiry = inquire(puzzle, options, "first" if any else "best")
    if any and inquiry.run.options.optimal:
        raise Unsupported("--any takes the first solution and --optimal the cheapest; keep one")
    if explain and not isinstance(inquiry.family, Explaining):
        raise inquiry.family.refusal("--explain")
    if proof is not None:
        refuse_unprovable(inquiry, proof)
    snapshots = _snapshots(inquiry, explain, proof)
    if cross_check:
        snapshots = cross_checked(inquiry, snapshots, lambda second: _snapshots(second, False, None))
    return conclude(inquiry.run, SolveResult(), snapshots)


def _snapshots(inquiry: AnyInquiry, explain: bool, proof: PathLike | None) -> Stream[SolveResult]:
    snapshot = SolveResult()
    for snapshot in _searched(inquiry):
        yield snapshot
    if snapshot.solution is None:
        snapshot = SolveResult(status="unsolvable", reason=inquiry.why_none())
    elif inquiry.question.aim == "best" and snapshot.cost is not None:
        snapshot = replace(snapshot, lower_bound=snapshot.cost, cheapest=True)
    yield snapshot
    if explain and isinstance(inquiry.family, Explaining) and snapshot.solution is not None:
        explanation = inquiry.family.explain(inquiry.puzzle, snapshot.solution, inquiry.question, inquiry.run)
        snapshot = replace(snapshot, explanation=explanation)
        yield snapshot
    if proof is not None:
        certify(inquiry, _claim(snapshot), snapshot.solution, proof)
        yield replace(snapshot, proof=proof)


def _claim(result: SolveResult) -> str:
    if result.solution is None:
        return "unsolvable"
    return "optimal" if result.cheapest else "solvable"


def _searched(inquiry: AnyInquiry) -> Stream[SolveResult]:
    if inquiry.question.aim == "best" and inquiry.family.cost_noun:
        for bounds in inquiry.bounds():
            cost = None if bounds.best is None else bounds.best.cost
            yield SolveResult(solution=bounds.best, cost=cost, lower_bound=bounds.lower_bound)
    elif (solution := inquiry.first()) is not None:
        yield SolveResult(solution=solution, cost=solution.cost)
