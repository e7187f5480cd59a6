"""Drafts: the unsaved work of the editor's tabs, a file for each.

A tab holds the draft that it works on, and no other tab may replace or delete that. A hold is a lock on a
file, so it also binds a second editor on the same folder, and ends when the editor's process does.
"""

import json
import re
import secrets
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from puzzles.errors import PuzzleError
from solvers.runtime.files import read_bytes, write_file
from solvers.web.folder import Folder, stamp_of

DRAFTS = ".puzzleproof-drafts"
VERSION = 1


class _Hold(NamedTuple):
    holder: str | None
    lock: BaseFileLock


class Drafts:
    """A page names a draft by its `id` and `stamp`, and names itself by a random `holder`."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._holds: dict[Path, _Hold] = {}
        self._changing = threading.Lock()

    def listed(self) -> list[dict[str, Any]]:
        """Newest first. A draft is `outdated` if its file has changed since the work on it began."""
        found = []
        with self._changing:
            for path in self._folder.inside(DRAFTS).glob("*.json"):
                with suppress(PuzzleError, OSError, ValueError):
                    found.append(self._entry(self._path(path.stem)))
        return sorted(found, key=lambda each: -each["time"])

    def keep(
        self, draft: dict[str, str] | None, work: dict[str, Any] | None, holder: str | None = None
    ) -> dict[str, Any] | None:
        """Store a page's work as its draft, or delete the draft if `work` is None.

        A draft that another tab holds or has changed is left alone, and the work goes into a new one.
        """
        with self._changing:
            path = self._take_up(draft, holder) if draft else None
            if work is None:
                if path:
                    path.unlink()
                    self._release(path)
                return None
            if path is None:
                path = self._path(secrets.token_hex(8))
                self._hold(path, holder)
            text = json.dumps({"version": VERSION, **work})
            # Skip an unchanged draft, so that merely opening one does not make it newer.
            if not path.exists() or read_bytes(path) != text.encode():
                write_file(path, text)
            return {"id": path.stem, "stamp": stamp_of(path)}

    def leave(self, holder: str) -> None:
        """The tab has closed, or has turned to another drawing. Its draft stays, for any tab to take up."""
        with self._changing:
            for path in [path for path, hold in self._holds.items() if hold.holder == holder]:
                self._release(path)

    def _entry(self, path: Path) -> dict[str, Any]:
        work = json.loads(read_bytes(path))
        if not isinstance(work, dict):
            raise PuzzleError("this is not a draft")
        return {
            "work": work,
            "draft": {"id": path.stem, "stamp": stamp_of(path)},
            "time": path.stat().st_mtime,
            "held": self._is_held(path),
            "outdated": self._is_outdated(work),
        }

    def _is_outdated(self, work: dict[str, Any]) -> bool:
        if not work.get("file"):
            return False
        try:
            return stamp_of(self._folder.inside(work["file"])) != work.get("stamp")
        except PuzzleError:
            return True

    def _take_up(self, draft: dict[str, str], holder: str | None) -> Path | None:
        """The draft's file, if it is as the page last saw it, and no other tab holds it."""
        path = self._path(draft["id"])
        if not self._hold(path, holder):
            return None
        if path.exists() and stamp_of(path) == draft["stamp"]:
            return path
        self._release(path)
        return None

    def _is_held(self, path: Path) -> bool:
        if path in self._holds:
            return True
        if not path.with_suffix(".lock").exists():
            return False
        if not self._hold(path, None):
            return True
        self._release(path)
        return False

    def _hold(self, path: Path, holder: str | None) -> bool:
        if path in self._holds:
            return self._holds[path].holder == holder
        path.parent.mkdir(exist_ok=True)
        lock = FileLock(self._folder.inside(path.with_suffix(".lock")), timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return False
        self._holds[path] = _Hold(holder, lock)
        return True

    def _release(self, path: Path) -> None:
        self._holds.pop(path).lock.release()
        with suppress(OSError):
            path.with_suffix(".lock").unlink(missing_ok=True)
            path.parent.rmdir()

    def _path(self, name: str) -> Path:
        if not re.fullmatch("[0-9a-f]{16}", name):
            raise PuzzleError("there is no such draft")
        return self._folder.inside(f"{DRAFTS}/{name}.json")
