"""One run of one verb: its settings, its budget, its statistics and its workers."""

from __future__ import annotations

import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from solvers.runtime import machine, processes, threads
from solvers.runtime.budget import Budget
from solvers.runtime.checkpoint import TaskLog, stored_log
from solvers.runtime.options import Options
from solvers.runtime.results import Result
from solvers.runtime.threads import Outcome, Stream, Task
from solvers.runtime.watchdog import watchdog

if TYPE_CHECKING:
    from solvers.runtime.cluster import Cluster


_current: ContextVar[Run | None] = ContextVar("run", default=None)


def current_run() -> Run | None:
    return _current.get()


class Run:
    """The state of one call of a verb.

    A search splits into tasks, runs them, and merges their outcomes. `stream`, `map` and `gather` run them,
    by calling `work(task, budget)` on a thread or on a cluster. So `work` must pickle, share no scratch
    arrays between calls, and call `budget.check()` often. Tasks must not depend on `workers`.
    """

    # The outermost run that the main thread began last.
    foreground: ClassVar[Callable[[], Run | None]] = staticmethod(lambda: None)
    # Set by a program that has a long list to answer, so that a quicker engine is worth loading at once.
    is_one_of_many: ClassVar[bool] = False

    def __init__(self, options: Options | None = None) -> None:
        self.options = options = options or Options()
        self.budget = Budget(options.time_limit, options.memory_limit, options.progress, options.cancel)
        self.workers = options.workers or machine.cores()
        self.stats: dict[str, Any] = {}
        # Gives the fingerprint of the question, which a checkpoint must match.
        self.identity: Callable[[], str] = str
        # Fields for the result, where the verb leaves them unset.
        self.heading: dict[str, Any] = {} if options.engine == "auto" else {"engine": options.engine}
        # Gives the verb's result so far. It must not refer to the run, or only the collector would free both.
        self.snapshot: Callable[[], Result] = Result
        # Whether kernels are interpreted at first, even in a long-lived program.
        self.interprets = False
        # Whether another engine is ready to take a question that this one finds it is ill suited to.
        self.may_decline = False
        self._stats_lock = threading.Lock()
        self._cluster: Cluster | None = None

    @classmethod
    def within(cls, budget: Budget, options: Options | None = None) -> Run:
        """A run for a search inside a task: on one worker, within its budget, and showing no progress."""
        run = cls(replace(options or Options(engine="native"), workers=1))
        run.budget = budget.unreported()
        return run

    def aside(self, **changes: Any) -> Run:
        """A run for a side question, within the same budget, with some options changed."""
        run = Run(replace(self.options, **changes))
        run.budget = self.budget
        run._cluster = self._cluster if run.options.cluster else None
        return run

    def briefly(self, seconds: float) -> Run:
        """A run for a side question that is given up after so long."""
        run = self.aside()
        run.budget = self.budget.child(seconds)
        return run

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
        """Credit any compilation inside the block to this run, and hold the block to the limits."""
        token = _current.set(self)
        is_outermost = token.old_value in (None, token.MISSING)
        if is_outermost and threading.current_thread() is threading.main_thread():
            Run.foreground = weakref.ref(self)
        try:
            with watchdog(self.budget):
                self._connection()
                yield
        finally:
            _current.reset(token)

    def close(self) -> None:
        """Disconnect from the cluster, if there is one."""
        if self._cluster:
            self._cluster.close()
            self._cluster = None

    def _connection(self) -> Cluster | None:
        if self.options.cluster and not self._cluster:
            from solvers.runtime.cluster import Cluster

            self._cluster = Cluster(self.options.cluster, self.workers, self.budget)
        return self._cluster

    def stream(
        self,
        work: Callable[[Task, Budget], Iterable[Outcome]],
        tasks: Iterable[Task],
        *,
        in_python: bool = False,
    ) -> Stream[Outcome]:
        """All that each task yields, in the tasks' order, in bounded memory. Closing it stops the work.

        Short tasks that spend much of their time `in_python` are shared among processes instead of threads.
        """
        if cluster := self._connection():
            return cluster.stream(work, tasks, self.budget)
        if in_python and self.workers > 1:
            return processes.stream(work, tasks, self.budget, self.workers)
        eager = self.options.workers is not None
        return threads.stream(work, tasks, self.budget, self.workers, eager)

    def map(
        self, work: Callable[[Task, Budget], Outcome], tasks: Iterable[Task], *, in_python: bool = False
    ) -> Stream[Outcome]:
        """Each task's outcome, in the tasks' order. There may be no end to `tasks`."""
        return self.stream(partial(_only_outcome, work), tasks, in_python=in_python)

    def task_log(self, label: str, split: Callable[[], Sequence[Any]]) -> AbstractContextManager[TaskLog]:
        """The tasks of one job, from the checkpoint if there is one. Checkpoints depend on `label`."""
        if self.options.checkpoint is None:
            return nullcontext(TaskLog(split()))
        return stored_log(Path(self.options.checkpoint), self.identity(), label, split, self.add)

    def gather(
        self, label: str, work: Callable[[Task, Budget], Outcome], split: Callable[[], Sequence[Task]]
    ) -> list[Outcome]:
        """The outcomes of all of a count's tasks, with progress, resuming from any checkpoint.

        Tasks and outcomes must come back equal from JSON. A later release must still understand a stored
        task, so it is written in the puzzle's own terms.
        """

        with self.task_log(label, split) as log:
            waiting = log.waiting()
            outcomes = self.map(work, [log.tasks[index] for index in waiting])
            with closing(outcomes):
                for index, outcome in zip(waiting, outcomes, strict=True):
                    log.record(index, outcome)
                    self.budget.report(label, len(log.outcomes), len(log.tasks))
            return [log.outcomes[index] for index in range(len(log.tasks))]


def _only_outcome(work: Callable[[Task, Budget], Outcome], task: Task, budget: Budget) -> Iterator[Outcome]:
    yield work(task, budget)
