"""The least cost of an answer, where the objective counts helpers that the answer may leave free."""

import copy
from bisect import bisect_left
from collections.abc import Set
from contextlib import closing
from itertools import islice

from constraints import Assignment
from constraints.flat import FlatModel
from solvers.core.search import ANY_COST, Bounds, Costs, Search
from solvers.engines.sat import IncrementalSolver, incremental
from solvers.runtime.run import Run, current_run
from solvers.runtime.threads import Stream


def _helper_solver(model: FlatModel, run: Run) -> IncrementalSolver:
    # The run's --solver and --param may be meant for another engine.
    return incremental(model, run.aside(solver=None, params={}))


def _cheapest(
    solver: IncrementalSolver, answer: Set[int], best: Assignment | None = None
) -> Assignment | None:
    """The cheapest solution with this answer, if there is one. `best` is one that is already known."""
    fixed = [*sorted(answer), *(-variable for variable in solver.model.answers if variable not in answer)]
    best = best or solver.solve(fixed)
    while best and best.cost is not None and solver.model.has_free_helpers:
        if not (better := solver.solve(fixed + solver.lowering.cost_within(None, best.cost - 1))):
            break
        best = better
    return best


def with_helpers(model: FlatModel, true: list[int]) -> Assignment:
    """The cheapest solution with just these answer variables true; failing that, values that break little."""
    values = model.assignment(true)
    lacks_a_value = any(span.first not in values.offsets for span in model.answer_integers.values())
    if lacks_a_value or len(model.answer_variables) == model.variable_count:
        return values
    with _helper_solver(model, current_run() or Run()) as solver:
        if best := _cheapest(solver, values.answer):
            return best
    return _nearest(model, values) if model.defined or model.spans else values


def _nearest(model: FlatModel, values: Assignment) -> Assignment:
    """Helpers that obey the longest run of constraints that they can, so that the next one is to blame."""
    model = copy.copy(model)
    switches = {index: model.new_gate() for index in range(len(model.constraints))}
    fixed = [*values.answer, *(-variable for variable in model.answers if variable not in values.answer)]
    with incremental(model, (current_run() or Run()).aside(solver=None, params={}), switches) as solver:

        def obeying(number: int) -> Assignment | None:
            return solver.solve([*fixed, *islice(switches.values(), number)])

        found = obeying(
            max(0, bisect_left(range(len(switches)), True, key=lambda number: not obeying(number)) - 1)
        )
    return model.assignment(found.true - set(switches.values())) if found else values


class LeastCostSearch(Search[Assignment]):
    """An engine bounds the cost of just the values it picked, which is enough only for an upper bound."""

    def __init__(self, inner: Search[Assignment], model: FlatModel, run: Run) -> None:
        self.engine = inner.engine
        self._inner = inner
        self._model = model
        self._run = run

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Assignment]:
        with (
            closing(self._inner.solutions(costs)) as candidates,
            _helper_solver(self._model, self._run) as helpers,
        ):
            for values in candidates:
                cheapest = _cheapest(helpers, values.answer, values) or values
                if costs.allows(cheapest.cost):
                    yield cheapest

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Assignment]]:
        return self._inner.improve(costs) if costs.low is None else super().improve(costs)

    def count(self, costs: Costs = ANY_COST) -> int:
        return self._inner.count(costs) if costs.low is None else super().count(costs)
