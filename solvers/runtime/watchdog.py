"""A backstop for work that never consults its budget, such as encoding and compiling."""

import _thread
import signal
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from solvers.runtime.budget import Budget, Stopped

_POLL_SECONDS = 0.1
# Time for the work to stop by itself, and then to save what it has.
_GRACE_SECONDS = 0.7

_watching = threading.Lock()
_alarms: deque[str] = deque(maxlen=1)


class _Block(NamedTuple):
    budget: Budget
    # It is held until the block has ended.
    running: _thread.LockType
    overdue: list[Stopped]


class _Watcher:
    """The thread that checks a block's budget. It ends with the block, unless it is `kept` for the next."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._block: _Block | None = None
        self._thread: threading.Thread | None = None
        self._dismissed = threading.Event()
        self._keepers = 0

    @contextmanager
    def kept(self) -> Iterator[None]:
        """For a batch, since starting and joining a thread may cost more than a small puzzle."""
        with self._lock:
            self._keepers += 1
        try:
            yield
        finally:
            with self._lock:
                self._keepers -= 1
            self._dismiss_if_idle()

    def begin(self, block: _Block) -> None:
        with self._lock:
            self._block = block
            if self._thread is None or not self._thread.is_alive():
                self._dismissed = threading.Event()
                self._thread = threading.Thread(
                    target=self._watch, args=[self._dismissed], name="puzzleproof-watchdog", daemon=True
                )
                self._thread.start()

    def end(self) -> None:
        """After this, the block's budget is not checked, and no interrupt is sent for it."""
        with self._lock:
            self._block = None
        self._dismiss_if_idle()

    def _dismiss_if_idle(self) -> None:
        with self._lock:
            if self._keepers or self._block or self._thread is None:
                return
            thread, self._thread = self._thread, None
            self._dismissed.set()
        if thread.is_alive():
            thread.join()

    def _watch(self, dismissed: threading.Event) -> None:
        while not dismissed.wait(_POLL_SECONDS):
            with self._lock:
                if (block := self._block) is None or not block.running.locked():
                    continue
                try:
                    block.budget.check()
                except Stopped as stop:
                    if block.running.acquire(timeout=_GRACE_SECONDS):
                        block.running.release()
                    elif signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                        block.overdue.append(stop)
                        _alarms.append(str(stop))
                        _thread.interrupt_main()


WATCHER = _Watcher()


def take_alarm() -> str | None:
    """If the watchdog caused the last interrupt, the limit that was passed. None if the user did."""
    return _alarms.pop() if _alarms else None


class plain_interrupts:
    """Re-raise a wrapped Ctrl-C as itself. Importing an extension module can wrap it in an ImportError."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        cause = error
        while isinstance(cause, Exception):
            cause = cause.__cause__
        if isinstance(cause, KeyboardInterrupt) and cause is not error:
            raise cause from None


@contextmanager
def watchdog(budget: Budget) -> Iterator[None]:
    """Raise `Stopped` from a block that overruns its limits, by simulating Ctrl-C.

    Only the main thread can be interrupted, and only if the program has not set its own handler for Ctrl-C.
    """
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or _watching.locked():
        yield
        return
    block = _Block(budget, threading.Lock(), [])
    try:
        with _watching, plain_interrupts():
            try:
                with block.running:
                    WATCHER.begin(block)
                    yield
            finally:
                WATCHER.end()
    except KeyboardInterrupt:
        if not block.overdue:
            raise
        raise block.overdue[0] from None
