"""An encoded puzzle on one of the engines that take any model."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Generic

from constraints import Assignment, Model
from encoders.encoding import Encoding
from solvers.engines.search import ANY_COST, Bounds, Costs, S, Search
from solvers.runtime.run import Run
from solvers.runtime.threads import close


def model_search(encoding: Encoding[S], engine: str, run: Run) -> Search[S]:
    """`engine` is `sat` or `cpsat`."""
    return Decoded(assignment_search(encoding.model, engine, run), encoding.decode)


def assignment_search(model: Model, engine: str, run: Run) -> Search[Assignment]:
    run.stats |= {"variables": model.variable_count, "constraints": len(model.constraints)}
    if engine == "cpsat":
        from solvers.engines.cpsat import CpSatSearch

        return CpSatSearch(model, run)
    from solvers.engines.sat import SatSearch

    return SatSearch(model, run)


class Decoded(Search[S], Generic[S]):
    def __init__(self, inner: Search[Assignment], decode: Callable[[Assignment], S]) -> None:
        self.engine = inner.engine
        self._inner = inner
        self._decode = decode

    def solutions(self, costs: Costs = ANY_COST) -> Iterator[S]:
        assignments = self._inner.solutions(costs)
        try:
            yield from map(self._decode, assignments)
        finally:
            close(assignments)

    def first(self, costs: Costs = ANY_COST) -> S | None:
        values = self._inner.first(costs)
        return None if values is None else self._decode(values)

    def improve(self, costs: Costs = ANY_COST) -> Iterator[Bounds[S]]:
        steps = self._inner.improve(costs)
        try:
            for bounds in steps:
                yield Bounds(None if bounds.best is None else self._decode(bounds.best), bounds.lower_bound)
        finally:
            close(steps)
