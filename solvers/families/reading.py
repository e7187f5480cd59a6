"""From a file to its puzzles, by the first reader that has evidence for it and accounts for every line."""

import gzip
import io
import zlib
from pathlib import Path
from typing import Any

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, held_warnings, unknown, warn
from puzzles.reading import unread
from puzzles.reading.recognition import apparent_format, candidate_formats, declared_format, format_of_genre
from puzzles.reading.text import decode
from solvers.core.family import PuzzleFile
from solvers.families import extensions, family_reading
from solvers.runtime.options import NO_OPTIONS, Options

_GZIP = b"\x1f\x8b"
_MOST_WARNINGS = 10
# As `export --to` and a `genre:` line call them.
_OTHER_NAMES = {
    "dimacs": "cnf",
    "pzprv3": "pencil",
    "puzzlink": "pencil",
    "garden": "samon",
    "board": "slide",
    "sokoban": "xsb",
}


def read_puzzles(content: bytes | str, path: Path = Path(), options: Options = NO_OPTIONS) -> list[Any]:
    """The puzzles in a file's content. `path` gives the extension, and a folder to find other files in."""
    text = content if isinstance(content, str) else text_of(content)
    if not text.strip():
        raise PuzzleError("this file is empty", 1)
    if options.format is not None:
        return _read_as(_format_named(options.format), text, path, options)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix[1:]
    extension = suffix if suffix in extensions() else None
    declared = declared_format(text)
    if not declared:
        unread.refuse_by_extension(suffix)
    candidates = (
        candidate_formats(text, extension) if options.genre is None else [format_of_genre(options.genre)]
    )
    failures: dict[str, PuzzleError] = {}
    for name in candidates:
        try:
            return _read_as(name, text, path, options)
        except _NeedlessOption:
            raise
        except PuzzleError as failure:
            failures[name] = failure.with_traceback(None)  # Its frames may hold much memory.
    if not declared:
        unread.refuse_by_look(text, options.genre)
    stated = declared or extension
    if options.genre is not None:
        stated = format_of_genre(options.genre)
    if stated in failures:
        raise failures[stated]
    raise _unrecognised(text, failures)


class _NeedlessOption(Unsupported):
    """An option does not apply to the file. That was read, so no other reader is to be tried."""


def _format_named(written: str) -> str:
    name = str(written).lower().lstrip(".")
    name = _OTHER_NAMES.get(name, name)
    if name not in extensions():
        raise unknown("format", str(written), extensions())
    return name


def _read_as(name: str, text: str, path: Path, options: Options) -> list[Any]:
    file = PuzzleFile(text, name, path.parent, options.problem, options.genre, options.shape, options.module)
    with held_warnings() as messages:
        puzzles = list(family_reading(name).read(file))
    _pass_on(messages)
    if options.problem not in (None, 1) and name not in ("xmpuzzle", "xsb", "sok", "rushhour"):
        raise _NeedlessOption("--problem does not apply: it is for .xmpuzzle, Sokoban and Rush Hour files")
    if options.genre is not None and name != format_of_genre(options.genre):
        raise _NeedlessOption(f"--genre does not apply: this is read as a .{name} file")
    if options.module is not None and name != "scad":
        raise _NeedlessOption("--module does not apply: only a .scad file has modules")
    if options.shape is not None and name not in ("scad", "toml", "xmpuzzle"):
        raise _NeedlessOption("--shape does not apply: it is for a file that holds only pieces")
    return puzzles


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


def _unrecognised(text: str, failures: dict[str, PuzzleError]) -> PuzzleError:
    look = apparent_format(text)
    if look in failures:
        guess = f"this was read as a .{look} file, by its look; if it is none, add --format or --genre"
        return PuzzleError(f"{failures[look].cause} ({guess})", failures[look].line, failures[look].file)
    return PuzzleError(
        "this shows no kind of puzzle that we read. If it is one, say which with --format: samon (a garden), "
        "burr, slide (a sliding board), blocks, rushhour, xsb (Sokoban), "
        "toml, xmpuzzle, puz or scad (a packing), "
        "dlx or matrix (exact cover), or json, cnf or wcnf (a model). For a pencil puzzle, add --genre"
    )
