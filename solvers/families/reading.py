"""From a file to its puzzles, by the first reader that has evidence for it and accounts for every line."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from puzzles import limits
from puzzles.errors import Notice, PuzzleError, Unsupported, held_warnings, unknown, warn
from puzzles.reading import unread
from puzzles.reading.recognition import apparent_format, candidate_formats, declared_format, format_of_genre
from puzzles.reading.text import decode
from solvers.core.family import PuzzleFile
from solvers.families import extensions, family_reading, genre_formats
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
    puzzles = []
    for entry in read_entries(content, path, options):
        if isinstance(entry, PuzzleError):
            raise entry
        puzzles.append(entry)
    return puzzles


def read_entries(content: bytes | str, path: Path = Path(), options: Options = NO_OPTIONS) -> Iterable[Any]:
    """Like `read_puzzles`, but a list may be read as it is used, and has an error for each bad puzzle."""
    text = content if isinstance(content, str) else text_of(content, limits.LIST_BYTES)
    if not text or text.isspace():
        raise PuzzleError("this file is empty", 1)
    if options.format is not None:
        name = _format_named(options.format)
        if name not in extensions():
            return _read_own(genre_formats().by_extension()[name], text, options)
        return _read_as(name, text, path, options)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix[1:]
    extension = suffix if suffix in extensions() else None
    declared = declared_format(text)
    if not declared and is_genre_extension(suffix):
        return _read_own(genre_formats().by_extension()[suffix], text, options)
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
    # Genres are slow to load, so their own formats come last.
    is_pencil = options.genre is None or format_of_genre(options.genre) == "pencil"
    if is_pencil and not declared and (reader := genre_formats().by_look(text, options.genre)):
        return _read_own(reader, text, options)
    if declared == "pencil" and (puzzle := genre_formats().under_stated_genre(text, options.genre)):
        _refuse_needless("pencil", options)
        return [puzzle]
    _require_size(text)
    if not declared:
        unread.refuse_by_look(text, options.genre)
    stated = declared or extension
    if options.genre is not None:
        stated = format_of_genre(options.genre)
    if stated in failures:
        raise failures[stated]
    raise _unrecognised(text, failures)


def is_genre_extension(suffix: str) -> bool:
    return suffix not in (*extensions(), "txt", "csv", "") and suffix in genre_formats().by_extension()


class _NeedlessOption(Unsupported):
    """An option does not apply to the file. That was read, so no other reader is to be tried."""


def _format_named(written: str) -> str:
    name = str(written).lower().lstrip(".")
    name = _OTHER_NAMES.get(name, name)
    if name not in extensions() and not is_genre_extension(name):
        raise unknown("format", str(written), [*extensions(), *genre_formats().by_extension()])
    return name


def _require_size(text: str) -> None:
    """Only a list that is read as it is used may be larger."""
    if len(text) > limits.FILE_BYTES:
        raise PuzzleError(f"this is past the limit of {limits.FILE_BYTES // 2**20} MB for a file")


def _read_own(reader: Any, text: str, options: Options) -> Iterator[Any]:
    """In a format that a genre declares."""
    _refuse_needless("pencil", options)
    entries = iter(reader.read(text, options.genre))
    if (first := next(entries, None)) is None:
        raise PuzzleError(f"this file holds no {reader.genre.name}", 1)
    return chain([first], entries)


def _read_as(name: str, text: str, path: Path, options: Options) -> list[Any]:
    _require_size(text)
    file = PuzzleFile(text, name, path.parent, options.problem, options.genre, options.shape, options.module)
    with held_warnings() as messages:
        puzzles = list(family_reading(name).read(file))
    _pass_on(messages)
    _refuse_needless(name, options)
    return puzzles


def _refuse_needless(name: str, options: Options) -> None:
    if options.problem not in (None, 1) and name not in ("xmpuzzle", "xsb", "sok", "rushhour"):
        raise _NeedlessOption("--problem does not apply: it is for .xmpuzzle, Sokoban and Rush Hour files")
    if options.genre is not None and name != format_of_genre(options.genre):
        raise _NeedlessOption(f"--genre does not apply: this is read as a .{name} file")
    if options.module is not None and name != "scad":
        raise _NeedlessOption("--module does not apply: only a .scad file has modules")
    if options.shape is not None and name not in ("scad", "toml", "xmpuzzle"):
        raise _NeedlessOption("--shape does not apply: it is for a file that holds only pieces")


def text_of(data: bytes, most: int = limits.FILE_BYTES) -> str:
    return decode(_unzipped(data, most) if data.startswith(_GZIP) else data)


def _unzipped(data: bytes, most: int) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            plain = stream.read(most + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise PuzzleError(f"this gzip file is damaged: {error}") from None
    if len(plain) > most:
        raise PuzzleError(f"this expands past the limit of {most // 2**20} MB for a file")
    return plain


def _pass_on(messages: list[Notice]) -> None:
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
