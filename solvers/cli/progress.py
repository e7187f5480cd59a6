"""Progress on standard error: a bar that redraws itself on a terminal, or a line now and then in a log."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rich import progress as rich
from rich.console import Console

from puzzles.wording import printable
from solvers.runtime.budget import Progress

_TICK_SECONDS = 0.2
_QUIET_SECONDS = 1.0
_LOG_SECONDS = 5.0
_WORKING = Progress("Working", 0)


class ProgressBar:
    """A thread draws the latest report, so that even a silent job shows how long it has run."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, highlight=False, markup=False, emoji=False)
        self._bar = rich.Progress(
            rich.TextColumn("{task.description}", markup=False),
            rich.BarColumn(20),
            rich.TaskProgressColumn(),
            rich.TimeElapsedColumn(),
            rich.TimeRemainingColumn(),
            console=self._console,
            transient=True,
            auto_refresh=False,
            speed_estimate_period=600,
            redirect_stdout=False,
            redirect_stderr=False,
        )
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
                self._console.out(printable(progress.label))
        else:
            self._latest = progress

    def clear(self, for_good: bool = False) -> None:
        """Take the bar off the screen before other output. It comes back after a pause, unless `for_good`."""
        with self._lock:
            self._latest = _WORKING
            pause = _QUIET_SECONDS if self._console.is_interactive else _LOG_SECONDS
            self._due = math.inf if for_good else time.monotonic() + pause
            self._bar.live.stop()

    def _draw_until(self, ended: threading.Event) -> None:
        last = _WORKING
        task = self._bar.add_task("", total=None)
        while not ended.wait(_TICK_SECONDS):
            with self._lock, suppress(OSError):
                now = self._latest
                if now.label != last.label or (now.done or 0) < (last.done or 0):
                    self._bar.remove_task(task)
                    task = self._bar.add_task("", total=None)
                text = printable(now.label[:1].upper() + now.label[1:])
                if now.done and not now.total:
                    text += f": {now.done:,.0f}"
                self._bar.update(task, description=text, completed=now.done, total=now.total or None)
                last = now
                if time.monotonic() >= self._due:
                    self._draw()

    def _draw(self) -> None:
        if self._console.is_interactive:
            self._bar.live.start()
            self._bar.refresh()
        else:
            self._console.print(self._bar)
            self._due = time.monotonic() + _LOG_SECONDS
