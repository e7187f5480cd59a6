"""Boards on the native engine: IDA*. Kernels are imported late, as a constructed plan needs none."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from functools import cached_property, partial
from typing import TYPE_CHECKING

from puzzles.board import Plan
from solvers.boards.deepening import Deepening
from solvers.runtime.threads import close

if TYPE_CHECKING:
    from solvers.boards.position import Position

# A length is shared among the workers, and a beam is tried, once the last took this many nodes.
_MANY_NODES = 300_000
# A beam's plan depends on the tables at hand. It stands in for the first in order only to save much time.
_TOO_MANY_NODES = 30_000_000
# A beam takes about this share of the time that the last length took.
_BEAM_SHARE = 0.1


class Native(Deepening):
    engine = "native"
    _last_length = 0
    _last_nodes = 0
    _beam_plan: Plan | None = None

    @cached_property
    def _position(self) -> Position:
        from solvers.boards.position import Position

        return Position(self.board, self.given.moves)

    def lower_bound(self) -> int:
        from solvers.boards.ladder import ladder

        return self.given.cost + ladder(self._position.frame).heuristic.lower_bound(self._position)

    def plans(self, length: int) -> Generator[Plan, None, None]:
        from solvers.boards.tasks import list_plans

        work = partial(list_plans, self.board, length)
        starts = self._starts(length)
        outcomes = self.run.stream(work, starts) if len(starts) != 1 else work(starts[0], self.run.budget)
        self._last_length, self._last_nodes, done = length, 0, 0
        try:
            for nodes, plans, ends_task in outcomes:
                self.run.add("nodes", nodes)
                self._last_nodes += nodes
                done += ends_task
                if len(starts) > 1:
                    self.run.budget.report(f"Trying plans of {length} moves", done, len(starts))
                yield from plans
        finally:
            close(outcomes)

    def one_plan(self, length: int) -> Plan | None:
        if self._beam_plan and self._beam_plan.cost == length and self._last_nodes > _TOO_MANY_NODES:
            return self._beam_plan
        with closing(self.plans(length)) as plans:
            return next(plans, None)

    def count_plans(self, length: int) -> int:
        from solvers.boards.tasks import count_plans

        work = partial(count_plans, self.board, length)
        outcomes = self.run.gather(f"Counting plans of {length} moves", work, partial(self._starts, length))
        self._last_length, self._last_nodes = length, sum(nodes for _, nodes in outcomes)
        self.run.add("nodes", self._last_nodes)
        return sum(plans for plans, _ in outcomes)

    def shorter_plan(self, than: int) -> Plan | None:
        from solvers.boards.beam import beam_search
        from solvers.boards.ladder import ladder
        from solvers.boards.patterns.database import Database

        heuristic = ladder(self._position.frame).heuristic
        if self._last_nodes > _MANY_NODES and isinstance(heuristic, Database):
            most, effort = than - 1 - self.given.cost, int(self._last_nodes * _BEAM_SHARE)
            found = beam_search(heuristic, self._position, most, effort, self.run.budget)
            self._beam_plan = found or self._beam_plan
        return self._beam_plan

    def _starts(self, length: int) -> list[list[int]]:
        """One task if the search is known to be small, and otherwise many."""
        from solvers.boards.tasks import split

        follows_on = length <= self._last_length + 2 or length <= self.lower_bound()
        if follows_on and self._last_nodes <= _MANY_NODES and not self.run.options.checkpoint:
            return [list(self.given.moves)]
        return split(self._position, length)
