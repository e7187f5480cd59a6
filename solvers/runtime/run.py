"""One run of one verb: its settings, its budget, its statistics and its workers."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from solvers.options import Options
from solvers.runtime import machine, threads
from solvers.runtime.budget import Budget

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_current: ContextVar[Run | None] = ContextVar("run", default=None)


def current_run() -> Run | None:
    return _current.get()


class Run:
    """A search is split, run, merge; `stream`, `map` and `gather` are the middle step.

    Their `work` is called as `work(task, budget)`, on a thread or on a cluster. So it must pickle, share
    no scratch arrays between calls, and call `budget.check()` often. Tasks must not depend on `workers`.
    """

    def __init__(self, options: Options | None = None) -> None:
        self.options = options = options or Options()
        self.budget = Budget(options.time_limit, options.memory_limit, options.progress)
        self.workers = options.workers or machine.cores()
        self.stats: dict[str, Any] = {}
        self.identity: Callable[[], str] = str
        self._stats_lock = threading.Lock()

    def add(self, statistic: str, amount: float) -> None:
        with self._stats_lock:
            self.stats[statistic] = self.stats.get(statistic, 0) + amount

    @contextmanager
    def timing(self, statistic: str) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            self.add(statistic, time.monotonic() - started)

    @contextmanager
    def active(self) -> Iterator[None]:
        """Credit any compilation inside the block to this run."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def stream(
        self, work: Callable[[Task, Budget], Iterable[Outcome]], tasks: Iterable[Task]
    ) -> Iterator[Outcome]:
        """All that each task yields, in the tasks' order, in bounded memory. Closing it stops the work."""
        if self.options.cluster:
            from solvers.runtime import cluster

            return cluster.stream(work, tasks, self.budget, self.options.cluster, self.workers)
        eager = self.options.workers is not None
        return threads.stream(work, tasks, self.budget, self.workers, eager)

    def map(self, work: Callable[[Task, Budget], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
        """Each task's outcome, in the tasks' order. There may be no end to `tasks`."""
        return self.stream(partial(_only_outcome, work), tasks)

    def gather(
        self, label: str, work: Callable[[Task, Budget], Outcome], split: Callable[[], Sequence[Task]]
    ) -> list[Outcome]:
        """The outcomes of all of a count's tasks, with progress, resuming from any checkpoint.

        Tasks and outcomes must come back equal from JSON. A later release must still understand a stored
        task, so it is written in the puzzle's own terms. `label` names the job, in the checkpoint too.
        """
        from solvers.runtime.checkpoint import ledger

        with ledger(self, label, split) as book:
            waiting = book.waiting()
            outcomes = self.map(work, [book.tasks[index] for index in waiting])
            try:
                for index, outcome in zip(waiting, outcomes, strict=True):
                    book.record(index, outcome)
                    self.budget.report(label, len(book.outcomes), len(book.tasks))
            finally:
                threads.close(outcomes)
            return [book.outcomes[index] for index in range(len(book.tasks))]


def _only_outcome(work: Callable[[Task, Budget], Outcome], task: Task, budget: Budget) -> Iterator[Outcome]:
    yield work(task, budget)
