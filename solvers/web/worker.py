"""The editor's worker process. It reads orders and writes messages, as lines of JSON with a job's id."""

import json
import os
import signal
import sys
import threading
from typing import Any, TextIO

import solvers
from puzzles.errors import held_warnings
from solvers.web.drawings import puzzle_of
from solvers.web.jobs import job_named
from solvers.web.jobs.job import Job


class Worker:
    """Each job has a thread, so that a new one need not wait for a cancelled one to end."""

    def __init__(self, output: TextIO) -> None:
        self._output = output
        self._writing = threading.Lock()
        self._cancels: dict[int, threading.Event] = {}

    def obey(self, order: dict[str, Any]) -> None:
        """Start a job. An order that has only an id cancels that job."""
        if "job" in order:
            cancel = self._cancels[order["id"]] = threading.Event()
            threading.Thread(target=self._work, args=(order, cancel), daemon=True).start()
        elif running := self._cancels.get(order["id"]):
            running.set()

    def _work(self, order: dict[str, Any], cancel: threading.Event) -> None:
        def tell(**news: Any) -> None:
            with self._writing:
                print(json.dumps({"id": order["id"], **news}), file=self._output, flush=True)

        def progress(step: solvers.Progress) -> None:
            if step.done and step.total:
                tell(progress=f"{step.label}: {step.done / step.total:.0%}")
            else:
                tell(progress=step.label)

        try:
            with held_warnings():
                options = {"cancel": cancel, "progress": progress}
                job = Job(puzzle_of(order["drawing"]), options, order.get("choices", {}))
                for news in job_named(order["job"], order["drawing"]["kind"])(job):
                    if cancel.is_set():
                        break
                    tell(**news)
            tell(end="done")
        except solvers.Stopped as stop:
            tell(end="stopped", reason=str(stop))
        except solvers.PuzzleError as error:
            tell(end="refused", reason=error.cause)
        except Exception as fault:
            tell(end="stopped", reason=f"puzzleproof failed with {type(fault).__name__}: {fault}")
        finally:
            del self._cancels[order["id"]]


def main() -> None:
    """Serve until standard input closes, so that the worker cannot outlive the server."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.set_int_max_str_digits(0)
    worker = Worker(os.fdopen(os.dup(1), "w"))
    os.dup2(2, 1)  # Some solvers print, so send their output to standard error.
    for line in sys.stdin:
        worker.obey(json.loads(line))
    os._exit(0)


if __name__ == "__main__":
    main()
