"""Progress on standard error: a line that redraws itself on a terminal, or one now and then in a log."""

from __future__ import annotations

import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from puzzles.text import printable
from solvers.runtime.budget import Progress

# The readers of solutions know these too.
_STAND_INS = str.maketrans("│─╭╮╰╯║═╔╗╚╝┌┐└┘┬┴●█·×…", "|-,,'':=++++++++++*#.x~")
_BAR_WIDTH = 20
_TERMINAL_SECONDS = 0.2
_LOG_SECONDS = 5.0
_SILENCE_SECONDS = 5.0
_UNITS = (("years", 365.25 * 86_400), ("days", 86_400), ("h", 3_600), ("min", 60), ("s", 1))


def for_stream(text: str, stream: TextIO) -> str:
    """Drawings are all ASCII unless the stream is UTF: other encodings have only some of their characters."""
    return text if (stream.encoding or "utf").lower().startswith("utf") else text.translate(_STAND_INS)


class ProgressLine:
    def __init__(self) -> None:
        self._redraws = bool(sys.stderr and sys.stderr.isatty())
        self._lock = threading.Lock()
        self._due = time.monotonic() + (1.0 if self._redraws else _LOG_SECONDS)
        self._drawn = 0
        self._first: tuple[Progress, float] | None = None
        self._latest = "Working"

    @contextmanager
    def breaking_silence(self) -> Iterator[None]:
        """One task can take hours, so a job that reports nothing still shows how long it has run."""
        started, ended = time.monotonic(), threading.Event()

        def watch() -> None:
            while not ended.wait(_SILENCE_SECONDS):
                if (now := time.monotonic()) > self._due + _SILENCE_SECONDS / 2:
                    self._draw(f"{self._latest} ({duration(now - started)} so far)")
                    self._due = now if self._redraws else now + _LOG_SECONDS

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            ended.set()
            watcher.join()

    def show(self, progress: Progress) -> None:
        now = time.monotonic()
        if progress.done is None:
            self.clear()
            self._write(f"{printable(progress.label)}\n")
            return
        if (
            not self._first
            or self._first[0].label != progress.label
            or (self._first[0].done or 0) > progress.done
        ):
            self._first = progress, now
        if now >= self._due and now - self._first[1] > _TERMINAL_SECONDS:
            self._due = now + (_TERMINAL_SECONDS if self._redraws else _LOG_SECONDS)
            gained = progress.done - (self._first[0].done or 0)
            rate = gained / (now - self._first[1])
            self._latest = _line(progress.label, progress.done, progress.total, rate)
            self._draw(self._latest)

    def clear(self) -> None:
        """Make way for other output, which for a while is progress enough."""
        self._due = max(self._due, time.monotonic() + 1.0)
        self._latest = "Working"
        if self._drawn:
            self._draw("")

    def _draw(self, line: str) -> None:
        if not self._redraws:
            self._write(f"{line}\n")
            return
        line = line[: shutil.get_terminal_size().columns - 1]
        self._write(f"\r{line.ljust(self._drawn)}\r")
        self._drawn = len(line)

    def _write(self, text: str) -> None:
        with self._lock, suppress(OSError):
            print(for_stream(text, sys.stderr), end="", file=sys.stderr, flush=True)


def _line(label: str, done: float, total: float | None, rate: float) -> str:
    label = printable(label[:1].upper() + label[1:])
    if not total:
        return f"{label}: {done:,.0f}" if done else label
    share = min(1.0, done / total)
    bar = ("█" * int(share * _BAR_WIDTH)).ljust(_BAR_WIDTH, "·")
    left = f", about {duration((total - done) / rate)} left" if rate > 0 and done < total else ""
    return f"{label} {bar} {share:.0%}{left}"


def duration(seconds: float) -> str:
    unit, size = next((pair for pair in _UNITS if seconds >= 2 * pair[1]), _UNITS[-1])
    return f"{seconds / size:,.0f} {unit}" if seconds / size < 1e6 else f"{seconds / size:.0e} {unit}"
