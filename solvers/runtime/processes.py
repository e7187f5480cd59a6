"""Tasks in other processes, for work that is mostly Python and so gains nothing from threads."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from solvers.runtime.budget import Stopped
from solvers.runtime.threads import POLL_SECONDS

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_TASKS_AHEAD_PER_WORKER = 32


def map_in_order(work: Callable[[Task], Outcome], tasks: Iterable[Task], workers: int) -> Iterator[Outcome]:
    """Each task's outcome. Closing the iterator ends the processes."""
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), initializer=_follow_parent)
    waiting: deque[Future[Outcome]] = deque()
    tasks = iter(tasks)
    try:
        first = list(islice(tasks, workers))
        # A process that starts with Ctrl-C ignored prints no traceback when the terminal sends it one.
        with _handling_interrupts(signal.SIG_IGN):
            waiting.extend(pool.submit(_interruptible, work, task) for task in first)
        while waiting:
            for task in islice(tasks, _TASKS_AHEAD_PER_WORKER * workers - len(waiting)):
                waiting.append(pool.submit(_interruptible, work, task))
            while not wait([waiting[0]], POLL_SECONDS).done:
                pass
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise Stopped("a worker process died, perhaps for lack of memory; try --workers 1") from None
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        pool.shutdown(cancel_futures=True)


@contextmanager
def _handling_interrupts(handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _interruptible(work: Callable[[Task], Outcome], task: Task) -> Outcome:
    """The watchdog ends overdue work by the way that Ctrl-C would."""
    with _handling_interrupts(signal.default_int_handler):
        return work(task)


def _follow_parent() -> None:
    """End with the parent, even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
