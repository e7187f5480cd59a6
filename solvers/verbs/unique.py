"""`unique`: whether exactly one solution exists."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Literal

from puzzles.errors import warn
from solvers.cross_check import CheckableResult, cross_checked
from solvers.inquiry import EngineFault, Inquiry
from solvers.loading import Source
from solvers.results import HIDDEN, OPTIONAL
from solvers.runtime.files import PathLike


@dataclass(frozen=True, kw_only=True)
class UniqueResult(CheckableResult):
    """`solutions` holds up to two. `cost` is theirs, if they have one and share it."""

    verdict: Literal["unique", "multiple", "none", "unknown"] = "unknown"
    solutions: tuple[Any, ...] = ()
    cost: int | None = None
    proof: PathLike | None = field(default=None, metadata=OPTIONAL)
    cheapest: bool = field(default=False, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return self.verdict == "unique"

    @property
    def claims(self) -> Mapping[str, Any]:
        solution = self.solutions[0] if self.verdict == "unique" else None
        return {
            "verdict": self.verdict,
            "solution": solution,
            "least cost": self.cost if self.cheapest else None,
        }


def unique(
    puzzle: Source, *, proof: PathLike | None = None, cross_check: bool = False, **options: Any
) -> UniqueResult:
    """`proof` is a folder for the certificate. The verdict stays `unknown` until that is written."""
    inquiry = Inquiry(puzzle, options, "few", verb="unique")
    if proof is not None:
        inquiry.refuse_unprovable(proof)
    drafts = _drafts(inquiry, proof)
    if cross_check:
        drafts = cross_checked(inquiry, drafts, lambda second: _drafts(second, None))
    return inquiry.conclude(UniqueResult(), drafts)


def _drafts(inquiry: Inquiry, proof: PathLike | None) -> Iterator[UniqueResult]:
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
        inquiry.certify(claim if draft.solutions else "unsolvable", next(iter(draft.solutions), None), proof)
    if draft.solutions:
        yield replace(draft, verdict="unique", proof=proof)
    else:
        yield replace(draft, status="unsolvable", reason=inquiry.why_none(), verdict="none", proof=proof)
