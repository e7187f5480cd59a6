"""The one folder that the editor reads and writes.

A stamp is a hash of a file as a page last saw it. A file whose stamp has changed is not replaced without the
user's consent.
"""

import hashlib
import os
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from puzzles import limits
from puzzles.errors import PuzzleError, held_warnings
from puzzles.named_files import confined_to
from solvers.families import extensions, genre_formats
from solvers.families.reading import text_of
from solvers.runtime.files import read_bytes, write_file
from solvers.web.drawings import puzzle_of
from solvers.web.kinds.kind import Drawing
from solvers.web.opening import MOST_LISTED, opened, puzzle_in, titles_in
from solvers.web.writing import lines_not_kept, loss_in_writing, written

_NOT_DRAWN = {"dlx", "matrix", "json", "cnf", "wcnf"}
_MOST_ENTRIES_SEEN = 20_000
_LINES_SHOWN = 5


class NeedsConsent(Exception):
    """`key` is what the page sends back if the user agrees."""

    def __init__(self, key: str, question: str) -> None:
        super().__init__(question)
        self.key = key


def stamp_of(path: Path) -> str | None:
    return hashlib.sha256(read_bytes(path, limits.LIST_BYTES)).hexdigest() if path.exists() else None


def _puzzle_extensions() -> set[str]:
    return {*extensions(), *genre_formats().by_extension(), "pzprv3", "txt", "csv"} - _NOT_DRAWN


def _entries_under(root: Path) -> Iterator[os.DirEntry[str]]:
    """The nearest first. Hidden folders, and links to folders, are not entered."""
    folders = deque([os.fspath(root)])
    while folders:
        with suppress(OSError), os.scandir(folders.popleft()) as entries:
            for entry in entries:
                if not entry.name.startswith("."):
                    yield entry
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._writing = threading.Lock()

    def inside(self, name: str | Path) -> Path:
        """Resolve a name, and refuse it if it leads out of the folder, even by a symbolic link."""
        path = (self.root / name).resolve()
        if not path.is_relative_to(self.root):
            raise PuzzleError(f"{str(name)[:60]!r} is outside the folder that the editor was given")
        return path

    def files(self) -> dict[str, Any]:
        """The puzzles' files, here and in folders. If it `has_more`, there were too many to look through."""
        suffixes = tuple(f".{each}{packed}" for each in _puzzle_extensions() for packed in ("", ".gz"))
        entries = list(islice(_entries_under(self.root), _MOST_ENTRIES_SEEN))
        names = [
            Path(entry.path).relative_to(self.root).as_posix()
            for entry in entries
            if entry.name.lower().endswith(suffixes) and entry.is_file()
        ]
        names.sort(key=lambda name: (name.count("/"), name))
        return {"files": names, "has_more": len(entries) == _MOST_ENTRIES_SEEN}

    def stamp(self, name: str) -> str | None:
        return stamp_of(self.inside(name))

    def open(self, name: str, problem: int | None = None, genre: str | None = None) -> dict[str, Any]:
        """Of a file with several puzzles it lists the `problems`, and the page asks again for one.

        That one has no file of its own, so that saving it cannot replace the others.
        """
        path = self.inside(name)
        try:
            if not path.is_file():
                raise PuzzleError("there is no such file")
            content = read_bytes(path, limits.LIST_BYTES)
            with confined_to(self.root):
                if problem is None and len(titles := titles_in(content, path, genre)) > 1:
                    return _choice_of(titles, name)
                found = opened(lambda: puzzle_in(content, path, problem, genre))
        except PuzzleError as error:
            error.file = name
            if genre is None and "--genre" in error.cause:
                raise NeedsConsent(
                    "genre", f"{error}\n\nIf it is a pencil puzzle, choose its genre."
                ) from error
            raise
        if problem is None:
            return found | {"file": name, "stamp": hashlib.sha256(content).hexdigest()}
        return found | {"suggested": f"{Path(name).stem}-{problem}"}

    def save(self, name: str, drawing: Drawing, stamp: str | None, agreed: list[str]) -> dict[str, Any]:
        """A name gets the extension of its kind, so a file in another program's format is never replaced."""
        puzzle = puzzle_of(drawing)
        path = Path(name.strip())
        extension, text = written(puzzle, path)
        if not path.stem or path.stem.startswith("."):
            raise PuzzleError("the file needs a name")
        if path.suffix.lower() != f".{extension}":
            stem = path.stem if path.suffix[1:].lower() in _puzzle_extensions() else path.name
            path, stamp = path.with_name(f"{stem}.{extension}"), None
        with self._writing:
            target = self.inside(path)
            for key, question in self._doubts(path, stamp, loss_in_writing(puzzle, extension, text)):
                if key not in agreed:
                    raise NeedsConsent(key, question)
            write_file(target, text)
            return {"file": path.as_posix(), "stamp": stamp_of(target)}

    def _doubts(self, name: Path, stamp: str | None, loss: str | None) -> Iterator[tuple[str, str]]:
        """What the user must agree to before this file is written."""
        target = self.inside(name)
        if loss:
            yield "loss", f"Save anyway? Note that {loss}."
        if not target.parent.exists():
            yield (
                "folder",
                f"There is no folder {name.parent.as_posix()}. Make it, and save {name.name} there?",
            )
        if (now := stamp_of(target)) is None:
            return
        if now != stamp:
            cause = (
                "has changed since you opened it" if stamp else f"is already there{self._contents(target)}"
            )
            yield f"replace {now}", f"{name.as_posix()} {cause}. Replace it?"
        elif lost := self._lines_not_kept(target):
            lines = [line[:100] for line in lost[:_LINES_SHOWN]]
            if len(lost) > _LINES_SHOWN:
                lines.append("…")
            question = f"The editor does not keep these lines of {name.as_posix()} as they are. Save anyway?"
            yield "drop", "\n".join([question, *lines])

    def _contents(self, path: Path) -> str:
        with suppress(PuzzleError), confined_to(self.root):
            if len(titles_in(read_bytes(path), path)) > 1:
                return ", and holds several puzzles, which this one alone would replace"
        return ""

    def _lines_not_kept(self, path: Path) -> list[str]:
        content = read_bytes(path)
        try:
            with held_warnings(), confined_to(self.root):
                extension, rewritten = written(puzzle_in(content, path, None), path)
        except PuzzleError:
            # The user had it saved so, or a mesh that it names has gone.
            extension, rewritten = "", ""
        return lines_not_kept(text_of(content), extension, rewritten)


def _choice_of(titles: list[str], name: str) -> dict[str, Any]:
    count = f"{len(titles):,} puzzles"
    if len(titles) > MOST_LISTED:
        count = f"more puzzles than the {MOST_LISTED:,} that are listed"
    problems = [
        str(number) if title in ("", str(number)) else f"{number}: {title}"
        for number, title in enumerate(titles[:MOST_LISTED], 1)
    ]
    return {"problems": problems, "question": f"{name} holds {count}. Which one? It is saved to a new file."}
