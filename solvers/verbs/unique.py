"""`unique`: whether exactly one solution exists."""

from contextlib import closing
from itertools import islice
from typing import Unpack

from puzzles.errors import warn
from solvers.core.inquiry import EngineFault
from solvers.proofs.writing import certify, refuse_unprovable
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike
from solvers.runtime.threads import Stream
from solvers.verbs.asking import AnyInquiry, inquire
from solvers.verbs.cross_check import cross_checked
from solvers.verbs.loading import Source
from solvers.verbs.options import SearchOptions, checks_options
from solvers.verbs.results import UniqueResult

_UNKNOWN = UniqueResult()


@checks_options
def unique(
    puzzle: Source,
    *,
    proof: PathLike | None = None,
    cross_check: bool = False,
    **options: Unpack[SearchOptions],
) -> UniqueResult:
    """Decide whether exactly one solution exists.

    `proof` is a folder for the certificate. The verdict stays `unknown` until that is written.
    """
    inquiry = inquire(puzzle, options, "few")
    if proof is not None:
        refuse_unprovable(inquiry, proof)
    snapshots = _snapshots(inquiry, proof)
    if cross_check:
        snapshots = cross_checked(inquiry, snapshots, lambda second: _snapshots(second, None))
    return conclude(inquiry.run, _UNKNOWN, snapshots)


def _snapshots(inquiry: AnyInquiry, proof: PathLike | None) -> Stream[UniqueResult]:
    snapshot = _UNKNOWN.having(cheapest=inquiry.question.optimal)
    with closing(inquiry.solutions()) as solutions:
        for solution in islice(solutions, 2):
            if solution in snapshot.solutions:
                raise EngineFault(f"the {inquiry.search.engine} engine gave one solution twice")
            shared = all(solution.cost == other.cost for other in snapshot.solutions)
            snapshot = snapshot.having(
                solutions=(*snapshot.solutions, solution), cost=solution.cost if shared else None
            )
            yield snapshot
    if len(snapshot.solutions) == 2:
        if proof is not None:
            warn(f"{inquiry.label}: no certificate is written, as the two solutions are their own proof")
        yield snapshot.having(verdict="multiple")
        return
    if snapshot.solutions:
        if proof is not None:
            claim = "unique-optimal" if inquiry.question.optimal else "unique"
            certify(inquiry, claim, snapshot.solutions[0], proof)
        yield snapshot.having(verdict="unique", proof=proof)
    else:
        if proof is not None:
            certify(inquiry, "unsolvable", None, proof)
        yield snapshot.having(status="unsolvable", reason=inquiry.why_none(), verdict="none", proof=proof)
