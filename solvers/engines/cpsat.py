"""Any model on OR-Tools' CP-SAT, which runs on a thread so that it can stream and be stopped."""

import copy
import math
import tempfile
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from itertools import compress
from pathlib import Path
from typing import Any, assert_never

from ortools.sat.python import cp_model

from constraints import Assignment, Model
from constraints.parts import LARGEST_EXACT, Cardinality, Circuit, Clause, Linear, sum_range
from puzzles.errors import PuzzleError, Unsupported
from solvers.core.search import ANY_COST, Bounds, Costs, Search
from solvers.runtime import threads
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream


def require_exact_sums(model: Model) -> None:
    if model.heaviest_sum > LARGEST_EXACT:
        raise Unsupported("CP-SAT would round weights this large; use --engine sat, or export to wcnf")


class Translation:
    """Variable v of the model is variable v - 1 of `cp`. Arcs' variables follow."""

    def __init__(self, model: Model, costs: Costs, minimise: bool = False) -> None:
        self.cp = cp_model.CpModel()
        self._variables = [self.cp.new_bool_var("") for _ in range(model.variable_count)]
        for variable, name in model.names.items():
            self._variables[variable - 1].name = name
        for constraint in model.constraints:
            match constraint:
                case Clause(literals):
                    self.add_clause(literals)
                case Cardinality(literals, low, high):
                    self._add_count(literals, low, high)
                case Linear(terms, low, high):
                    self._add_sum(terms, low, high)
                case Circuit():
                    self._add_circuit(constraint)
                case _:
                    assert_never(constraint)
        if model.objective is not None:
            least, most = sum_range(model.objective)
            low, high = least if costs.low is None else costs.low, most if costs.high is None else costs.high
            if low > least or high < most:
                self._add_sum(model.objective, max(low, least), min(high, most))
            if minimise:
                self.cp.minimize(self._sum(model.objective))

    def add_clause(self, literals: Iterable[int]) -> None:
        self.cp.add_bool_or([self._literal(literal) for literal in literals])

    def _literal(self, literal: int) -> Any:
        variable = self._variables[abs(literal) - 1]
        return variable if literal > 0 else ~variable

    def _sum(self, terms: tuple[tuple[int, int], ...]) -> Any:
        literals = [self._literal(literal) for _, literal in terms]
        return cp_model.LinearExpr.weighted_sum(literals, [weight for weight, _ in terms])

    def _add_sum(self, terms: tuple[tuple[int, int], ...], low: int, high: int) -> None:
        if low > high:
            self.add_clause([])
        elif terms:
            self.cp.add_linear_constraint(self._sum(terms), low, high)

    def _add_count(self, literals: tuple[int, ...], low: int, high: int) -> None:
        if high == 1 >= low and len(set(map(abs, literals))) == len(literals):
            add = self.cp.add_exactly_one if low else self.cp.add_at_most_one
            add([self._literal(literal) for literal in literals])
        else:
            self._add_sum(tuple((1, literal) for literal in literals), low, high)

    def _add_circuit(self, circuit: Circuit) -> None:
        # CP-SAT allows a circuit to skip every node. A loop on a node means that it is skipped.
        self.add_clause(set(circuit.present))
        arcs = [(node, node, self._literal(-here)) for node, here in enumerate(circuit.present)]
        for index, (node, other, literal) in enumerate(circuit.edges):
            if index < circuit.one_way:
                arcs.append((node, other, self._literal(literal)))
            else:
                forth, back = self.cp.new_bool_var(""), self.cp.new_bool_var("")
                self.cp.add_exactly_one([forth, back, self._literal(-literal)])
                arcs += [(node, other, forth), (other, node, back)]
        if arcs:
            self.cp.add_circuit(arcs)


# Free helper variables repeat a solution, perhaps without end. Past this many repeats, start afresh.
_SPARE_REPEATS = 64
_SOLUTIONS_AHEAD = 64
_STOP_AGAIN_SECONDS = 0.01
# A gap would let CP-SAT call a solution optimal that is not.
_NO_GAP = {"relative_gap_limit": 0.0, "absolute_gap_limit": 0.0}
# With more than one worker, enumeration loses and repeats solutions, yet reports success.
_ENUMERATING = {
    "enumerate_all_solutions": True,
    "keep_all_feasible_solutions_in_presolve": True,
    "num_workers": 1,
    "num_search_workers": 0,
    "symmetry_level": 0,
}


