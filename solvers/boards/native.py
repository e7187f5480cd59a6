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

# The next length is shared among the workers, and a beam is tried, once the last took this many nodes.
_MANY_NODES = 500_000
# A beam takes about this share of the time that the last length took.
_BEAM_SHARE = 0.1


class Native(Deepening):
    engine = "native"
    _last_nodes = 0

    @cached_property
    def _position(self) -> Position:
        from solvers.boards.position import Position

        return Position(self.board, self.given.moves)

    def lower_bound(self) -> int:
        from solvers.boards.ladder import ladder

        return self.given.cost + ladder(self._position.frame).heuristic.lower_bound(self._position)

    def plans(self, length: int) -> Generator[Plan, None, None]:
        return self._plans(length, shared=True)

    def one_plan(self, length: int) -> Plan | None:
        with closing(self._plans(length, shared=self._last_nodes > _MANY_NODES)) as plans:
            return next(plans, None)

    def count_plans(self, length: int) -> int:
        from solvers.boards.tasks import count_plans, split

        work = partial(count_plans, self.board, length)
        label = f"Counting plans of {length} moves"
        outcomes = self.run.gather(label, work, partial(split, self._position, length))
        self.run.add("nodes", sum(nodes for _, nodes in outcomes))
        return sum(plans for plans, _ in outcomes)

    def shorter_plan(self, than: int) -> Plan | None:
        from solvers.boards.beam import beam_search

        if self._last_nodes <= _MANY_NODES:
            return None
        return beam_search(self._position, than, int(self._last_nodes * _BEAM_SHARE), self.run.budget)

    def _plans(self, length: int, shared: bool) -> Generator[Plan, None, None]:
        from solvers.boards.tasks import list_plans, split

        work = partial(list_plans, self.board, length)
        starts = split(self._position, length) if shared else [list(self.given.moves)]
        outcomes = self.run.stream(work, starts) if shared else work(starts[0], self.run.budget)
        self._last_nodes = done = 0
        try:
            for nodes, plans, ends_task in outcomes:
                self.run.add("nodes", nodes)
                self._last_nodes, done = self._last_nodes + nodes, done + ends_task
                self.run.budget.report(f"Trying plans of {length} moves", done, len(starts))
                yield from plans
        finally:
            close(outcomes)
