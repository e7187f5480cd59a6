"""A count's tasks and their outcomes, kept in a file so that the count can continue."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from puzzles.errors import PuzzleError
from solvers.runtime.files import write_file

if TYPE_CHECKING:
    from solvers.runtime.run import Run

FORMAT = "puzzleproof-checkpoint"
VERSION = 1
_SAVE_SECONDS = 1.0


@dataclass
class Ledger:
    """Outcomes are kept by task, so a task that ran twice is counted once."""

    tasks: Sequence[Any]
    outcomes: dict[int, Any] = field(default_factory=dict)
    save: Callable[[], None] = lambda: None
    saved_at: float = 0.0
    unsaved: bool = False

    def waiting(self) -> list[int]:
        return [index for index in range(len(self.tasks)) if index not in self.outcomes]

    def record(self, index: int, outcome: Any) -> None:
        self.outcomes[index] = outcome
        self.unsaved = True
        if time.monotonic() - self.saved_at > _SAVE_SECONDS:
            self.flush()

    def flush(self) -> None:
        """A garden's frontier can be many megabytes, so it is never written twice."""
        if self.unsaved:
            self.unsaved = False
            self.save()
            self.saved_at = time.monotonic()


@contextmanager
def ledger(run: Run, label: str, split: Callable[[], Sequence[Any]]) -> Iterator[Ledger]:
    """The ledger of one job, from the run's checkpoint if it has one."""
    if run.options.checkpoint is None:
        yield Ledger(split())
        return
    path = Path(run.options.checkpoint)
    question = _digest(run.identity())
    with _held(path):
        jobs = _read(path, question)
        stored = jobs.get(label) or {"tasks": split(), "outcomes": []}
        book = Ledger(stored["tasks"], dict(stored["outcomes"]))
        run.add("tasks_resumed", len(book.outcomes))

        def save() -> None:
            jobs[label] = {"tasks": book.tasks, "outcomes": sorted(book.outcomes.items())}
            content = {"format": FORMAT, "version": VERSION, "question": question, "jobs": jobs}
            write_file(path, json.dumps(content | {"digest": _digest(json.dumps(jobs))}))

        book.save = save
        if label not in jobs:
            save()
        try:
            yield book
        finally:
            book.flush()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


@contextmanager
def _held(path: Path) -> Iterator[None]:
    """The system frees this lock when its process dies, so `kill -9` leaves nothing to clear."""
    from filelock import FileLock, Timeout

    lock = FileLock(f"{path}.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise PuzzleError("another run is using this checkpoint", file=str(path)) from None
    except OSError as error:
        raise PuzzleError(f"cannot write: {error.strerror}", file=str(path)) from error
    try:
        yield
    finally:
        lock.release()


def _read(path: Path, question: str) -> dict[str, Any]:
    def refusal(cause: str) -> PuzzleError:
        return PuzzleError(f"{cause}; name another file for --checkpoint", file=str(path))

    if not path.exists() or path.stat().st_size == 0:
        return {}
    try:
        stored = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise refusal("this is not a checkpoint, or it is damaged")
    if stored.get("version") != VERSION:
        raise refusal(f"this checkpoint has format version {stored.get('version')}, from a later release")
    if stored.get("digest") != _digest(json.dumps(stored.get("jobs"))):
        raise refusal("this checkpoint is damaged")
    if stored.get("question") != question:
        raise refusal("this checkpoint is for another puzzle or question")
    return dict(stored["jobs"])
