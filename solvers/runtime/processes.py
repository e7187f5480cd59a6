"""Tasks in other processes, for work that is mostly Python and so gains little from threads."""

import os
import queue
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

import psutil

from solvers.runtime import threads
from solvers.runtime.budget import Budget, Stopped
from solvers.runtime.threads import POLL_SECONDS, Outcome, Stream, Task

_TASKS_AHEAD_PER_WORKER = 32
_WORTH_PROCESSES_SECONDS = 0.25
# Tasks queued in each worker process, so that it never waits for the busy parent to send more.
_TASKS_QUEUED = 8
_MOST_ON_WINDOWS = 61


def map_in_order(work: Callable[[Task], Outcome], tasks: Iterable[Task], workers: int) -> Stream[Outcome]:
    """Each task's outcome, in the tasks' order. Closing the iterator ends the processes."""
    waiting: deque[Future[Outcome]] = deque()
    tasks = iter(tasks)
    with _pool(workers, work) as (pool, _):
        while True:
            for task in islice(tasks, _TASKS_AHEAD_PER_WORKER * workers - len(waiting)):
                waiting.append(pool.submit(_interruptible, work, task))
            if not waiting:
                return
            yield _result(waiting.popleft(), lambda: None)


def stream(
    work: Callable[[Task, Budget], Iterable[Outcome]], tasks: Iterable[Task], budget: Budget, workers: int
) -> Stream[Outcome]:
    """Like `threads.stream`, for short tasks. This process works too, also while the others are starting."""
    tasks, started = iter(tasks), None
    for task in tasks:
        budget.check()
        yield from work(task, budget)
        # The first task's time is mostly loading.
        started = started or time.monotonic()
        if time.monotonic() - started > _WORTH_PROCESSES_SECONDS:
            break
    else:
        return
    # A task takes a slot from this queue to run: True for another process, False for this one.
    free_slots: queue.SimpleQueue[bool] = queue.SimpleQueue()
    free_slots.put(False)

    def in_a_free_slot(task: Task, budget: Budget) -> Iterable[Outcome]:
        while True:
            budget.check()
            with suppress(queue.Empty):
                is_remote = free_slots.get(timeout=POLL_SECONDS)
                break
        try:
            if not is_remote:
                return list(work(task, budget))
            return list(_result(pool.submit(_outcomes, work, task, budget.memory_limit), budget.check))
        finally:
            free_slots.put(is_remote)

    with _pool(workers - 1, work) as (pool, ready):
        # A process offers its slots once it has started.
        for future in ready:
            for _ in range(_TASKS_QUEUED):
                future.add_done_callback(lambda _: free_slots.put(True))
        slots = 1 + len(ready) * _TASKS_QUEUED
        yield from threads.stream(in_a_free_slot, tasks, budget, slots, eager=True)


@contextmanager
def _pool(size: int, work: object) -> Iterator[tuple[Executor, list[Future[bool]]]]:
    """The processes, and for each a future that is done once it has imported what `work` needs."""
    from loky import BrokenProcessPool, ProcessPoolExecutor  # Slow to load, and most runs use only threads.

    if sys.platform == "win32":
        size = min(size, _MOST_ON_WINDOWS)
    pool = ProcessPoolExecutor(size, initializer=_exit_with_parent, initargs=(os.getpid(),))
    try:
        # A process that starts with Ctrl-C ignored prints no traceback when the terminal sends it one.
        with _handling_interrupts(signal.SIG_IGN):
            # Unpickling `work` imports its modules. `callable` is just a cheap function to pass it to.
            ready = [pool.submit(callable, work) for _ in range(size)]
        yield pool, ready
    except BrokenProcessPool:
        raise Stopped("a worker process died, perhaps for lack of memory; try --workers 1") from None
    finally:
        pool.shutdown(kill_workers=True)


def _result(future: Future[Outcome], check: Callable[[], None]) -> Outcome:
    while not wait([future], POLL_SECONDS).done:
        check()
    return future.result()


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


def _outcomes(
    work: Callable[[Task, Budget], Iterable[Outcome]], task: Task, memory_limit: float | None
) -> list[Outcome]:
    return list(work(task, Budget(memory_limit=memory_limit)))


def _interruptible(work: Callable[[Task], Outcome], task: Task) -> Outcome:
    """Run a task with Ctrl-C enabled, since the watchdog stops overdue work by simulating it."""
    with _handling_interrupts(signal.default_int_handler):
        return work(task)


def _exit_with_parent(parent: int) -> None:
    """Make this worker exit when its parent does, even if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
