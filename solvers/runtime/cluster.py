"""Run tasks on a Dask cluster.

A task may yield more outcomes than fit in memory, so a worker returns them in batches (see `remote`). Each
request for a batch carries the number and a digest of the outcomes received so far. If the worker is lost,
another can then replay the task and check that it continues from the same place.
"""

import hashlib
import logging
import pickle
import sys
import threading
import time
import uuid
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from types import ModuleType
from typing import Any

from puzzles.errors import PuzzleError, missing_extra
from solvers.runtime import remote
from solvers.runtime.budget import Budget
from solvers.runtime.threads import Outcome, Stream, Task

try:
    import dask
    import distributed
except ImportError:
    raise missing_extra("cluster", "--cluster") from None


_LOOPBACK = "127.0.0.1"
_CONNECT_SECONDS = 5
_PATIENCE_SECONDS = 60
_POLL_SECONDS = 0.1
_TASKS_AHEAD_PER_THREAD = 16


class Cluster:
    """A connection to the Dask scheduler at `address`. The address `local` starts one on this machine."""

    def __init__(self, address: str, workers: int, budget: Budget) -> None:
        self._address = address
        self._cleanup = ExitStack()
        try:
            self._client = self._connect(workers)
            self._threads = self._wait_for_workers(budget)
            for worker, build in self._client.run(_portable_build()).items():
                _require_same(build, worker)
        except BaseException as failure:
            self.close()
            if isinstance(failure, OSError | ValueError) and not isinstance(failure, PuzzleError):
                raise PuzzleError(f"cannot reach a Dask scheduler at {address}: {failure}") from None
            raise

    def close(self) -> None:
        with suppress(OSError):
            self._cleanup.close()

    def stream(
        self, work: Callable[[Task, Budget], Iterable[Outcome]], tasks: Iterable[Task], budget: Budget
    ) -> Stream[Outcome]:
        """All that each task yields, in the tasks' order. A task that is rerun gives no duplicates."""
        job = f"puzzleproof-{uuid.uuid4().hex}"
        advance = _portable_advance(remote.build())
        memory_limit = budget.memory_limit
        with warnings.catch_warnings():
            # Dask advises scattering, but scattered data dies with its worker.
            warnings.simplefilter("ignore")
            shared = self._submit(bytes, pickle.dumps(work), key=job)

        def submit(name: str, task: bytes, taken: int, digest: bytes, **placement: Any) -> Any:
            key = f"{name}-{taken}"
            return self._submit(
                advance, shared, task, name, taken, digest, memory_limit, key=key, **placement
            )

        numbered = ((f"{job}-{number}", pickle.dumps(task)) for number, task in enumerate(tasks))
        waiting: deque[tuple[str, bytes, Any]] = deque()
        while True:
            for name, task in islice(numbered, _TASKS_AHEAD_PER_THREAD * self._threads - len(waiting)):
                waiting.append((name, task, submit(name, task, 0, hashlib.sha256().digest())))
            if not waiting:
                return
            name, task, future = waiting.popleft()
            taken = 0
            digest = hashlib.sha256()
            while future is not None:
                worker, batch, finished = self._result(future, budget)
                taken += len(batch)
                digest.update(b"".join(batch))
                placement = {"workers": [worker], "allow_other_workers": True, "priority": 1}
                future = None if finished else submit(name, task, taken, digest.digest(), **placement)
                yield from map(pickle.loads, batch)

    def _connect(self, workers: int) -> Any:
        # Dask logs a traceback for each fault that is reported here in a line.
        log = logging.getLogger("distributed")
        self._cleanup.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL + 1)
        scheduler: Any = self._address
        if self._address == "local":
            self._cleanup.enter_context(dask.config.set({"logging.distributed": "critical"}))
            with _script_hidden():
                scheduler = distributed.LocalCluster(
                    n_workers=workers,
                    threads_per_worker=1,
                    host=_LOOPBACK,
                    dashboard_address=None,
                    scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0"},
                    memory_limit=None,
                    silence_logs=logging.CRITICAL,
                )
            self._cleanup.callback(scheduler.close)
        client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        self._cleanup.callback(client.close, timeout=1)
        return client

    def _wait_for_workers(self, budget: Budget) -> int:
        """Wait until the cluster has a worker, and return the number of worker threads."""
        started = time.monotonic()
        while not (threads := sum(self._client.nthreads().values())):
            budget.check()
            budget.report("Waiting for workers to join the cluster", 0)
            if time.monotonic() - started > _PATIENCE_SECONDS:
                raise PuzzleError(f"the cluster has no workers; start some with: dask worker {self._address}")
            time.sleep(_POLL_SECONDS)
        return int(threads)

    def _submit(self, *call: Any, **settings: Any) -> Any:
        if self._client.status != "running":
            raise self._lost()
        return self._client.submit(*call, **settings)

    def _result(self, future: Any, budget: Budget) -> tuple[str, list[bytes], bool]:
        """Wait for a batch. Returns the worker's address, the batch, and whether it is the task's last."""
        last_contact = time.monotonic()
        # Dask's own short timeouts can fail if the task ends just then.
        done = threading.Event()
        future.add_done_callback(lambda _: done.set())
        try:
            while True:
                budget.check()
                if done.wait(_POLL_SECONDS):
                    worker, build, batch, finished = future.result()
                    _require_same(build, worker)
                    return worker, batch, finished
                if self._client.status != "running":
                    raise self._lost()
                if time.monotonic() - last_contact > _CONNECT_SECONDS:
                    self._client.sync(self._client.scheduler.identity, callback_timeout=_PATIENCE_SECONDS)
                    self._threads = self._wait_for_workers(budget)
                    last_contact = time.monotonic()
        except distributed.KilledWorker:
            raise PuzzleError(
                "one task has brought down several workers; they may be short of memory"
            ) from None
        except (CancelledError, distributed.client.FutureCancelledError, OSError):
            raise self._lost() from None

    def _lost(self) -> PuzzleError:
        return PuzzleError(
            f"the scheduler at {self._address} was lost; a count with --checkpoint can be continued"
        )


@contextmanager
def _script_hidden() -> Iterator[None]:
    """Hide `__main__` while processes start, or each of them would run the user's script again."""
    script = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


def _require_same(build: str | None, worker: str) -> None:
    if build != remote.build():
        theirs = f"puzzleproof {build}" if build else "no puzzleproof"
        raise PuzzleError(
            f"the worker at {worker} has {theirs}, but this is {remote.build()}; "
            "install the same version on each"
        )


# These two return closures, which are pickled by value. So they run even on a worker that has another version
# of puzzleproof, or none.


def _portable_build() -> Callable[[], str | None]:
    def build() -> str | None:
        try:
            from solvers.runtime.remote import build as installed
        except ImportError:
            return None
        return installed()

    return build


def _portable_advance(expected: str) -> Callable[..., tuple[str, str | None, list[bytes], bool]]:
    build = _portable_build()

    def advance(*arguments: Any) -> tuple[str, str | None, list[bytes], bool]:
        address = distributed.get_worker().address
        if build() != expected:
            return address, build(), [], True
        from solvers.runtime.remote import advance as installed

        return address, expected, *installed(*arguments)

    return advance
