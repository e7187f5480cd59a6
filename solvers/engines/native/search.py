"""The native search of a model: it tries the methods in the order that the model's structure suggests."""

import copy
import math
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cached_property, partial
from typing import TypeVar

from constraints import Assignment
from constraints.flat import FlatModel
from solvers.core.search import ANY_COST, Bounds, Costs, Search
from solvers.engines import native
from solvers.engines.native.kernel_calls import seconds_to_ready, stop_interpreting
from solvers.engines.native.masks.kernels import explore
from solvers.engines.native.masks.search import MaskSearch
from solvers.engines.native.network import Distinct, GaveUp, Links, Network, Paths, Unsuited
from solvers.engines.native.reading import read_network
from solvers.engines.native.sweep.kernels import expand
from solvers.engines.native.sweep.search import SweepSearch
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

T = TypeVar("T")
Method = Callable[[], Search[Assignment]]

# The logarithms of the estimated states in a frontier. A narrow sweep goes first. A wide one is tried if a
# search of the tree proves long, since the estimate is often far too high.
_NARROW_TO_COUNT, _NARROW_TO_LIST = 22, 15
_WIDE_TO_COUNT, _WIDE_TO_LIST = 42, 26
# The search's efforts: about as long as it takes to plan a sweep, and about a tenth of a second.
_GLANCE, _TRIAL = 500_000, 20_000_000
# A sweep's time for each estimated state.
_SECONDS_A_STATE, _INTERPRETED_SECONDS_A_STATE = 3e-8, 3e-6


