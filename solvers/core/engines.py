"""The registry of the engines that take any model. Each is imported when it is first asked for."""

from collections.abc import Callable
from contextlib import closing
from importlib import import_module
from typing import cast

from constraints import Assignment
from constraints.flat import FlatModel
from encoders.encoding import Encoding
from solvers.core.search import ANY_COST, Bounds, Costs, S, Search
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

# Each module has a function `open_search(model, run)`.
MODEL_ENGINES = {"sat": "solvers.engines.sat", "cpsat": "solvers.engines.cpsat"}


def model_search(encoding: Encoding[S], engine: str, run: Run) -> Search[S]:
    model = encoding.model.flat
    run.stats |= {"variables": model.variable_count, "constraints": len(model.constraints)}
    return _Decoded(import_module(MODEL_ENGINES[engine]).open_search(model, run), encoding.decode)


def cpsat_proto(model: FlatModel, costs: Costs, binary: bool) -> bytes:
    return cast(bytes, import_module(MODEL_ENGINES["cpsat"]).as_proto(model, costs, binary))


class _Decoded(Search[S]):
    def __init__(self, inner: Search[Assignment], decode: Callable[[Assignment], S]) -> None:
        self.engine = inner.engine
        self._inner = inner
        self._decode = decode

    def solutions(self, costs: Costs = ANY_COST) -> Stream[S]:
        with closing(self._inner.solutions(costs)) as assignments:
            yield from map(self._decode, assignments)

    def first(self, costs: Costs = ANY_COST) -> S | None:
        values = self._inner.first(costs)
        return None if values is None else self._decode(values)

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[S]]:
        with closing(self._inner.improve(costs)) as steps:
            for bounds in steps:
                yield Bounds(None if bounds.best is None else self._decode(bounds.best), bounds.lower_bound)
