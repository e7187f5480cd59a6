"""From a file's bytes to its puzzles. The kind comes from the content, with the extension as a hint."""

from __future__ import annotations

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, held_warnings, warn
from puzzles.recognition import recognise
from puzzles.text import decode
from solvers.family import Deferred

_READERS = {
    "samon": Deferred("puzzles.garden.samon:read_garden"),
    "burr": Deferred("puzzles.packing.burr:read_burr"),
    "toml": Deferred("puzzles.packing.toml_format:read_packing"),
    "puz": Deferred("puzzles.packing.puz:read_puz"),
    "xmpuzzle": Deferred("puzzles.packing.xmpuzzle:read_xmpuzzle"),
    "slide": Deferred("puzzles.board.slide:read_boards"),
    "dlx": Deferred("puzzles.cover.dlx:read_cover"),
    "json": Deferred("solvers.own_models:read_model"),
}
EXTENSIONS = tuple(_READERS)
_TYPED = ("samon", "burr", "toml")
_GZIP = b"\x1f\x8b"
_MOST_WARNINGS = 10


def read_puzzles(data: bytes, path: Path = Path(), problem: int | None = None) -> list[Any]:
    """Only a list of boards holds more than one. `path` gives the hint, and a folder to find meshes in."""
    data = _unzipped(data) if data.startswith(_GZIP) else data
    text = decode(data)
    if not text.strip():
        raise PuzzleError("this file is empty", 1)
    hint = Path(path.name.lower().removesuffix(".gz")).suffix[1:]
    look = recognise(text)
    failures: dict[str, PuzzleError] = {}
    for kind in dict.fromkeys(_candidates(text, hint, look)):
        with held_warnings() as messages:
            try:
                puzzles = _read(kind, data, text, path.parent, problem)
            except PuzzleError as failure:
                failures[kind] = failure
                continue
        # Nearly any line of words is a DLX file with no options.
        if kind == "dlx" and not puzzles[0].options and (hint != "dlx" or _reads_as(look, data, text)):
            continue
        if problem not in (None, 1) and kind != "xmpuzzle":
            raise Unsupported("--problem does not apply: only an .xmpuzzle file holds several problems")
        _pass_on(messages)
        return puzzles
    raise failures.get(hint) or failures.get(look or "") or _unrecognised(text, failures.get("dlx"))


def _candidates(text: str, hint: str, look: str | None) -> Iterator[str]:
    if hint == "dlx":
        yield hint
    if look:
        yield look
    if hint in _READERS:
        yield hint
    # A garden or a board with a slip in it can be valid DLX, and must not pass as that.
    ragged = len({len(line.split()) for line in text[:10_000].splitlines() if line.strip()}) > 1
    if look is None or (look == "slide" and hint != "slide" and ragged):
        yield "dlx"


def _read(kind: str, data: bytes, text: str, folder: Path, problem: int | None) -> list[Any]:
    reader = _READERS[kind]
    if kind in _TYPED:
        limits.enforce(len(text), limits.TYPED_BYTES, f"characters for a .{kind} file")
    if kind == "xmpuzzle":
        return [reader(data, problem)]
    if kind == "toml":
        return [reader(text, folder)]
    return list(reader(text)) if kind == "slide" else [reader(text)]


def _reads_as(kind: str | None, data: bytes, text: str) -> bool:
    try:
        with held_warnings():
            return kind is not None and bool(_read(kind, data, text, Path(), None))
    except PuzzleError:
        return False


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


def _unrecognised(text: str, as_dlx: PuzzleError | None) -> PuzzleError:
    advice = f"give the file one of the extensions {', '.join('.' + kind for kind in EXTENSIONS)}"
    if as_dlx is None or "\0" in text:
        return PuzzleError(f"this is no kind of puzzle that is known; {advice}", 1)
    return PuzzleError(f"read as DLX text, {as_dlx.cause}. If it is another kind, {advice}", as_dlx.line)
