"""Any model on OR-Tools' CP-SAT, which runs on a thread so that it can stream and be stopped."""

import math
import tempfile
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from pathlib import Path

from ortools.sat.python import cp_model

from constraints import Assignment
from constraints.complete import boolean_form
from constraints.flat import FlatModel
from constraints.kinds import Circuit
from puzzles.errors import PuzzleError, Unsupported
from solvers.core.search import ANY_COST, Bounds, Costs, Search
from solvers.engines.cpsat_model import Translation, require_exact_sums
from solvers.runtime import threads
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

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

    def __init__(self, model: FlatModel, run: Run) -> None:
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
                false = (each for each in self.model.answers if each not in answer)
                translation.add_clause([*(-each for each in sorted(answer)), *false])
            repeats = 0
            with closing(self._assignments(translation, _ENUMERATING, costs)) as assignments:
                for values in assignments:
                    if values.answer not in seen:
                        seen.add(values.answer)
                        yield values
                        continue
                    repeats += 1
                    if repeats > _SPARE_REPEATS + 2 * len(seen):
                        break
                else:
                    return

    def first(self, costs: Costs = ANY_COST) -> Assignment | None:
        with closing(self._assignments(self._translate(costs), {}, costs)) as assignments:
            return next(assignments, None)

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Assignment]]:
        if self.model.cost is None:
            yield from super().improve(costs)
            return
        best = None
        with closing(self._search(self._translate(costs, minimise=True), _NO_GAP, costed=True)) as reports:
            for report in reports:
                best = report.best or best
                yield Bounds(best, report.lower_bound)

    def _assignments(
        self, translation: Translation, required: Mapping[str, object], costs: Costs
    ) -> Stream[Assignment]:
        with closing(self._search(translation, required, costed=costs != ANY_COST)) as reports:
            for report in reports:
                if report.best is not None:
                    yield report.best

    def _translate(self, costs: Costs, minimise: bool = False) -> Translation:
        with self.run.timing("encode_seconds"):
            return Translation(self.model, costs, minimise)

    def _solver(self, required: Mapping[str, object], costed: bool) -> cp_model.CpSolver:
        options = self.run.options
        has_circuit = any(isinstance(each, Circuit) for each in self.model.constraints)
        settings = {
            "linearization_level": _linearization(costed, has_circuit),
            "num_workers": options.workers or 1,
            "random_seed": options.seed % 2**31,
        }
        if self.model.spans:
            # On puzzles over integers these take longer than they save.
            settings |= {"cp_model_probing_level": 0, "symmetry_level": 0}
        solver = cp_model.CpSolver()
        for key, value in {**settings, **options.params, **required, "catch_sigint_signal": False}.items():
            _set_parameter(solver, key, value)
        solver.parameters.log_to_stdout = False
        solver.log_callback = self.run.budget.announce
        return solver

    def _search(
        self, translation: Translation, required: Mapping[str, object], costed: bool
    ) -> Generator[Bounds[Assignment], None, None]:
        """Each solution and bound that CP-SAT reports. It ends only if CP-SAT has decided the question."""
        solver = self._solver(required, costed)
        budget = self.run.budget.child()
        channel: threads.Channel[Bounds[Assignment]] = threads.Channel(_SOLUTIONS_AHEAD)
        # A limit that is met inside a callback cannot be raised through CP-SAT, so it is kept here.
        stops: list[Stopped] = []

        def report(solution: list[int] | None, bound: float) -> None:
            values = None if solution is None else self.model.assignment(translation.true_variables(solution))
            lower_bound = math.ceil(bound - 1e-6) if math.isfinite(bound) else None
            try:
                channel.send(Bounds(values, lower_bound), budget)
            except Stopped as stop:
                stops.append(stop)
                solver.stop_search()

        def solve() -> None:
            try:
                status = solver.solve(translation.cp, _Listener(report))
                self.run.add("conflicts", solver.num_conflicts)
                channel.end(stops[0] if stops else _failure(solver, status))
            except BaseException as failure:
                channel.end(failure)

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


def as_proto(model: FlatModel, costs: Costs, binary: bool) -> bytes:
    """A `CpModelProto`. Only the answer variables have names: their own, or `xv` for variable v."""
    require_exact_sums(model)
    # An answer is read back by the variables' places, so integers go as a variable for each value.
    named = boolean_form(model)
    named.names = {variable: named.names.get(variable, f"x{variable}") for variable in named.answers}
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


def _linearization(costed: bool, has_circuit: bool) -> int:
    """Only the strongest relaxation bounds a circuit's cost. With no cost, any relaxation is just a drag."""
    if not costed:
        return 0
    return 2 if has_circuit else 1


def _failure(solver: cp_model.CpSolver, status: cp_model.CpSolverStatus) -> Exception | None:
    if status == cp_model.MODEL_INVALID:
        return PuzzleError(f"CP-SAT refuses the model or a --param: {solver.solution_info()}")
    if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        return None
    return Stopped("CP-SAT reached a limit of its own")


def _set_parameter(solver: cp_model.CpSolver, key: str, value: object) -> None:
    if not hasattr(solver.parameters, key):
        raise PuzzleError(f"CP-SAT has no parameter {key!r}")
    setting = str(value).lower() if isinstance(value, bool) else value
    if not solver.parameters.merge_text_format(f"{key}: {setting}"):
        raise PuzzleError(f"{value!r} is not a value of CP-SAT's parameter {key}")
