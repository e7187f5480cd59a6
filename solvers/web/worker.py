"""The editor's worker process. It reads orders and writes messages, as lines of JSON with a job's id."""

import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

import solvers
from puzzles.errors import held_warnings
from solvers.web.drawings import puzzle_of
from solvers.web.jobs import job_named
from solvers.web.jobs.job import Job
from solvers.web.warning import placed, warn_of

Message = dict[str, Any]

# A verb may report a hundred times in a search of 20 ms, and showing each would take longer than that.
_SECONDS_BETWEEN_PROGRESS = 0.2


class Worker:
    """Each job has a thread, so that a new one need not wait for a cancelled one to end."""

    def __init__(self, send: Callable[[Message], object]) -> None:
        self._send = send
        self._cancels: dict[int, threading.Event] = {}

    def obey(self, order: Message) -> None:
        """Start a job. An order that has only an id cancels that job."""
        if "job" in order:
            cancel = self._cancels[order["id"]] = threading.Event()
            threading.Thread(target=self._work, args=(order, cancel), daemon=True).start()
        elif running := self._cancels.get(order["id"]):
            running.set()

    def _work(self, order: Message, cancel: threading.Event) -> None:
        with held_warnings() as notices:

            def tell(news: Message) -> None:
                """Whatever has been warned of goes out first."""
                if notices:
                    warnings = [placed(notices.pop(0), order["drawing"]) for _ in range(len(notices))]
                    self._send({"id": order["id"], "warnings": warnings})
                if news:
                    self._send({"id": order["id"], **news})

            try:
                _do(order, cancel, tell)
                tell({"end": "done"})
            except solvers.Stopped as stop:
                tell({"end": "stopped", "reason": str(stop)})
            except solvers.PuzzleError as error:
                tell({"end": "refused", "reason": error.cause})
            except Exception as fault:
                tell({"end": "stopped", "reason": f"puzzleproof failed with {type(fault).__name__}: {fault}"})
            finally:
                del self._cancels[order["id"]]


def _do(order: Message, cancel: threading.Event, tell: Callable[[Message], None]) -> None:
    told = time.monotonic()

    def progress(step: solvers.Progress) -> None:
        nonlocal told
        if time.monotonic() - told >= _SECONDS_BETWEEN_PROGRESS:
            told = time.monotonic()
            share = f", {step.done / step.total:.0%}" if step.done and step.total else ""
            tell({"progress": step.label + share})

    drawing = order["drawing"]
    job = Job(
        puzzle=puzzle_of(drawing),
        drawing=drawing,
        options={"cancel": cancel, "progress": progress},
        choices=order.get("choices", {}),
        name=order.get("name", ""),
        tell=tell,
    )
    warn_of(job.puzzle)
    tell({})
    for news in job_named(order["job"], drawing["kind"])(job):
        if cancel.is_set():
            return
        tell(news)


def main() -> None:
    """Serve until standard input closes, so that the worker cannot outlive the server."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.set_int_max_str_digits(0)
    output, writing = os.fdopen(os.dup(1), "w"), threading.Lock()
    os.dup2(2, 1)  # Some solvers print, so send their output to standard error.

    def send(message: Message) -> None:
        with writing:
            print(json.dumps(message), file=output, flush=True)

    worker = Worker(send)
    for line in sys.stdin:
        worker.obey(json.loads(line))
    os._exit(0)


if __name__ == "__main__":
    main()
