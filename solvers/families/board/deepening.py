"""Iterative deepening, for every engine: plans are sought one length at a time, from a lower bound up."""

import itertools
from abc import abstractmethod
from collections.abc import Iterator

from puzzles.board import Board, Plan
from puzzles.board.obstacles import is_line, solvable
from puzzles.errors import Unsupported
from solvers.core.search import ANY_COST, Bounds, Costs, Question, Search
from solvers.families.board.construction import construct
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

_POSITIONS_OF_A_2X2 = 12


class Deepening(Search[Plan]):
    """A subclass is asked only for lengths of the right parity, and longer than the given moves."""

    def __init__(self, board: Board, question: Question, run: Run) -> None:
        self.board = board
        self.run = run
        self.given: Plan = question.given or Plan(())
        self._rest = board.after(self.given.moves)
        self._shortest: Plan | None = None

    @abstractmethod
    def plans(self, length: int) -> Iterator[Plan]: ...

    @abstractmethod
    def one_plan(self, length: int) -> Plan | None: ...

    @abstractmethod
    def count_plans(self, length: int) -> int: ...

    def lower_bound(self) -> int:
        return self.given.cost + self._rest.manhattan

    def shorter_plan(self, than: int) -> Plan | None:
        """Try for a plan with fewer than `than` moves, to report if the search is stopped."""
        return None

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Plan]:
        for length in self._lengths(costs):
            if length == self.given.cost:
                yield self.given
            else:
                yield from self.plans(length)

    def first(self, costs: Costs = ANY_COST) -> Plan | None:
        if self._shortest and costs.allows(self._shortest.cost):
            return self._shortest
        return next((bounds.best for bounds in self.improve(costs) if bounds.best), None)

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Plan]]:
        if not solvable(self.board):
            return
        least = max(self.given.cost + self._rest.manhattan, costs.low or 0)
        yield Bounds(None, least)
        built = construct(self.board, self.given, self.run.budget)
        if built and not costs.allows(built.cost):
            built = None
        best = built
        yield Bounds(best, least)
        if built and built.cost == least:
            return
        for length in self._lengths(costs):
            yield Bounds(best, length)
            plan = built if built and built.cost == length else self.one_plan(length)
            if plan:
                self._shortest = plan
                yield Bounds(plan, length)
                return
            yield Bounds(best, length + 2)
            ceiling = best.cost if best else (costs.high or 0) + 1
            if ceiling > length + 2:
                plan = self.shorter_plan(ceiling)
                if plan and costs.allows(plan.cost):
                    best = plan

    def count(self, costs: Costs = ANY_COST) -> int:
        return sum(self.histogram(costs).values())

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        if costs.high is None and self._longest() is None:
            raise Unsupported("there is no end to a board's longer plans; give --cost or --max-cost")
        counts = {}
        for length in self._lengths(costs):
            count = 1 if length == self.given.cost else self.count_plans(length)
            if count:
                counts[length] = count
        return counts

    def _lengths(self, costs: Costs) -> Iterator[int]:
        """The lengths to try, in order. Every plan has the same parity as the board's Manhattan distance."""
        if not solvable(self.board):
            return
        most = min((bound for bound in (costs.high, self._longest()) if bound is not None), default=None)
        least = max(self.lower_bound(), costs.low or 0)
        for length in itertools.count(least + (least - self.board.manhattan) % 2, 2):
            if most is not None and length > most:
                return
            self.run.budget.check()
            yield length

    def _longest(self) -> int | None:
        """A bound on the length of plans, if the goal is reached or the blank never has a choice.

        Else None.
        """
        if self._rest.manhattan == 0:
            return self.given.cost
        if is_line(self.board):
            return self.board.manhattan
        return _POSITIONS_OF_A_2X2 if len(self.board.cells) == 4 else None
