"""From a file's bytes to its puzzles.

The first reader that accounts for every line wins. They are tried in this order: the one that the text
declares, the extension's, and then garden, burr, board, `.puz`, 0/1 matrix and DLX.
"""

from __future__ import annotations

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, held_warnings, warn
from puzzles.recognition import apparent_format, could_be_dlx, declared_format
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
    "cnf": Deferred("solvers.own_models:read_cnf"),
    "matrix": Deferred("puzzles.cover.matrix:read_matrix"),
}
EXTENSIONS = tuple(kind for kind in _READERS if kind != "matrix")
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
    declared, look = declared_format(text), apparent_format(text)
    failures: dict[str | None, PuzzleError] = {}
    for kind in dict.fromkeys(_candidates(text, declared, hint, look)):
        with held_warnings() as messages:
            try:
                puzzles = _read(kind, data, text, path.parent, problem)
            except PuzzleError as failure:
                failures[kind] = failure.with_traceback(None)  # Its frames may hold much memory.
                continue
        # Nearly any line of words is a DLX file with no options.
        if kind == "dlx" and not puzzles[0].options and (hint != "dlx" or _reads_as(look, data, text)):
            continue
        if problem not in (None, 1) and kind != "xmpuzzle":
            raise Unsupported("--problem does not apply: only an .xmpuzzle file holds several problems")
        _pass_on(messages)
        return puzzles
    raise failures.get(declared) or failures.get(hint) or failures.get(look) or _unrecognised()


def _candidates(text: str, declared: str | None, hint: str, look: str | None) -> Iterator[str]:
    if declared:
        yield from (declared, "dlx")
        return
    if hint in EXTENSIONS:
        yield hint
    yield from ("samon", "burr", "slide")
    # The last three take so much that a garden, burr or board with a mistake in it could pass as one.
    if look == "puz":
        yield look
    if look in ("matrix", "slide") and hint not in ("burr", "slide"):
        yield "matrix"
    if look not in ("samon", "burr") and could_be_dlx(text, hint == "slide"):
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


def _unrecognised() -> PuzzleError:
    return PuzzleError(
        "this is no kind of puzzle that we read. Those are gardens (.samon), burrs (.burr), sliding boards "
        "(.slide), packings (.toml, .xmpuzzle, .puz), exact cover (.dlx, or a 0/1 matrix) and models "
        "(.json, .cnf); if it is one of them, give the file that extension"
    )
