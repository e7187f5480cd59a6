"""Plans on `sat` and `cpsat`: a model of so many moves, for one horizon after another."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import count

from constraints import Planning
from constraints.planning import State
from constraints.plans import Moves
from constraints.replay import Replay
from encoders.encoding import Encoding
from encoders.planning import Unrolling, encode
from puzzles.errors import PuzzleError, Unsupported
from solvers import engines
from solvers.core.engines import model_search
from solvers.core.search import ANY_COST, Bounds, Costs, Search
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

_SHORT_PLAN, _STATES_A_STEP = 10, 25


@contextmanager
def _refusing_large_models() -> Iterator[None]:
    """The native engine has none of a model's limits, so a declaration is not held to them."""
    try:
        yield
    except PuzzleError:
        raise
    except ValueError as too_large:
        raise Unsupported(f"{too_large}; try --engine native") from None


class GrowingSolver:
    """One SAT solver for every horizon. After a stop it can be asked again, and goes on where it was."""

    def __init__(self, problem: Planning, given: Moves, run: Run, stack: ExitStack) -> None:
        with _refusing_large_models():
            self._unrolling = Unrolling(problem, given)
        self._solver = stack.enter_context(engines.sat.incremental(self._unrolling.model.flat, run))
        self._run = run

    def plan_of(self, length: int) -> Moves | None:
        with _refusing_large_models():
            values = self._solver.after(partial(self._grown, length))
        return None if values is None else self._unrolling.decode(values)

    def _grown(self, length: int) -> list[int]:
        unrolling = self._unrolling
        while len(unrolling.chosen) < length:
            self._run.budget.check()
            unrolling.of_length(len(unrolling.chosen) + 1)
        return unrolling.of_length(length)


class Horizons(Search[Moves]):
    """The plans that begin with the `given` moves, which lead to the state `start`."""

    def __init__(self, problem: Planning, given: Moves, start: State, run: Run, engine: str) -> None:
        self._problem = problem
        self._given = given
        self._start = start
        self._run = run
        self._cheapest = min((move.cost for move in problem.moves.values()), default=1)
        self.engine = engine

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Moves]:
        return self._bounded(costs).solutions(costs)

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Moves]]:
        if self._problem.has_costs and costs.high is not None:
            yield from self._bounded(costs).improve(costs)
            return
        with ExitStack() as stack:
            if self.engine == "sat":
                plan_of = GrowingSolver(self._problem, self._given, self._run, stack).plan_of
            else:
                plan_of = self._plan_of
            for length in self._lengths(costs):
                yield Bounds(None, length * self._cheapest)
                if plan := plan_of(length):
                    yield from self.cheapened(plan, length * self._cheapest)
                    return

    def cheapened(self, plan: Moves, lower_bound: int) -> Stream[Bounds[Moves]]:
        """The plan and then ever cheaper ones, since the shortest need not be the cheapest."""
        yield Bounds(plan, lower_bound)
        if lower_bound < plan.cost:
            costs = Costs(lower_bound, plan.cost - 1)
            with closing(self._bounded(costs).improve(costs)) as steps:
                yield from (Bounds(step.best, lower_bound) for step in steps if step.best)

    def _plan_of(self, length: int) -> Moves | None:
        with _refusing_large_models():
            unrolling = Unrolling(self._problem, self._given)
            model = unrolling.model
            model.require(model.literal(number) for number in unrolling.of_length(length))
        return model_search(Encoding(model, unrolling.decode, lambda _: ()), self.engine, self._run).first()

    def _bounded(self, costs: Costs) -> Search[Moves]:
        if costs.high is None:
            raise Unsupported("a model of plans needs a horizon; add --max-cost N")
        with _refusing_large_models():
            encoding = encode(self._problem, costs.high, self._given)
        return model_search(encoding, self.engine, self._run)

    def _lengths(self, costs: Costs) -> Iterator[int]:
        """No horizon shows that there is no plan, so the states are explored meanwhile, a few a step."""
        replay = Replay(self._problem)
        states = [self._start]
        seen = {self._start}
        explored = 0
        is_reachable = False
        for length in count(max(costs.low or 0, len(self._given.moves))):
            if costs.high is not None and length > costs.high:
                return
            self._run.budget.report(f"Trying plans of {length} moves", 0)
            yield length
            while not is_reachable and explored < _STATES_A_STEP * (length - _SHORT_PLAN):
                if explored == len(states):
                    return
                state, explored = states[explored], explored + 1
                is_reachable = replay.is_goal(state)
                for name in self._problem.moves:
                    after = replay.after(state, name)
                    if after is not None and after not in seen:
                        seen.add(after)
                        states.append(after)
