"""From a file's bytes to its puzzles, by the first reader that accounts for every line."""

import gzip
import io
import zlib
from pathlib import Path
from typing import Any

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, held_warnings, warn
from puzzles.reading.recognition import apparent_format, candidate_formats, declared_format
from puzzles.reading.text import decode
from solvers.core.family import PuzzleFile
from solvers.families import extensions, family_reading

_GZIP = b"\x1f\x8b"
_MOST_WARNINGS = 10


def read_puzzles(
    data: bytes,
    path: Path = Path(),
    problem: int | None = None,
    genre: str | None = None,
    shape: Any = None,
    module: str | None = None,
) -> list[Any]:
    """`path` gives the extension, and a folder to find other files in."""
    text = text_of(data)
    if not text.strip():
        raise PuzzleError("this file is empty", 1)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix[1:]
    extension = suffix if suffix in extensions() else None
    failures: dict[str | None, PuzzleError] = {}
    for name in candidate_formats(text, extension) if genre is None else ["pencil"]:
        family = family_reading(name)
        with held_warnings() as messages:
            try:
                puzzles = list(
                    family.read(PuzzleFile(text, name, path.parent, problem, genre, shape, module))
                )
            except PuzzleError as failure:
                failures[name] = failure.with_traceback(None)  # Its frames may hold much memory.
                continue
        _pass_on(messages)
        if problem not in (None, 1) and name != "xmpuzzle":
            raise Unsupported("--problem does not apply: only an .xmpuzzle file holds several problems")
        if module is not None and name != "scad":
            raise Unsupported("--module does not apply: only a .scad file has modules")
        if shape is not None and name not in ("scad", "toml", "xmpuzzle"):
            raise Unsupported("--shape does not apply: it is for a file that holds only pieces")
        return puzzles
    raise (
        failures.get(
            "pencil" if genre is not None else declared_format(text) or extension or apparent_format(text)
        )
        or _unrecognised()
    )


def text_of(data: bytes) -> str:
    return decode(_unzipped(data) if data.startswith(_GZIP) else data)


def _unzipped(data: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            plain = stream.read(limits.FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise PuzzleError(f"this gzip file is damaged: {error}") from None
    if len(plain) > limits.FILE_BYTES:
        raise PuzzleError(f"this expands past the limit of {limits.FILE_BYTES // 2**20} MB for a file")
    return plain


def _pass_on(messages: list[str]) -> None:
    for message in messages[:_MOST_WARNINGS]:
        warn(message)
    if len(messages) > _MOST_WARNINGS:
        warn(f"and {len(messages) - _MOST_WARNINGS:,} more warnings")


def _unrecognised() -> PuzzleError:
    return PuzzleError(
        "this is no kind of puzzle that we read. Those are gardens (.samon), burrs (.burr), sliding boards "
        "(.slide), packings (.toml, .xmpuzzle, .puz, .scad), exact cover (.dlx, or a 0/1 matrix) and models "
        "(.json, .cnf); if it is one of them, give the file that extension. For a pencil puzzle, add --genre"
    )
