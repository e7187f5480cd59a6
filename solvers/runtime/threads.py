"""Tasks on this machine's cores. Kernels release the GIL, so threads are enough."""

from __future__ import annotations

import contextvars
import queue
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from solvers.runtime.budget import Budget

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

POLL_SECONDS = 0.05
_WORTH_THREADS_SECONDS = 0.02
_TASKS_AHEAD_PER_WORKER = 32
_OUTCOMES_AHEAD_PER_TASK = 4
_END: Any = object()


def close(iterator: object) -> None:
    """End a generator now, and with it any thread that it runs."""
    if closer := getattr(iterator, "close", None):
        closer()


def stream(
    work: Callable[[Task, Budget], Iterable[Outcome]],
    tasks: Iterable[Task],
    budget: Budget,
    workers: int,
    eager: bool,
) -> Iterator[Outcome]:
    """Unless `eager`, tasks run on the calling thread until the job has shown itself to be long."""
    waiting = iter(tasks)
    if workers == 1 or not eager:
        started = time.monotonic()
        for task in waiting:
            budget.check()
            yield from work(task, budget)
            if workers > 1 and time.monotonic() - started > _WORTH_THREADS_SECONDS:
                break
        else:
            return
    yield from _on_threads(work, waiting, budget, workers)


def _on_threads(
    work: Callable[[Task, Budget], Iterable[Outcome]], tasks: Iterator[Task], budget: Budget, workers: int
) -> Iterator[Outcome]:
    shared = budget.child()
    pool = ThreadPoolExecutor(workers, thread_name_prefix="puzzleproof")
    running: deque[tuple[Future[None], queue.Queue[Outcome]]] = deque()
    try:
        while True:
            for task in islice(tasks, _TASKS_AHEAD_PER_WORKER * workers - len(running)):
                outbox: queue.Queue[Outcome] = queue.Queue(_OUTCOMES_AHEAD_PER_TASK)
                context = contextvars.copy_context()
                running.append((pool.submit(context.run, _fill, work, task, shared, outbox), outbox))
            if not running:
                return
            yield from _drain(*running.popleft(), budget)
    finally:
        shared.cancel()
        pool.shutdown(cancel_futures=True)


def _fill(
    work: Callable[[Task, Budget], Iterable[Outcome]],
    task: Task,
    budget: Budget,
    outbox: queue.Queue[Outcome],
) -> None:
    try:
        budget.check()
        for outcome in work(task, budget):
            put(outbox, outcome, budget)
    finally:
        with suppress(queue.Full):  # This only saves the reader a wait.
            outbox.put_nowait(_END)


def put(outbox: queue.Queue[Outcome], outcome: Outcome, budget: Budget) -> None:
    """Wait for room in a bounded queue, for as long as the budget allows."""
    while True:
        with suppress(queue.Full):
            return outbox.put(outcome, timeout=POLL_SECONDS)
        budget.check()


def _drain(future: Future[None], outbox: queue.Queue[Outcome], budget: Budget) -> Iterator[Outcome]:
    while not (future.done() and outbox.empty()):
        try:
            outcome = outbox.get(timeout=POLL_SECONDS)
        except queue.Empty:
            budget.check()
            continue
        if outcome is _END:
            break
        yield outcome
    future.result()
