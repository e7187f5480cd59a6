"""A cluster worker's side of a search: it runs a task, and returns its outcomes in batches."""

import hashlib
import pickle
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from solvers.runtime import version
from solvers.runtime.budget import Budget, Stopped

_PACKAGES = ("puzzles", "constraints", "encoders", "solvers")
_BATCH_BYTES = 2**22
_BATCH_SECONDS = 1.0
_FORGET_SECONDS = 600


@cache
def build() -> str:
    """The version, with a digest of the source: two checkouts of one version may search differently."""
    root = Path(__file__).parents[2]
    digest = hashlib.sha256()
    for name in sorted(path.as_posix() for package in _PACKAGES for path in (root / package).rglob("*.py")):
        digest.update(Path(name).read_bytes().replace(b"\r\n", b"\n"))
    return f"{version.RELEASE} ({digest.hexdigest()[:8]})"


class _TaskBudget(Budget):
    """A budget that also stops the task when Dask cancels it, as when the client has gone."""

    def __init__(self, memory_limit: float | None) -> None:
        super().__init__(memory_limit=memory_limit)
        self.task_state: Any = None

    def check(self) -> None:
        if self.task_state is not None and self.task_state.state == "cancelled":
            raise Stopped("the search was cancelled")
        super().check()


@dataclass
class _Paused:
    """A task between two batches. `digest` covers the outcomes that it has returned."""

    outcomes: Iterator[Any]
    budget: _TaskBudget
    digest: Any
    since: float = 0.0


_paused: dict[tuple[str, int], _Paused] = {}
_unpickled_work = lru_cache(maxsize=2)(pickle.loads)


def advance(
    work: bytes, task: bytes, name: str, taken: int, taken_digest: bytes, memory_limit: float | None
) -> tuple[list[bytes], bool]:
    """The pickled outcomes after the first `taken`, and whether they are the task's last.

    A task that another worker began is run again from its start, and must repeat what it gave before.
    """
    from distributed import get_worker

    _forget_stale()
    job = _paused.pop((name, taken), None)
    resumed = job is not None
    if job is None:
        budget = _TaskBudget(memory_limit)
        job = _Paused(iter(_unpickled_work(work)(pickle.loads(task), budget)), budget, hashlib.sha256())
    worker = get_worker()
    job.budget.task_state = worker.state.tasks.get(worker.get_current_task())
    if not resumed:
        for outcome in islice(job.outcomes, taken):
            job.digest.update(pickle.dumps(outcome))
    if job.digest.digest() != taken_digest:
        raise Stopped("a worker was lost part-way through a listing, which could not be taken up again")
    batch = []
    size = 0
    started = time.monotonic()
    for outcome in job.outcomes:
        batch.append(pickle.dumps(outcome))
        job.digest.update(batch[-1])
        size += len(batch[-1])
        # Never pause after the first outcome: most tasks have only one, and a pause costs a round trip.
        if len(batch) > 1 and (size > _BATCH_BYTES or time.monotonic() - started > _BATCH_SECONDS):
            job.since = time.monotonic()
            _paused[name, taken + len(batch)] = job
            return batch, False
    return batch, True


def _forget_stale() -> None:
    for key, job in list(_paused.items()):
        if time.monotonic() - job.since > _FORGET_SECONDS:
            _paused.pop(key, None)
