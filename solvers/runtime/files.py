"""Output files, written whole or not at all."""

from __future__ import annotations

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from puzzles.errors import PuzzleError

PathLike = str | os.PathLike[str]

_PAUSES_SECONDS = (0.01, 0.03, 0.1, 0.3, 1.0)


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once the block has ended well."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A pipe or a device can only be written through.
            with Path(path).open("wb") as stream:
                yield stream
            return
        final = Path(path).resolve()
        final.parent.mkdir(parents=True, exist_ok=True)
        draft = final.with_name(f".{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            rename(draft, final)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise PuzzleError(f"cannot write: {error.strerror or error}", file=str(path)) from error


def rename(source: Path, target: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for pause in _PAUSES_SECONDS:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)


def write_file(path: PathLike, content: str | bytes) -> None:
    with replacing(path) as stream:
        stream.write(content.encode(errors="replace") if isinstance(content, str) else content)


def refuse_overwrite(path: PathLike, force: bool) -> None:
    if not force and Path(path).exists():
        raise PuzzleError("already exists; choose another name, or add --force to replace it", file=str(path))
