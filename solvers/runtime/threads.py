"""Tasks on this machine's cores. Kernels release the GIL, so threads are enough."""

import contextvars
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from typing import Generic, TypeVar

from solvers.runtime.budget import Budget

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
# A lazy iterator. Closing it ends the search behind it, and any thread that runs for it.
Stream = Generator[Outcome, None, None]

POLL_SECONDS = 0.05
COMPILER = "puzzleproof-compiler"
_WORTH_THREADS_SECONDS = 0.02
_TASKS_AHEAD_PER_WORKER = 32
_OUTCOMES_AHEAD = 8


class Channel(Generic[Outcome]):
    """A bounded queue from one thread to another, which carries the sender's failure too."""

    def __init__(self, capacity: int = _OUTCOMES_AHEAD) -> None:
        self._waiting: deque[Outcome] = deque()
        self._capacity = capacity
        self._changed = threading.Condition()
        self._ended = False
        self._failure: BaseException | None = None

    def send(self, outcome: Outcome, budget: Budget) -> None:
        with self._changed:
            while len(self._waiting) >= self._capacity:
                budget.check()
                self._changed.wait(POLL_SECONDS)
            self._waiting.append(outcome)
            self._changed.notify()

    def end(self, failure: BaseException | None = None) -> None:
        with self._changed:
            self._ended = True
            self._failure = failure
            self._changed.notify()

    def receive(self, budget: Budget) -> Iterator[Outcome]:
        while True:
            with self._changed:
                while not self._waiting and not self._ended:
                    budget.check()
                    self._changed.wait(POLL_SECONDS)
                if not self._waiting:
                    break
                outcome = self._waiting.popleft()
                self._changed.notify()
            yield outcome
        if self._failure:
            raise self._failure


def stream(
    work: Callable[[Task, Budget], Iterable[Outcome]],
    tasks: Iterable[Task],
    budget: Budget,
    workers: int,
    eager: bool,
) -> Stream[Outcome]:
    """All that each task yields, in the tasks' order.

    Unless `eager`, tasks run on the calling thread at first, and threads start only if the job proves long.
    """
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
    inbox: queue.SimpleQueue[tuple[Task, Channel[Outcome]] | None] = queue.SimpleQueue()
    channels: deque[Channel[Outcome]] = deque()
    pool: list[threading.Thread] = []
    try:
        while True:
            for task in islice(tasks, _TASKS_AHEAD_PER_WORKER * workers - len(channels)):
                channels.append(Channel())
                inbox.put((task, channels[-1]))
                if len(pool) < workers:
                    pool.append(start(_serve, work, inbox, shared))
            if not channels:
                return
            yield from channels.popleft().receive(budget)
    finally:
        shared.cancel()
        for _ in pool:
            inbox.put(None)
        for thread in pool:
            thread.join()


def start(
    function: Callable[..., None], *arguments: object, name: str = "puzzleproof-worker"
) -> threading.Thread:
    """Start a thread that inherits its caller's context, and so belongs to the same run."""
    thread = threading.Thread(target=contextvars.copy_context().run, args=(function, *arguments), name=name)
    thread.start()
    return thread


def is_compiling() -> bool:
    return any(thread.name == COMPILER for thread in threading.enumerate())


def _serve(
    work: Callable[[Task, Budget], Iterable[Outcome]],
    inbox: queue.SimpleQueue[tuple[Task, Channel[Outcome]] | None],
    budget: Budget,
) -> None:
    """A worker thread's loop: run tasks from the inbox until it gives None."""
    while True:
        try:
            job = inbox.get(timeout=POLL_SECONDS)
        except queue.Empty:
            if budget.abandoned:
                return
            continue
        if job is None:
            return
        task, channel = job
        try:
            budget.check()
            for outcome in work(task, budget):
                channel.send(outcome, budget)
            channel.end()
        except BaseException as failure:
            channel.end(failure)
