"""`spare`: the clues that a unique pencil puzzle could do without."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Unpack

from constraints import Clue
from puzzles.errors import PuzzleError
from solvers.core.abilities import Sparing
from solvers.core.inquiry import Inquiry
from solvers.runtime.concluding import conclude
from solvers.runtime.threads import Stream
from solvers.verbs.asking import AnyInquiry, inquire
from solvers.verbs.loading import Source
from solvers.verbs.options import ConflictOptions, checks_options
from solvers.verbs.results import SpareResult


@checks_options
def spare(puzzle: Source, **options: Unpack[ConflictOptions]) -> SpareResult:
    """Find the clues of a unique pencil puzzle, each of which could go by itself."""
    inquiry = inquire(puzzle, options, "few")
    if not isinstance(inquiry.family, Sparing):
        raise inquiry.family.refusal("spare")
    return conclude(inquiry.run, SpareResult(), _snapshots(inquiry))


def _snapshots(inquiry: AnyInquiry) -> Stream[SpareResult]:
    match _up_to_two(inquiry):
        case 0:
            yield SpareResult(status="unsolvable", reason=inquiry.why_none())
        case 1:
            yield SpareResult(clues=tuple(_spare_clues(inquiry)))
        case _:
            yield SpareResult(reason="it has several solutions already")


def _spare_clues(inquiry: AnyInquiry) -> Iterator[Clue]:
    family, run = inquiry.family, inquiry.run
    assert isinstance(family, Sparing)
    for tried, (clue, eased) in enumerate(family.without_each_clue(inquiry.puzzle)):
        run.budget.report("Clues tried", tried)
        try:
            solutions = _up_to_two(Inquiry(family, eased, inquiry.question, run))
        except PuzzleError:
            continue  # What is left is no puzzle, as when a pair has lost one end.
        if solutions == 1:
            yield clue


def _up_to_two(inquiry: AnyInquiry) -> int:
    with closing(inquiry.solutions()) as solutions:
        return len(list(islice(solutions, 2)))
