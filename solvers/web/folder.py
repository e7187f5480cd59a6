"""The one folder that the editor reads and writes.

A stamp is a hash of a file as a page last saw it. A file whose stamp has changed is not replaced without the
user's consent.
"""

import hashlib
import re
import threading
from pathlib import Path
from typing import Any

import solvers
from puzzles.errors import PuzzleError, held_warnings
from puzzles.named_files import confined_to
from puzzles.packing import Packing
from puzzles.packing.toml_writer import write_packing
from solvers.families import extensions, family_of
from solvers.families.reading import text_of
from solvers.runtime.files import read_bytes, write_file
from solvers.web.drawings import Drawing, drawing_of, puzzle_of

_WORD = re.compile(r"[^\W\d_]{3,}")
_REMARK = re.compile(r"(^|\s)(;|//)")
# Words that saving may drop from a file without losing anything.
_DEFAULTS = {
    "genre",
    "garden",
    "rule",
    "plain",
    "lattice",
    "square",
    "count",
    "flip",
    "true",
    "shape",
    "clues",
}
_LINES_SHOWN = 5


class NeedsConsent(Exception):
    """`key` is what the page sends back if the user agrees."""

    def __init__(self, key: str, question: str) -> None:
        super().__init__(question)
        self.key = key


def stamp_of(path: Path) -> str | None:
    return hashlib.sha256(read_bytes(path)).hexdigest() if path.exists() else None


def _written(puzzle: object, path: Path) -> tuple[str, str]:
    """The extension and the text. A burr stays TOML if its file's name says so."""
    if isinstance(puzzle, Packing) and path.suffix.lower() == ".toml":
        return "toml", write_packing(puzzle)
    return family_of(puzzle).write(puzzle)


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

    def files(self) -> list[str]:
        not_drawn = {"slide", "dlx", "json", "cnf", "wcnf", "blocks", "rushhour", "xsb", "sok"}
        known = set(extensions()) - not_drawn
        return sorted(
            path.name for path in self.root.iterdir() if path.suffix[1:].lower() in known and path.is_file()
        )

    def open(self, name: str) -> dict[str, Any]:
        path = self.inside(name)
        stamp = stamp_of(path)
        with held_warnings() as warnings:
            drawing = drawing_of(self._load(path))
        return {"drawing": drawing, "file": name, "stamp": stamp, "warnings": warnings}

    def _load(self, path: Path) -> object:
        if not path.is_file():
            raise PuzzleError(f"there is no file {path.name!r}")
        with confined_to(self.root):
            return solvers.load(path)

    def save(self, name: str, drawing: Drawing, stamp: str | None, agreed: list[str]) -> dict[str, Any]:
        """A name gets the extension of its kind, so a file in another program's format is never replaced."""
        puzzle = puzzle_of(drawing)
        path = Path(name.strip())
        extension, text = _written(puzzle, path)
        if not path.stem or path.stem.startswith("."):
            raise PuzzleError("the file needs a name")
        if path.suffix.lower() != f".{extension}":
            stem = path.stem if path.suffix[1:].lower() in extensions() else path.name
            path, stamp = path.with_name(f"{stem}.{extension}"), None
        with self._writing:
            target = self.inside(path)
            now = stamp_of(target)
            if now not in (None, stamp) and f"replace {now}" not in agreed:
                cause = "has changed since you opened it" if stamp else "is already there"
                raise NeedsConsent(f"replace {now}", f"{path} {cause}. Replace it?")
            if now and now == stamp and "drop" not in agreed:
                self._ask_before_dropping(target, path)
            write_file(target, text)
            return {"file": path.as_posix(), "stamp": stamp_of(target)}

    def _ask_before_dropping(self, file: Path, name: Path) -> None:
        lost = self._lines_not_kept(file)
        if not lost:
            return
        lines = "\n".join(line[:100] for line in lost[:_LINES_SHOWN])
        if len(lost) > _LINES_SHOWN:
            lines += "\n…"
        raise NeedsConsent(
            "drop", f"The editor does not keep these lines of {name} as they are. Save anyway?\n{lines}"
        )

    def _lines_not_kept(self, path: Path) -> list[str]:
        """The lines with remarks, or with words that are gone once the file is read and written."""
        with held_warnings():
            _, written = _written(self._load(path), path)
        kept = _DEFAULTS.union(_WORD.findall(written.lower()))
        lines = set(written.splitlines())
        return [
            line.strip()
            for line in text_of(read_bytes(path)).splitlines()
            if line not in lines
            and (_REMARK.search(line) or not kept.issuperset(_WORD.findall(line.lower())))
        ]
