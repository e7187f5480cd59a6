"""A backstop for work that never consults its budget, such as encoding and compiling."""

import _thread
import signal
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from solvers.runtime.budget import Budget, Stopped

_POLL_SECONDS = 0.1
# Time for the work to stop by itself, and then to save what it has.
_GRACE_SECONDS = 0.7

_watching = threading.Lock()
_alarms: deque[str] = deque(maxlen=1)


def take_alarm() -> str | None:
    """If the watchdog caused the last interrupt, the limit that was passed. None if the user did."""
    return _alarms.pop() if _alarms else None


@contextmanager
def plain_interrupts() -> Iterator[None]:
    """Re-raise a wrapped Ctrl-C as itself. Importing an extension module can wrap it in an ImportError."""
    try:
        yield
    except Exception as error:
        cause = error.__cause__
        while isinstance(cause, Exception):
            cause = cause.__cause__
        if isinstance(cause, KeyboardInterrupt):
            raise cause from None
        raise


@contextmanager
def watchdog(budget: Budget) -> Iterator[None]:
    """Raise `Stopped` from a block that overruns its limits, by simulating Ctrl-C.

    Only the main thread can be interrupted, and only if the program has not set its own handler for Ctrl-C.
    """
    on_main_thread = threading.current_thread() is threading.main_thread()
    if (
        not on_main_thread
        or signal.getsignal(signal.SIGINT) is not signal.default_int_handler
        or _watching.locked()
    ):
        yield
        return
    finished = threading.Event()
    overdue: list[Stopped] = []

    def watch() -> None:
        while not finished.wait(_POLL_SECONDS):
            try:
                budget.check()
            except Stopped as stop:
                if not finished.wait(_GRACE_SECONDS):
                    overdue.append(stop)
                    _alarms.append(str(stop))
                    _thread.interrupt_main()

    watcher = threading.Thread(target=watch, name="puzzleproof-watchdog", daemon=True)
    try:
        with _watching, plain_interrupts():
            watcher.start()
            try:
                yield
            finally:
                finished.set()
                watcher.join()
    except KeyboardInterrupt:
        if not overdue:
            raise
        raise overdue[0] from None
