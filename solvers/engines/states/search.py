"""A planning problem's plans, on the native engine."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby

from constraints import Planning
from constraints.planning import State
from constraints.plans import Moves
from puzzles.errors import Unsupported
from solvers.core.search import ANY_COST, Bounds, Costs, Search
from solvers.engines.states.corridor import Corridor
from solvers.engines.states.derivation import derive
from solvers.engines.states.distances import FAR
from solvers.engines.states.dive import dive
from solvers.engines.states.meeting import Meeting
from solvers.engines.states.space import plain_space
from solvers.engines.states.system import States, System
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

# Deriving takes about as long as it takes to make so many moves for each gate of the circuit.
_MOVES_A_GATE = 400


class StateSearch(Search[Moves]):
    """The plans that begin with the `given` moves, which lead to the state `start`."""

    engine = "native"

    def __init__(self, problem: Planning, given: Moves, start: State, run: Run) -> None:
        self._problem, self._given, self._run = problem, given, run
        self._names = list(problem.moves)
        self._state = start
        self._system = System(problem, run.budget)
        self._start = self._system.packed(start)
        self._space = plain_space(self._system)
        self._patience: float = _MOVES_A_GATE * len(self._system.circuit.operands)
        self._meeting: Meeting | None = None
        self._corridor: tuple[int, Corridor] | None = None
        # What is known of the cost from `start` on.
        self._lower_bound: float = 0
        self._best: Moves | None = None

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Moves]]:
        yield from (bounds for bounds, _ in groupby(self.slices(costs)))

    def slices(self, costs: Costs) -> Stream[Bounds[Moves]]:
        """As `improve`, but it yields after each slice of work."""
        fewest, most = self._left(costs)
        for _ in self._seeking(most):
            yield Bounds(None, self._given.cost + int(self._lower_bound))
        best = self._best
        if best and self._lower_bound < fewest:
            cost = min(self.histogram(costs), default=None)
            best = None if cost is None else next(self.solutions(Costs(cost, cost)))
        if best and costs.allows(best.cost):
            yield Bounds(best, best.cost)

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Moves]:
        if corridor := self._corridor_for(costs):
            yield from map(self._plan, corridor.plans(self._start, *self._left(costs)))

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        corridor = self._corridor_for(costs)
        counts = corridor.histogram(self._left(costs)[1]) if corridor else {}
        totals = {self._given.cost + cost: count for cost, count in counts.items()}
        return {cost: count for cost, count in totals.items() if costs.allows(cost)}

    def forget(self) -> None:
        """Free the tables of states."""
        self._meeting = self._corridor = None

    def _left(self, costs: Costs) -> tuple[int, int]:
        """The bounds on what follows the given moves."""
        most = FAR - 1 if costs.high is None else min(costs.high - self._given.cost, FAR - 1)
        return (costs.low or 0) - self._given.cost, most

    def _seeking(self, most: int) -> Iterator[None]:
        """Until the cheapest plan is known, or that none costs at most so much."""
        while self._best is None and self._lower_bound <= most:
            yield
            meeting = self._meeting = self._meeting or Meeting(self._space, self._start, self._run.budget)
            if meeting.lower_bound < meeting.least:
                meeting.advance()
            self._lower_bound = max(self._lower_bound, meeting.lower_bound)
            self._report(meeting.size)
            if meeting.least == self._lower_bound < math.inf:
                self._best = self._following(meeting.trail())
            elif self._space.forward.moves_made > self._patience and self._lower_bound <= most:
                yield from self._deriving(most)

    def _deriving(self, most: int) -> Iterator[None]:
        derived = derive(self._system, self._state, self._run.budget)
        self._patience = math.inf
        self._lower_bound = max(self._lower_bound, derived.lower_bound)
        if derived.space:
            self._space = derived.space
            self._meeting = None
        if derived.cheapest is not None:
            self._best = self._plan(derived.cheapest)
        if not derived.is_steady or self._lower_bound > most:
            return
        diving = dive(self._space, self._start, self._run.budget)
        try:
            while True:
                self._report(next(diving))
                yield
        except StopIteration as end:
            if end.value is None:
                self._lower_bound = math.inf
                return
            plan = self._following(end.value)
            if plan.cost == self._given.cost + self._lower_bound:
                self._best = plan

    def _corridor_for(self, costs: Costs) -> Corridor | None:
        if costs.high is None:
            raise Unsupported("plans have no end; add --max-cost N for those that cost at most N")
        most, budget = self._left(costs)[1], self._run.budget
        for _ in self._seeking(most):
            pass
        if self._lower_bound > most:
            return None
        if self._corridor is None or self._corridor[0] < most:
            meeting = self._meeting or Meeting(self._space, self._start, budget)
            self.forget()
            while meeting.lower_bound < meeting.least:
                meeting.advance()
                self._report(meeting.size)
            self._corridor = most, Corridor(meeting, most, budget)
        return self._corridor[1]

    def _following(self, trail: States) -> Moves:
        """The cheapest moves along a trail of canonical states, made from the real start."""
        state = self._start
        moves = []
        for target in trail[1:]:
            self._run.budget.check()
            state, move = self._move_to(target.tolist(), state)
            moves.append(move)
        return self._plan(moves)

    def _move_to(self, target: list[int], state: States) -> tuple[States, int]:
        forward = self._space.forward
        for cost in forward.costs:
            for made in forward.successors(state, cost):
                reached = forward.canonical(made.states).tolist()
                if target in reached:
                    index = reached.index(target)
                    return made.states[index : index + 1], int(made.origins[index, 1])
        raise AssertionError("no move leads to the next state of the trail")

    def _plan(self, moves: Iterable[int]) -> Moves:
        return Moves((*self._given.moves, *(self._names[move] for move in moves)), self._problem)

    def _report(self, states: int) -> None:
        self._run.stats["states"] = states
        self._run.budget.report("States", states)
