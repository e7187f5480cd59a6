"""Pattern databases of growing size. One is built once the search has run as long as building would take.

An easy board thus needs no tables, and a hard one, or a batch of boards, soon has the largest. Which
heuristic is in use changes the nodes generated, but never the plans or their order.
"""

import threading
from collections.abc import Iterator
from contextlib import nullcontext
from functools import lru_cache

from solvers.families.board.heuristic import Heuristic, Slice
from solvers.families.board.manhattan import Manhattan
from solvers.families.board.patterns.database import Database
from solvers.families.board.patterns.partition import splits
from solvers.families.board.patterns.tables import Tables
from solvers.families.board.position import Frame, Position
from solvers.runtime.budget import Budget
from solvers.runtime.run import current_run
from solvers.runtime.threads import POLL_SECONDS

# One node of search takes as long as reading, or building, this many states of a table.
_STATES_READ_A_NODE = 100
_STATES_BUILT_A_NODE = 30
_STATES_BUILT_A_SECOND = 60_000_000
_FEWEST_NODES = 300_000


class HeuristicSchedule:
    def __init__(self, frame: Frame) -> None:
        self.heuristic: Heuristic = Manhattan(frame)
        self._waiting = [Tables(frame, split) for split in splits(frame)]
        self._nodes = 0
        self._upgrading = threading.Lock()

    def walk(self, position: Position, length: int, budget: Budget) -> Iterator[Slice]:
        """All plans of exactly `length` moves.

        After an upgrade it restarts, and skips those already yielded.
        """
        yielded = 0
        while True:
            self._upgrade_if_due(budget)
            heuristic = self.heuristic
            seen = 0
            for nodes, trails in heuristic.walk(position, length, budget):
                self._nodes += nodes
                fresh = trails[yielded - seen :]
                seen += len(trails)
                yielded += len(fresh)
                yield Slice(nodes, fresh)
                self._upgrade_if_due(budget)
                if self.heuristic is not heuristic:
                    break
            else:
                return

    def _upgrade_if_due(self, budget: Budget) -> None:
        while not self._upgrading.acquire(timeout=POLL_SECONDS):
            budget.check()
        try:
            if self._waiting and self._is_due(self._waiting[0], budget):
                # Reset the count while building. If a limit stops the build, later searches must earn it
                # again, or it would stop them all.
                earned, self._nodes = self._nodes, 0
                run = current_run()
                with run.timing("table_seconds") if run else nullcontext():
                    self.heuristic = Database(self._waiting[0], budget)
                self._waiting = self._waiting[1:]
                self._nodes = earned
        finally:
            self._upgrading.release()

    def _is_due(self, tables: Tables, budget: Budget) -> bool:
        if self._nodes < max(_FEWEST_NODES, tables.states // _STATES_READ_A_NODE):
            return False
        seconds = budget.seconds_left
        in_time = seconds is None or tables.states < seconds * _STATES_BUILT_A_SECOND
        worth_building = in_time and self._nodes >= tables.states // _STATES_BUILT_A_NODE
        return (worth_building or tables.stored) and tables.peak_bytes < budget.bytes_left


_schedules = lru_cache(maxsize=3)(HeuristicSchedule)
_finding = threading.Lock()


def schedule(frame: Frame) -> HeuristicSchedule:
    """The schedule for a frame, which all of this process's searches share."""
    with _finding:
        return _schedules(frame)
