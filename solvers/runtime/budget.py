"""Time and memory limits, cancellation and progress: what a search consults between slices of work."""

from __future__ import annotations

import copy
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from solvers.runtime import machine

_MEMORY_CHECK_SECONDS = 0.05


class Stopped(Exception):
    """A limit was reached, so the question is still open. The message says which limit."""


@dataclass(frozen=True)
class Progress:
    """How far a job has come. If `done` is None, this is a one-off notice."""

    label: str
    done: float | None = None
    total: float | None = None


class _Flag:
    """An event that nothing waits for, and that is therefore much cheaper to make."""

    _is_set = False

    def set(self) -> None:
        self._is_set = True

    def is_set(self) -> bool:
        return self._is_set


class Budget:
    """Limits on time (in seconds) and memory (in gigabytes). Threads may share a budget."""

    def __init__(
        self,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        progress: Callable[[Progress], None] | None = None,
        cancel: threading.Event | None = None,
    ) -> None:
        self.started = time.monotonic()
        self.time_limit = time_limit
        self.memory_limit = memory_limit
        if memory_limit is None:
            self.memory_bytes = machine.memory_bytes() // 2
        else:
            self.memory_bytes = int(memory_limit * 2**30)
        self._progress = progress
        # Any of these events stops the work. The last is this budget's own, which `cancel` sets.
        self._cancellations: list[threading.Event | _Flag] = (
            [_Flag()] if cancel is None else [cancel, _Flag()]
        )
        self._owner: threading.Thread | None = None
        self._memory_checked = self.started

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    @property
    def seconds_left(self) -> float | None:
        return None if self.time_limit is None else max(0.0, self.time_limit - self.elapsed)

    @property
    def bytes_left(self) -> int:
        return self.memory_bytes - machine.bytes_in_use()

    @property
    def abandoned(self) -> bool:
        """Whether the program is exiting, and is kept alive only by the workers of a half-read iterator."""
        if self._owner is None:
            return False
        return not self._owner.is_alive() and not threading.main_thread().is_alive()

    def check(self) -> None:
        """Raise `Stopped` if the work must end. Cheap: call it many times a second."""
        now = time.monotonic()
        if self.time_limit is not None and now - self.started >= self.time_limit:
            raise Stopped(f"the time limit of {self.time_limit:g} s was reached")
        for cancellation in self._cancellations:
            if cancellation.is_set():
                raise Stopped("the search was cancelled")
        if self.abandoned:
            raise Stopped("the program is ending")
        if now - self._memory_checked > _MEMORY_CHECK_SECONDS:
            self._memory_checked = now
            self.reserve(0, "the search")

    def reserve(self, size: int, purpose: str) -> None:
        """Raise `Stopped` unless `size` more bytes fit. Call it before a large allocation."""
        if size > self.bytes_left:
            raise Stopped(
                f"{purpose} would outgrow the memory limit of {self.memory_bytes / 2**30:.3g} GB; "
                "raise --memory-limit, try another --engine, or ask about a smaller puzzle"
            )

    def announce(self, notice: str) -> None:
        if self._progress:
            self._progress(Progress(notice))

    def report(self, label: str, done: float, total: float | None = None) -> None:
        """Say how far the work has come. The listener decides how often to show it."""
        if self._progress:
            self._progress(Progress(label, done, total))

    def child(self, seconds: float | None = None) -> Budget:
        """A budget with the same limits that can be cancelled separately, and lasts at most `seconds`."""
        child = copy.copy(self)
        if seconds is not None:
            deadline = self.elapsed + seconds
            child.time_limit = deadline if self.time_limit is None else min(deadline, self.time_limit)
        child._cancellations = [*self._cancellations, _Flag()]
        child._owner = threading.current_thread()
        return child

    def unreported(self) -> Budget:
        """The same limits, for work whose progress is not worth showing."""
        quiet = copy.copy(self)
        quiet._progress = None
        return quiet

    def cancel(self) -> None:
        self._cancellations[-1].set()