class NativeSearch(Search[Assignment]):
    """Raises `Unsuited`, with what is in the way, if no method takes the model."""

    engine = "native"

    def __init__(self, model: FlatModel, run: Run) -> None:
        self._run = run
        self._has_cost = model.cost is not None
        self._refusals: list[str] = []
        self._last_masks: MaskSearch | None = None
        try:
            self.network: Network = read_network(model, run.budget)
        except Unsuited as refusal:
            raise _refusal([refusal.cause]) from None

    def within(self, run: Run) -> "NativeSearch":
        """The search for another run, which goes on from where a glance gave up."""
        twin = copy.copy(self)
        twin._run = run
        return twin

    @property
    def is_hopeful(self) -> bool:
        """Whether the search on bit masks seems to be on its way to the end of a listing."""
        return self._last_masks is not None and self._last_masks.is_hopeful

    @cached_property
    def is_dense(self) -> bool:
        """Whether it is the kind of model that propagation prunes well: all-different, and no graphs."""
        kinds = set(map(type, self.network.rules))
        return Distinct in kinds and not kinds & {Links, Paths}

    @property
    def is_narrow(self) -> bool:
        return self._width <= _NARROW_TO_COUNT

    @property
    def may_be_swept(self) -> bool:
        return self._width <= _WIDE_TO_COUNT

    @property
    def sweep_seconds(self) -> float:
        """About the longest that a sweep could take, with the wait for its kernels."""
        if self._planned is None:
            return math.inf
        return _SECONDS_A_STATE * self._planned.order.states + self.seconds_to_start

    @property
    def seconds_to_start(self) -> float:
        """The wait for compiled code, or the time that a small sweep takes without it."""
        if self._planned and self.is_narrow:
            return min(seconds_to_ready(expand), _INTERPRETED_SECONDS_A_STATE * self._planned.order.states)
        return seconds_to_ready(explore)

    def glance(self) -> Search[Assignment]:
        """A search that raises `GaveUp` unless it is over at once, or stays hopeful and is over soon."""
        return self._named("masks", partial(self._masks, _GLANCE, _TRIAL))()

    def for_listing(self, costs: Costs) -> Search[Assignment]:
        """A search that lists solutions with no long waits, or else raises `GaveUp`."""
        if self._width <= _NARROW_TO_LIST and costs == ANY_COST:
            return self._named("sweep", self._sweep)()
        return self._named("masks", partial(self._masks, _TRIAL))()

    def _sweep(self) -> Search[Assignment]:
        if self._planned is None:
            raise Unsuited(self._refusals[-1])
        return self._planned

    def _masks(self, patience: float = math.inf, if_hopeful: float = 0) -> Search[Assignment]:
        if not all(self.network.domains):
            raise GaveUp
        self._last_masks = MaskSearch(self.network, self._run, patience, if_hopeful, self._last_masks)
        return self._last_masks

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Assignment]:
        costs = self._binding(costs)
        # What a method listed before it gave up is not listed again.
        seen: set[frozenset[int]] = set()
        for method in self._methods(is_counting=False, uses_costs=costs != ANY_COST):
            try:
                search = method()
                may_give_up = isinstance(search, MaskSearch) and search.patience < math.inf
                with closing(search.solutions(costs)) as solutions:
                    for solution in solutions:
                        if solution.answer not in seen:
                            if may_give_up:
                                seen.add(solution.answer)
                            yield solution
                return
            except (Unsuited, GaveUp) as failure:
                self._note(failure)

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Assignment]]:
        if not self._has_cost:
            yield from super().improve()
            return
        for method in self._methods(is_counting=False, uses_costs=True):
            try:
                with closing(method().improve(costs)) as steps:
                    for bounds in steps:
                        if bounds.best is not None and bounds.best.cost is not None:
                            costs = Costs(costs.low, bounds.best.cost - 1)
                        yield bounds
                return
            except (Unsuited, GaveUp) as failure:
                self._note(failure)

    def count(self, costs: Costs = ANY_COST) -> int:
        costs = self._binding(costs)
        return self._counted(lambda search: search.count(costs), costs != ANY_COST) or 0

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        return self._counted(lambda search: search.histogram(self._binding(costs)), True) or {}

    def _binding(self, costs: Costs) -> Costs:
        return costs if self._has_cost else ANY_COST

    def _counted(self, ask: Callable[[Search[Assignment]], T], uses_costs: bool) -> T | None:
        for method in self._methods(is_counting=True, uses_costs=uses_costs):
            try:
                return ask(method())
            except (Unsuited, GaveUp) as failure:
                self._note(failure)
        return None

    def _methods(self, is_counting: bool, uses_costs: bool) -> Iterator[Method]:
        """There are none if a variable has no value left. Otherwise this refuses the model after the last."""
        if not all(self.network.domains):
            return
        narrow, wide = (_NARROW_TO_COUNT, _WIDE_TO_COUNT) if is_counting else (_NARROW_TO_LIST, _WIDE_TO_LIST)
        # A glance at a long count is not worth a wait for the kernel.
        if self.is_dense and not (
            is_counting and (seconds_to_ready(explore) or self._run.options.checkpoint)
        ):
            yield self._named("masks", partial(self._masks, _GLANCE, _TRIAL))
        if self._width <= narrow:
            yield self._named("sweep", self._sweep)
        if self._run.may_decline:
            yield self._named("masks", partial(self._masks, _TRIAL))
            raise _refusal([*self._refusals, "so hard a search"])
        if narrow < self._width <= wide:
            if not (uses_costs or self.is_hopeful):
                yield self._named("cover", partial(self._cover, self._width))
            yield self._named("masks", partial(self._masks, _TRIAL))
            yield self._named("sweep", self._sweep)
        if not (uses_costs or self.is_hopeful):
            yield self._named("cover", self._cover)
        yield self._named("masks", self._masks)
        if self._width > wide:
            yield self._named("sweep", self._sweep)
        raise _refusal(self._refusals)

    def _named(self, name: str, method: Method) -> Method:
        self._run.stats["method"] = name
        return method

    def _cover(self, rival_width: float = math.inf) -> Search[Assignment]:
        """Unless a sweep of that width may well be quicker."""
        search = native.cover.CoverSearch(self.network, self._run)
        if rival_width < math.inf and search.seconds() > _SECONDS_A_STATE * 2**rival_width:
            raise GaveUp
        return search

    @cached_property
    def _planned(self) -> SweepSearch | None:
        if not all(self.network.domains):
            return None
        try:
            search = SweepSearch(self.network, self._run)
        except Unsuited as refusal:
            self._note(refusal)
            return None
        self._run.stats["frontier_bits"] = round(search.order.widest, 1)
        return search

    @property
    def _width(self) -> float:
        return self._planned.order.widest if self._planned else math.inf

    def _note(self, failure: Unsuited | GaveUp) -> None:
        if isinstance(failure, Unsuited):
            self._refusals.append(failure.cause)


def readied_within(seconds: float) -> bool:
    """Have the search on bit masks run compiled from now on, unless the wait for that would be longer."""
    if seconds_to_ready(explore) > seconds:
        return False
    stop_interpreting(explore)
    return True


def _refusal(causes: list[str]) -> Unsuited:
    return Unsuited(
        f"the native engine does not take {', or '.join(dict.fromkeys(causes))}; use sat or cpsat"
    )


open_search = NativeSearch
