"""Any model on PySAT, with loops cut lazily."""

from collections.abc import Sequence

from constraints import Assignment, Model
from constraints.cnf import Lowering
from solvers.core.search import ANY_COST, Bounds, Costs, Search
from solvers.engines.clause_solver import ClauseSolver, solver_settings
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream


class SatSearch(Search[Assignment]):
    """Loop cuts stay in the formula, for later questions."""

    engine = "sat"

    def __init__(self, model: Model, run: Run) -> None:
        solver_settings(run.options)  # A bad --solver or --param is refused before any work.
        self.model = model
        self.run = run
        with run.timing("encode_seconds"):
            self.lowering = Lowering(model)
        run.stats["clauses"] = len(self.lowering.formula.clauses)

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Assignment]:
        with ClauseSolver(self.lowering.formula, self.run) as solver:
            for literal in self.lowering.cost_within(*costs):
                solver.add([literal])
            while values := self.next_assignment(solver):
                yield values
                solver.add(self.lowering.blocking_clause(values.answer))

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Assignment]]:
        with ClauseSolver(self.lowering.formula, self.run) as solver:
            while True:
                for literal in self.lowering.cost_within(*costs):
                    solver.add([literal])
                if not (best := self.next_assignment(solver)):
                    return
                yield Bounds(best, self.model.least_cost if costs.low is None else costs.low)
                if best.cost is None:
                    return
                costs = Costs(costs.low, best.cost - 1)

    def next_assignment(self, solver: ClauseSolver, assumptions: Sequence[int] = ()) -> Assignment | None:
        """A solution of the model that the solver's clauses allow, cutting loops on the way."""
        while solver.solve(assumptions):
            values = self.model.assignment(solver.true_variables(self.model.variable_count))
            if not (cuts := self.lowering.cuts(values)):
                return values
            for cut in cuts:
                self.lowering.formula.add(self.lowering.cut_clause(cut))
        return None


open_search = SatSearch
