"""`unique`: whether exactly one solution exists."""

from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Any

from puzzles.errors import warn
from solvers.core.inquiry import EngineFault
from solvers.proofs.writing import certify, refuse_unprovable
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike
from solvers.runtime.threads import Stream
from solvers.verbs.asking import AnyInquiry, inquire
from solvers.verbs.cross_check import cross_checked
from solvers.verbs.loading import Source
from solvers.verbs.results import UniqueResult


def unique(
    puzzle: Source, *, proof: PathLike | None = None, cross_check: bool = False, **options: Any
) -> UniqueResult:
    """`proof` is a folder for the certificate. The verdict stays `unknown` until that is written."""
    inquiry = inquire(puzzle, options, "few", verb="unique")
    if proof is not None:
        refuse_unprovable(inquiry, proof)
    drafts = _drafts(inquiry, proof)
    if cross_check:
        drafts = cross_checked(inquiry, drafts, lambda second: _drafts(second, None))
    return conclude(inquiry.run, UniqueResult(), drafts)


def _drafts(inquiry: AnyInquiry, proof: PathLike | None) -> Stream[UniqueResult]:
    draft = UniqueResult(cheapest=inquiry.question.optimal)
    with closing(inquiry.solutions()) as solutions:
        for solution in islice(solutions, 2):
            if solution in draft.solutions:
                raise EngineFault(f"the {inquiry.search.engine} engine gave one solution twice")
            shared = all(solution.cost == other.cost for other in draft.solutions)
            draft = replace(
                draft, solutions=(*draft.solutions, solution), cost=solution.cost if shared else None
            )
            yield draft
    if len(draft.solutions) == 2:
        if proof is not None:
            warn(f"{inquiry.label}: no certificate is written, as the two solutions are their own proof")
        yield replace(draft, verdict="multiple")
        return
    if proof is not None:
        claim = "unique-optimal" if inquiry.question.optimal else "unique"
        certify(inquiry, claim if draft.solutions else "unsolvable", next(iter(draft.solutions), None), proof)
    if draft.solutions:
        yield replace(draft, verdict="unique", proof=proof)
    else:
        yield replace(draft, status="unsolvable", reason=inquiry.why_none(), verdict="none", proof=proof)
