"""`all`: every solution, one at a time."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, Self, Unpack

from puzzles.errors import PuzzleError
from solvers.core.search import Aim
from solvers.runtime.budget import Stopped
from solvers.runtime.concluding import INTERRUPTED, OUT_OF_MEMORY, stamped, stop_reason
from solvers.runtime.results import Status
from solvers.verbs.asking import AnyInquiry, inquire
from solvers.verbs.loading import Source
from solvers.verbs.options import SearchOptions, checks_options
from solvers.verbs.results import ListingResult

_UNFINISHED = ListingResult(status="stopped", reason=INTERRUPTED)


@dataclass
class _Tally:
    """How far a listing has come.

    The search holds this, not the `Listing`. With no cycle, dropping a listing ends its search at once.
    """

    listed: int = 0
    ending: ListingResult = _UNFINISHED


class Listing(Iterator[Any]):
    """A lazy iterator over solutions. It raises `Stopped` at a limit, so that it cannot seem complete."""

    def __init__(self, inquiry: AnyInquiry, limit: int | None) -> None:
        self._run = inquiry.run
        self._tally = _Tally()
        self._solutions = _tallied(inquiry, limit, self._tally)

    @property
    def result(self) -> ListingResult:
        """How far the listing has come. Until it ends, its status is `stopped`."""
        return stamped(self._run, replace(self._tally.ending, listed=self._tally.listed))

    def __next__(self) -> Any:
        return next(self._solutions)

    def close(self) -> None:
        """End the search now. Dropping the listing does the same."""
        self._solutions.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@checks_options
def all_solutions(puzzle: Source, *, limit: int | None = None, **options: Unpack[SearchOptions]) -> Listing:
    """List each solution once, or the first `limit` of them. The search is lazy."""
    if limit is not None and limit < 0:
        raise PuzzleError(f"--limit must be 0 or more, not {limit}")
    aim: Aim = "few" if limit is not None and limit <= 2 else "all"
    return Listing(inquire(puzzle, options, aim), limit)


all = all_solutions


def _tallied(inquiry: AnyInquiry, limit: int | None, tally: _Tally) -> Generator[Any, None, None]:
    run = inquiry.run
    if limit == 0:
        tally.ending = ListingResult()
        return
    run.snapshot = lambda: ListingResult(listed=tally.listed)
    try:
        with closing(inquiry.solutions()) as solutions:
            # Encoding and compiling come before the first solution. After it, the caller's code runs too.
            with run.active():
                first = list(islice(solutions, 1))
                reason = None if first else inquiry.why_none()
            for solution in chain(first, solutions):
                tally.listed += 1
                yield solution
                if tally.listed == limit:
                    break
                run.budget.check()
    except (Stopped, MemoryError) as stop:
        reason = stop_reason(run, stop) if isinstance(stop, Stopped) else OUT_OF_MEMORY
        tally.ending = ListingResult(status="stopped", reason=reason)
        raise Stopped(reason) from None
    finally:
        run.close()
    if tally.listed == limit:
        tally.ending = ListingResult()
    else:
        status: Status = "unsolvable" if reason else "solved"
        tally.ending = ListingResult(status=status, reason=reason, complete=True, count=tally.listed)
