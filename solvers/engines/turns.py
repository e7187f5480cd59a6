"""Two searches that take turns, although neither can be paused.

Every search checks its budget many times a second. A budget with a hook turns each check into a chance to
let the other search run.
"""

import copy
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from solvers.runtime import threads
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

T = TypeVar("T")


class _HookedBudget(Budget):
    def __init__(self, budget: Budget, hook: Callable[[], None]) -> None:
        vars(self).update(vars(budget))
        self._hook = hook

    def check(self) -> None:
        super().check()
        self._hook()


def hooked(run: Run, budget: Budget, hook: Callable[[], None]) -> Run:
    """The same run within this budget, which also calls the hook at each check."""
    twin = copy.copy(run)
    twin.budget = _HookedBudget(budget, hook)
    return twin


class Rival(Generic[T]):
    """Work on a thread of its own, which goes on only during a `turn`. It must use this `run`."""

    def __init__(self, run: Run) -> None:
        self.outcome: Future[T] = Future()
        self.seconds = 0.0
        self._outer = run.budget
        self._budget = run.budget.child()
        self._may_go = threading.Event()
        self._may_go.set()
        self._thread: threading.Thread | None = None
        self.run = hooked(run, self._budget, self._wait_for_turn)
        self.run.stats = {}
        # Its work may never be needed, so it is no reason to compile.
        self.run.interprets = True

    def turn(self, work: Callable[[], T], seconds: float) -> None:
        """Begin or go on with the work, and wait until it ends or the time is up."""
        started = time.monotonic()
        self._may_go.set()
        if self._thread is None:
            self._thread = threads.start(self._attempt, work)
        try:
            while not self.outcome.done() and (left := started + seconds - time.monotonic()) > 0:
                wait([self.outcome], min(left, threads.POLL_SECONDS))
                self._outer.check()
        finally:
            self._may_go.clear()
            self.seconds += time.monotonic() - started

    def close(self) -> None:
        self._budget.cancel()
        self._may_go.set()
        if self._thread:
            self._thread.join()

    def _attempt(self, work: Callable[[], T]) -> None:
        try:
            with self.run.active():
                self.outcome.set_result(work())
        except BaseException as failure:
            self.outcome.set_exception(failure)

    def _wait_for_turn(self) -> None:
        while not self._may_go.wait(threads.POLL_SECONDS):
            self._budget.check()
