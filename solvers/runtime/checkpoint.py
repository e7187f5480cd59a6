"""A count's tasks and their outcomes, kept in a file so that the count can continue."""

import hashlib
import json
import time
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import MISSING, Field, dataclass, field, fields, is_dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from puzzles.errors import PuzzleError
from solvers.runtime.files import write_file

FORMAT = "puzzleproof-checkpoint"
VERSION = 1
_SAVE_SECONDS = 1.0


@dataclass
class TaskLog:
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
        """Save only if something has changed, since a garden's frontier can be many megabytes."""
        if self.unsaved:
            self.unsaved = False
            self.save()
            self.saved_at = time.monotonic()


@contextmanager
def stored_log(
    path: Path, identity: str, label: str, split: Callable[[], Sequence[Any]], add: Callable[[str, int], None]
) -> Iterator[TaskLog]:
    """Open the log of the job named `label` in a checkpoint file, or start one with the tasks from `split`.

    `identity` is the question's `fingerprint`, and `add` adds to one of the run's statistics.
    """
    question = _digest(identity)
    with _locked(path):
        jobs = _read(path, question)
        stored = jobs.get(label) or {"tasks": split(), "outcomes": []}
        log = TaskLog(stored["tasks"], dict(stored["outcomes"]))
        add("tasks_resumed", len(log.outcomes))

        def save() -> None:
            jobs[label] = {"tasks": log.tasks, "outcomes": sorted(log.outcomes.items())}
            content = {"format": FORMAT, "version": VERSION, "question": question, "jobs": jobs}
            write_file(path, json.dumps(content | {"digest": _digest(json.dumps(jobs))}))

        log.save = save
        if label not in jobs:
            save()
        try:
            yield log
        finally:
            log.flush()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Lock the checkpoint. The system frees the lock if the process dies, even by `kill -9`."""
    from filelock import FileLock, Timeout  # Slow to load, and most runs have no checkpoint.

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
    """The jobs in a checkpoint file, by label. A missing or empty file has none."""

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


def fingerprint(*values: Any) -> str:
    """Text that identifies a puzzle and a question. Renaming a field changes it, and breaks checkpoints."""
    return json.dumps(_as_json(values))


def _as_json(value: Any) -> Any:
    """A canonical JSON form.

    Fields at their defaults are left out, so that a later release may add fields.
    """
    if is_dataclass(value):
        changed = {
            each.name: getattr(value, each.name)
            for each in fields(value)
            if each.compare and getattr(value, each.name) != _default(each)
        }
        return {name: _as_json(changed[name]) for name in sorted(changed)}
    if isinstance(value, Mapping):
        return _as_json(sorted(value.items()))
    if isinstance(value, Set):
        return _as_json(sorted(value))
    if isinstance(value, list | tuple):
        return [_as_json(entry) for entry in value]
    if isinstance(value, Fraction):
        return str(value)
    return value


def _default(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()
