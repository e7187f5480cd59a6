"""The registry of the engines that take any model. Each is imported when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from importlib import import_module
from typing import TYPE_CHECKING, cast

from encoders.encoding import Encoding
from solvers.core.search import ANY_COST, Bounds, Costs, Question, S, Search
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

if TYPE_CHECKING:
    from constraints import Assignment
    from constraints.flat import FlatModel

# Each module has a function `open_search(model, run)`.
MODEL_ENGINES = {"sat": "solvers.engines.sat", "cpsat": "solvers.engines.cpsat"}
_NATIVE = "solvers.engines.native.search"
_AUTO = "solvers.engines.auto"
_LEAST_COST = "solvers.engines.least_cost"


def model_search(encoding: Encoding[S], engine: str, run: Run, exact_costs: bool = True) -> Search[S]:
    """Without `exact_costs`, the helpers may give an answer several costs, of which the least counts."""
    model = encoding.model.flat
    run.stats |= {"variables": model.variable_count, "constraints": len(model.constraints)}
    if engine == "native":
        return Decoded(import_module(_NATIVE).open_search(model, run), encoding.decode)
    search = import_module(MODEL_ENGINES[engine]).open_search(model, run)
    if not exact_costs and model.helpers_have_a_cost:
        search = import_module(_LEAST_COST).LeastCostSearch(search, model, run)
    return Decoded(search, encoding.decode)


def declared_search(
    encode: Callable[[], Encoding[S]],
    question: Question,
    run: Run,
    *,
    exact_costs: bool = True,
    on_sat: Callable[[Run], Search[S]] | None = None,
    is_at_hand: bool = True,
) -> Search[S]:
    """The search of a puzzle that is declared with a model, on the engine that the run asks for.

    `on_sat` opens the family's own way to search with clauses, if it has one. That may not need the
    whole model, which is then not `is_at_hand`, and is encoded only for the native engine.
    """
    engine = run.options.engine

    made: Encoding[S] | None = None

    def encoding() -> Encoding[S]:
        nonlocal made
        if made is None:
            with run.timing("encode_seconds"):
                made = encode()
        return made

    def general(run: Run) -> Search[S]:
        if on_sat and engine != "cpsat":
            return on_sat(run)
        chosen = import_module(_AUTO).general_engine(encoding().model.flat) if engine == "auto" else engine
        return model_search(encoding(), chosen, run, exact_costs)

    if engine == "native":
        return model_search(encoding(), engine, run)
    if engine != "auto":
        return general(run)
    search = import_module(_AUTO).AutoSearch(encoding, general, question, run, is_at_hand, on_sat is not None)
    return cast(Search[S], search)


def cpsat_proto(model: FlatModel, costs: Costs, binary: bool) -> bytes:
    return cast(bytes, import_module(MODEL_ENGINES["cpsat"]).as_proto(model, costs, binary))


class Decoded(Search[S]):
    """A search of a model, as a search of the puzzle whose solutions and costs match the model's."""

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

    def count(self, costs: Costs = ANY_COST) -> int:
        return self._inner.count(costs)

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        return self._inner.histogram(costs)
