"""Ctrl-C and SIGTERM, even while the main thread is inside a compiler or a library that does not return."""

from __future__ import annotations

import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from solvers.cli.terminal import ExitCode
from solvers.runtime import watchdog
from solvers.runtime.concluding import INTERRUPTED, unfinished
from solvers.runtime.run import Run

if TYPE_CHECKING:
    from solvers.cli.call import Call

# The watchdog has already waited past the limit before it signals.
_GRACE_AFTER_LIMIT_SECONDS = 0.7
_GRACE_SECONDS = 1.3
_REPORT_SECONDS = 0.4


@contextmanager
def last_resort(call: Call) -> Iterator[None]:
    """If the block has not ended soon after a signal, print what is known and leave without it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    ended = threading.Event()
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    handlers = {
        number: signal.signal(number, signal.default_int_handler)
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    wakeup = signal.set_wakeup_fd(sender.fileno(), warn_on_full_buffer=False)
    watcher = threading.Thread(target=_watch, args=(receiver, ended, call), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        signal.set_wakeup_fd(wakeup)
        for number, handler in handlers.items():
            signal.signal(number, handler)
        sender.close()
        watcher.join()
        receiver.close()


def _watch(receiver: socket.socket, ended: threading.Event, call: Call) -> None:
    """Each signal sends a byte. It comes from the user, or from the watchdog when a limit is overrun."""
    while receiver.recv(1):
        limit = watchdog.take_alarm()
        if limit and call.several:
            continue
        reports = call.reports
        if ended.wait(_GRACE_AFTER_LIMIT_SECONDS if limit else _GRACE_SECONDS):
            return
        if call.reports == reports:
            run = Run.foreground() or Run()
            # Standard output may be a full pipe, so the report too gets only a moment.
            result = unfinished(run, run.snapshot(), limit or INTERRUPTED)
            reporter = threading.Thread(target=call.report, args=[result], daemon=True)
            reporter.start()
            reporter.join(_REPORT_SECONDS)
        elif limit:
            continue
        os._exit(ExitCode.STOPPED if limit else ExitCode.INTERRUPTED)
