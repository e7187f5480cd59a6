"""Progress on standard error: a bar that redraws itself on a terminal, or a line now and then in a log."""

from __future__ import annotations

import math
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from puzzles.wording import printable
from solvers.runtime.budget import Progress

if TYPE_CHECKING:
    from rich import progress as rich

_TICK_SECONDS = 0.2
_QUIET_SECONDS = 1.0
_LOG_SECONDS = 5.0
_WORKING = Progress("Working", 0)


class ProgressBar:
    """A thread draws the latest report, so that even a silent job shows how long it has run."""

    def __init__(self) -> None:
        self._bar: rich.Progress | None = None
        self._started = time.monotonic()
        self._lock = threading.Lock()
        self.clear()

    @contextmanager
    def shown(self) -> Iterator[None]:
        ended = threading.Event()
        drawer = threading.Thread(target=self._draw_until, args=[ended], daemon=True)
        drawer.start()
        try:
            yield
        finally:
            ended.set()
            drawer.join()
            self.clear()

    def show(self, progress: Progress) -> None:
        if progress.done is None:
            self.clear()
            with suppress(OSError):
                print(printable(progress.label), file=sys.stderr, flush=True)
        else:
            self._latest = progress

    def clear(self, for_good: bool = False) -> None:
        """Take the bar off the screen before other output. It comes back after a pause, unless `for_good`."""
        with self._lock:
            self._latest = _WORKING
            self._quiet_since = math.inf if for_good else time.monotonic()
            if self._bar:
                self._bar.live.stop()

    def _draw_until(self, ended: threading.Event) -> None:
        # Most commands end, or keep printing, before anything is drawn, and so need not load Rich's bars.
        while time.monotonic() - self._quiet_since < min(_QUIET_SECONDS, _LOG_SECONDS):
            if ended.wait(_TICK_SECONDS):
                return
        self._bar = bar = _new_bar()
        last = self._latest
        task = bar.add_task("", total=None)
        bar.tasks[0].start_time = self._started
        while True:
            with self._lock, suppress(OSError):
                now = self._latest
                if now.label != last.label or (now.done or 0) < (last.done or 0):
                    bar.remove_task(task)
                    task = bar.add_task("", total=None)
                text = printable(now.label[:1].upper() + now.label[1:])
                if now.done and not now.total:
                    text += f": {now.done:,.0f}"
                bar.update(task, description=text, completed=now.done, total=now.total or None)
                last = now
                self._draw_if_due(bar)
            if ended.wait(_TICK_SECONDS):
                return

    def _draw_if_due(self, bar: rich.Progress) -> None:
        quiet_seconds = time.monotonic() - self._quiet_since
        if bar.console.is_interactive:
            if quiet_seconds >= _QUIET_SECONDS:
                bar.live.start()
                bar.refresh()
        elif quiet_seconds >= _LOG_SECONDS:
            bar.console.print(bar)
            self._quiet_since = time.monotonic()


def _new_bar() -> rich.Progress:
    from rich import progress as rich
    from rich.console import Console

    return rich.Progress(
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(20),
        rich.TaskProgressColumn(),
        rich.TimeElapsedColumn(),
        rich.TimeRemainingColumn(),
        console=Console(stderr=True, highlight=False, markup=False, emoji=False),
        transient=True,
        auto_refresh=False,
        speed_estimate_period=600,
        redirect_stdout=False,
        redirect_stderr=False,
    )