class CpSatSearch(Search[Assignment]):
    engine = "cpsat"

    def __init__(self, model: Model, run: Run) -> None:
        if run.options.solver:
            raise Unsupported("--solver names a solver of the sat engine; it does not apply to cpsat")
        require_exact_sums(model)
        self.model = model
        self.run = run
        self._solver({}, costed=False)  # A bad --param is refused before any work.

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Assignment]:
        seen: set[frozenset[int]] = set()
        while True:
            translation = self._translate(costs)
            for answer in seen:
                translation.add_clause(-each if each in answer else each for each in self.model.answers)
            repeats = 0
            with closing(self._search(translation, _ENUMERATING, costs != ANY_COST)) as reports:
                for values in filter(None, (report.best for report in reports)):
                    if values.answer not in seen:
                        seen.add(values.answer)
                        yield values
                    elif (repeats := repeats + 1) > _SPARE_REPEATS + 2 * len(seen):
                        break
                else:
                    return

    def first(self, costs: Costs = ANY_COST) -> Assignment | None:
        with closing(self._search(self._translate(costs), {}, costs != ANY_COST)) as reports:
            return next(filter(None, (report.best for report in reports)), None)

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Assignment]]:
        if self.model.objective is None:
            yield from super().improve(costs)
            return
        best = None
        with closing(self._search(self._translate(costs, minimise=True), _NO_GAP, True)) as reports:
            for report in reports:
                best = report.best or best
                yield Bounds(best, report.lower_bound)

    def _translate(self, costs: Costs, minimise: bool = False) -> Translation:
        with self.run.timing("encode_seconds"):
            return Translation(self.model, costs, minimise)

    def _solver(self, required: Mapping[str, Any], costed: bool) -> cp_model.CpSolver:
        options = self.run.options
        # Only the strongest relaxation bounds a circuit's cost. With no cost, any relaxation is just a drag.
        has_circuit = any(isinstance(each, Circuit) for each in self.model.constraints)
        settings = {
            "linearization_level": costed + (costed and has_circuit),
            "num_workers": options.workers or 1,
            "random_seed": options.seed % 2**31,
        }
        solver = cp_model.CpSolver()
        for key, value in {**settings, **options.params, **required, "catch_sigint_signal": False}.items():
            _set_parameter(solver, key, value)
        solver.parameters.log_to_stdout = False
        solver.log_callback = self.run.budget.announce
        return solver

    def _search(
        self, translation: Translation, required: Mapping[str, Any], costed: bool
    ) -> Generator[Bounds[Assignment], None, None]:
        """Each solution and bound that CP-SAT reports. It ends only if CP-SAT has decided the question."""
        solver = self._solver(required, costed)
        budget = self.run.budget.child()
        channel: threads.Channel[Bounds[Assignment]] = threads.Channel(_SOLUTIONS_AHEAD)

        def report(solution: list[int] | None, bound: float) -> None:
            variables = range(1, self.model.variable_count + 1)
            values = None if solution is None else self.model.assignment(compress(variables, solution))
            try:
                channel.send(
                    Bounds(values, math.ceil(bound - 1e-6) if math.isfinite(bound) else None), budget
                )
            except Stopped as stop:
                lost.append(stop)
                solver.stop_search()

        def solve() -> None:
            try:
                status = solver.solve(translation.cp, _Listener(report))
                self.run.add("conflicts", solver.num_conflicts)
                channel.end(lost[0] if lost else _failure(solver, status))
            except BaseException as failure:
                channel.end(failure)

        lost: list[Stopped] = []
        solver.best_bound_callback = lambda bound: report(None, bound)
        thread = threads.start(solve)
        try:
            yield from channel.receive(self.run.budget)
        finally:
            budget.cancel()
            while thread.is_alive():  # A stop that comes before the search has started is lost.
                solver.stop_search()
                thread.join(_STOP_AGAIN_SECONDS)


open_search = CpSatSearch


def as_proto(model: Model, costs: Costs, binary: bool) -> bytes:
    """A `CpModelProto`. Only the answer variables have names: their own, or `xv` for variable v."""
    require_exact_sums(model)
    named = copy.copy(model)
    named.names = {variable: model.names.get(variable, f"x{variable}") for variable in model.answers}
    translated = Translation(named, costs, minimise=True).cp
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.pb" if binary else "model.txt")
        if not translated.export_to_file(str(path)):
            raise PuzzleError("cannot write: the temporary folder is full", file=folder)
        return path.read_bytes()


class _Listener(cp_model.CpSolverSolutionCallback):
    def __init__(self, report: Callable[[list[int] | None, float], None]) -> None:
        super().__init__()
        self._report = report

    def on_solution_callback(self) -> None:
        self._report(list(self.response_proto.solution), self.best_objective_bound)


def _failure(solver: cp_model.CpSolver, status: Any) -> Exception | None:
    if status == cp_model.MODEL_INVALID:
        return PuzzleError(f"CP-SAT refuses the model or a --param: {solver.solution_info()}")
    return (
        None
        if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
        else Stopped("CP-SAT reached a limit of its own")
    )


def _set_parameter(solver: cp_model.CpSolver, key: str, value: Any) -> None:
    if not hasattr(solver.parameters, key):
        raise PuzzleError(f"CP-SAT has no parameter {key!r}")
    setting = str(value).lower() if isinstance(value, bool) else value
    if not solver.parameters.merge_text_format(f"{key}: {setting}"):
        raise PuzzleError(f"{value!r} is not a value of CP-SAT's parameter {key}")
