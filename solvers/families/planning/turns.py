"""`auto`: the search of states, with turns for `sat` when that takes long and the plan may still be short."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import groupby

from constraints import Planning
from constraints.planning import State
from constraints.plans import Moves
from puzzles.errors import Unsupported
from solvers.core.search import ANY_COST, Bounds, Costs, Search
from solvers.engines.states.search import StateSearch
from solvers.engines.states.table import OutOfRoom
from solvers.families.planning.horizons import GrowingSolver, Horizons
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

_NATIVE_SECONDS, _SAT_SECONDS = 1.5, 0.5
# A solver seldom settles a longer horizon, unless there are so few states that it is not needed.
_MOST_MOVES_FOR_SAT = 40


class Turns(Search[Moves]):
    """Whichever engine finds the cheapest plan also counts and lists."""

    engine = "native"

    def __init__(self, problem: Planning, given: Moves, start: State, run: Run) -> None:
        self._problem, self._given, self._run = problem, given, run
        self._native = StateSearch(problem, given, start, run)
        self._sat = Horizons(problem, given, start, run, "sat")
        self._winner: Search[Moves] | None = None

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Moves]]:
        with closing(self._slices(costs)) as slices:
            yield from (bounds for bounds, _ in groupby(slices))

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Moves]:
        if winner := self._winner_for(costs):
            yield from winner.solutions(costs)

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        winner = self._winner_for(costs)
        return winner.histogram(costs) if winner else {}

    def _winner_for(self, costs: Costs) -> Search[Moves] | None:
        if self._winner is None:
            for _ in self._slices(Costs(high=costs.high)):
                pass
        return self._winner

    def _slices(self, costs: Costs) -> Stream[Bounds[Moves]]:
        with ExitStack() as stack:
            sat = _SatTurns(self._problem, self._given, costs, self._run, stack)
            lack_of_room = None
            try:
                turn_ends = self._clock() + _NATIVE_SECONDS
                for bounds in self._native.slices(costs):
                    if bounds.best:
                        self._winner = self._native
                        yield bounds
                        return
                    sat.catch_up(bounds.lower_bound or 0)
                    yield Bounds(sat.plan, sat.lower_bound)
                    if self._clock() > turn_ends and sat.has_a_chance:
                        yield from sat.turn(_SAT_SECONDS)
                        turn_ends = self._clock() + _NATIVE_SECONDS
                    if sat.is_done:
                        break
            except OutOfRoom as stop:
                lack_of_room = str(stop)  # The exception itself would keep the tables alive.
            if lack_of_room:
                self._native.forget()
                if sat.has_a_chance:
                    yield from sat.turn(_NATIVE_SECONDS)
                if not (sat.is_done or sat.is_ahead):
                    raise Stopped(lack_of_room)
                yield from sat.turn(None)
                if not sat.is_done:
                    raise Stopped(lack_of_room)
        if sat.plan and sat.is_done:
            self._winner = self._sat
            self._native.forget()
            self._run.heading["engine"] = "sat"
            yield from self._sat.cheapened(sat.plan, sat.lower_bound)

    def _clock(self) -> float:
        return time.monotonic() - float(self._run.stats.get("compile_seconds", 0))


class _SatTurns:
    """Each engine starts from the other's bound: `sat` tries no horizon that the states have ruled out."""

    def __init__(self, problem: Planning, given: Moves, costs: Costs, run: Run, stack: ExitStack) -> None:
        self._problem = problem
        self._given = given
        self._costs = costs
        self._stack = stack
        self._budget = run.budget
        self._run = run.aside()
        self._run.stats = run.stats
        move_costs = [move.cost for move in problem.moves.values()] or [1]
        self._cheapest = min(move_costs)
        self._dearest = max(move_costs)
        self._solver: GrowingSolver | None = None
        self._is_possible = costs == ANY_COST or not problem.has_costs
        self._length = len(given.moves)
        self._known = costs.low or 0
        self.plan: Moves | None = None

    @property
    def lower_bound(self) -> int:
        return max(self._known, self._length * self._cheapest)

    @property
    def has_a_chance(self) -> bool:
        return self._is_possible and self.plan is None and self._is_near(self._length)

    @property
    def is_ahead(self) -> bool:
        return self.lower_bound > self._known

    @property
    def is_done(self) -> bool:
        """Whether the states are no longer needed. A cheaper plan than the shortest may be far longer."""
        if self.plan is None:
            return not self._costs.allows(self.lower_bound)
        longest_cheaper = (self.plan.cost - 1) // self._cheapest
        return longest_cheaper < len(self.plan.moves) or self._is_near(longest_cheaper)

    def _is_near(self, length: int) -> bool:
        return length - len(self._given.moves) <= _MOST_MOVES_FOR_SAT

    def catch_up(self, lower_bound: int) -> None:
        self._known = max(self._known, lower_bound)
        self._length = max(self._length, -(-self._known // self._dearest))

    def turn(self, seconds: float | None) -> Iterator[Bounds[Moves]]:
        self._run.budget = self._budget.child(seconds)
        try:
            self._solver = self._solver or GrowingSolver(self._problem, self._given, self._run, self._stack)
            while self.plan is None and not self.is_done:
                self.plan = self._solver.plan_of(self._length)
                if self.plan is None:
                    self._length += 1
                yield Bounds(self.plan, self.lower_bound)
        except Stopped:
            self._budget.check()
            if seconds is None:
                raise
        except Unsupported:
            self._is_possible = False
            if seconds is None:
                raise
