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
        better = solver.solve(fixed + solver.lowering.cost_within(None, best.cost - 1))
        if better is None:
            break
        best = better
    return best


def with_helpers(model: FlatModel, true: list[int]) -> Assignment:
    """Fill in the helpers, to give the cheapest solution that has just these answer variables true.

    If there is none, the values break a constraint, which the caller can then name.
    """
    values = model.assignment(true)
    lacks_a_value = any(span.first not in values.offsets for span in model.answer_integers.values())
    if lacks_a_value or len(model.answer_variables) == model.variable_count:
        return values
    with _helper_solver(model, current_run() or Run()) as solver:
        if best := _cheapest(solver, values.answer):
            return best
    return _nearest(model, values) if model.defined or model.spans else values


def _nearest(model: FlatModel, values: Assignment) -> Assignment:
    """Set the helpers to obey as many of the first constraints as they can. The next one is to blame."""
    model = copy.copy(model)
    switches = {index: model.new_gate() for index in range(len(model.constraints))}
    fixed = [*values.answer, *(-variable for variable in model.answers if variable not in values.answer)]
    with incremental(model, (current_run() or Run()).aside(solver=None, params={}), switches) as solver:

        def obeying(number: int) -> Assignment | None:
            return solver.solve([*fixed, *islice(switches.values(), number)])

        too_many = bisect_left(range(len(switches)), True, key=lambda number: obeying(number) is None)
        found = obeying(max(0, too_many - 1))
    return model.assignment(found.true - set(switches.values())) if found else values


class LeastCostSearch(Search[Assignment]):
    """Gives each answer its least cost.

    An engine may pick helpers that cost more than they need to. That is harmless for an upper bound on the
    cost, but under a lower bound it would let in answers that are really cheaper.
    """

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
