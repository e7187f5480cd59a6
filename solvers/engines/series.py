"""The search of a puzzle that differs from others only in its givens, as those of a list do."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Protocol, TypeVar

from constraints.flat import FlatModel
from constraints.terms import Span
from solvers.core.search import ANY_COST, Costs, Question, S, Search
from solvers.engines import native
from solvers.engines.auto import are_masks_at_hand
from solvers.engines.native.network import GaveUp, Unsuited
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

if TYPE_CHECKING:
    from solvers.engines.native.series import Series

S_co = TypeVar("S_co", covariant=True)


class Layout(Hashable, Protocol[S_co]):
    """What such puzzles share: a model with no givens and no cost, whose answer is its `integers`."""

    model: FlatModel
    integers: Sequence[Span]

    def decode(self, values: Sequence[int], /) -> S_co: ...


def series_search(
    layout: Layout[S], givens: Sequence[int], open_own: Callable[[], Search[S]], question: Question, run: Run
) -> Search[S]:
    """`givens` are variables of the layout's model. `open_own` opens the search of the puzzle's own model."""
    options = run.options
    is_plain = options.engine in ("auto", "native") and not (options.checkpoint or options.cluster)
    if is_plain and question.aim not in ("all", "estimate") and are_masks_at_hand():
        return _SeriesSearch(layout, givens, open_own, run)
    return open_own()


@lru_cache(maxsize=1)
def _series_of(layout: Layout[object]) -> "Series":
    return native.series.Series(layout.model, layout.integers)


class _SeriesSearch(Search[S]):
    """It gives only what is the same on any engine: a count, or the only solution. The rest it passes on."""

    engine = "native"

    def __init__(
        self, layout: Layout[S], givens: Sequence[int], open_own: Callable[[], Search[S]], run: Run
    ) -> None:
        self._layout, self._givens, self._open_own, self._run = layout, givens, open_own, run

    def solutions(self, costs: Costs = ANY_COST) -> Stream[S]:
        with suppress(Unsuited, GaveUp):
            found = _series_of(self._layout).first_two(self._givens, self._run)
            if len(found) < 2:
                yield from map(self._layout.decode, found)
                return
        yield from self._own.solutions(costs)

    def count(self, costs: Costs = ANY_COST) -> int:
        with suppress(Unsuited, GaveUp):
            return _series_of(self._layout).count(self._givens, self._run)
        return self._own.count(costs)

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        count = self.count(costs)
        return {0: count} if count else {}

    @cached_property
    def _own(self) -> Search[S]:
        for statistic in ("method", "nodes"):
            self._run.stats.pop(statistic, None)
        search = self._open_own()
        self.engine = self._run.heading["engine"] = search.engine
        return search
