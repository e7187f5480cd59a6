"""Any model on PySAT, with cuts added lazily."""

from collections.abc import Callable, Mapping, Sequence
from typing import Self

from constraints import Assignment
from constraints.cnf import Lowering
from constraints.flat import FlatModel
from solvers.core.search import ANY_COST, Bounds, Costs, Search
from solvers.engines.clause_solver import ClauseSolver, solver_settings
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream


class IncrementalSolver:
    """One solver for many questions about a model, which may grow between them. Use it in a `with` block.

    Cuts stay in the lowering's formula, for later solvers too.
    """

    def __init__(self, lowering: Lowering, run: Run) -> None:
        self.lowering = lowering
        self.model = lowering.model
        self.clauses = ClauseSolver(lowering.formula, run)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clauses.__exit__()

    def restrict(self, costs: Costs) -> None:
        for literal in self.lowering.cost_within(*costs):
            self.clauses.add([literal])

    def solve(self, assumptions: Sequence[int] = ()) -> Assignment | None:
        """A solution of the model, adding cuts on the way."""
        while self.clauses.solve(assumptions):
            holding = self.clauses.holding(self.model.variable_count)
            if not (cuts := self.lowering.cuts(holding)):
                return self.model.assignment([literal for literal in holding if literal > 0])
            self.lowering.formula.clauses += map(self.lowering.cut_clause, cuts)
        return None

    def after(self, grow: Callable[[], Sequence[int]]) -> Assignment | None:
        """Solve under the assumptions that `grow` gives, once it has added to the model."""
        self.model.variable_count = self.lowering.formula.variable_count
        assumptions = grow()
        self.lowering.catch_up()
        return self.solve(assumptions)


class SatSearch(Search[Assignment]):
    engine = "sat"

    def __init__(self, model: FlatModel, run: Run) -> None:
        solver_settings(run.options)  # A bad --solver or --param is refused before any work.
        self.model = model
        self.run = run
        with run.timing("encode_seconds"):
            self.lowering = Lowering(model, simplify=True)
        run.stats["clauses"] = len(self.lowering.formula.clauses)

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Assignment]:
        with IncrementalSolver(self.lowering, self.run) as solver:
            solver.restrict(costs)
            while values := solver.solve():
                yield values
                solver.clauses.add(self.lowering.blocking_clause(values.answer))

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Assignment]]:
        with IncrementalSolver(self.lowering, self.run) as solver:
            solver.restrict(costs)
            while best := solver.solve():
                yield Bounds(best, self.model.least_cost if costs.low is None else costs.low)
                if best.cost is None:
                    return
                solver.restrict(Costs(None, best.cost - 1))


def incremental(model: FlatModel, run: Run, switches: Mapping[int, int] | None = None) -> IncrementalSolver:
    with run.timing("encode_seconds"):
        return IncrementalSolver(Lowering(model, switches, simplify=True), run)


open_search = SatSearch
