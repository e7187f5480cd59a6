"""The least cost of an answer, where the objective counts helpers that the answer may leave free."""

from collections.abc import Set
from contextlib import closing
from typing import Self

from constraints import Assignment, Model
from solvers.core.search import ANY_COST, Bounds, Costs, Search
from solvers.engines.clause_solver import ClauseSolver
from solvers.engines.sat import SatSearch
from solvers.runtime.run import Run, current_run
from solvers.runtime.threads import Stream


class HelperSolver:
    """Finds values for the helpers, one answer after another. Use it in a `with` block."""

    def __init__(self, model: Model, run: Run) -> None:
        # The run's --solver and --param may be meant for another engine.
        aside = run.aside(solver=None, params={})
        self._search = SatSearch(model, aside)
        self._solver = ClauseSolver(self._search.lowering.formula, aside)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.__exit__()

    def cheapest(self, answer: Set[int], best: Assignment | None = None) -> Assignment | None:
        """The cheapest solution with this answer, if there is one. `best` is one that is already known."""
        search = self._search
        fixed = [variable if variable in answer else -variable for variable in search.model.answers]
        best = best or search.next_assignment(self._solver, fixed)
        while best and best.cost is not None:
            cheaper = search.lowering.cost_within(None, best.cost - 1)
            if not (better := search.next_assignment(self._solver, fixed + cheaper)):
                break
            best = better
        return best


def with_helpers(model: Model, true: list[int]) -> Assignment:
    """The cheapest solution with just these answer variables true; failing that, the values as they are."""
    values = model.assignment(true)
    if len(model.answers) == model.variable_count:
        return values

    with HelperSolver(model, current_run() or Run()) as helpers:
        return helpers.cheapest(values.answer) or values


class LeastCostSearch(Search[Assignment]):
    """An engine bounds the cost of just the values it picked, which is enough only for an upper bound."""

    def __init__(self, inner: Search[Assignment], model: Model, run: Run) -> None:
        self.engine = inner.engine
        self._inner = inner
        self._model = model
        self._run = run

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Assignment]:
        with (
            closing(self._inner.solutions(costs)) as candidates,
            HelperSolver(self._model, self._run) as helpers,
        ):
            for values in candidates:
                cheapest = helpers.cheapest(values.answer, values) or values
                if costs.allows(cheapest.cost):
                    yield cheapest

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Assignment]]:
        return self._inner.improve(costs) if costs.low is None else super().improve(costs)

    def count(self, costs: Costs = ANY_COST) -> int:
        return self._inner.count(costs) if costs.low is None else super().count(costs)
