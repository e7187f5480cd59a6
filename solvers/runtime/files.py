"""Input files, read within the limit on size, and output files, written whole or not at all."""

import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from puzzles import limits
from puzzles.errors import PuzzleError, held_warnings, warn
from puzzles.named_files import open_input

PathLike = str | os.PathLike[str]

STANDARD_INPUT = "-"
_PAUSES_SECONDS = (0.01, 0.03, 0.1, 0.3, 1.0)


def read_bytes(source: str | os.PathLike[str], most: int = limits.FILE_BYTES) -> bytes:
    """Read a file, or standard input for "-". Refuse one that is past the limit on size."""
    try:
        if source == STANDARD_INPUT:
            data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        else:
            with open_input(Path(source)) as stream:
                data = stream.read(most + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise PuzzleError(f"cannot read: {cause}", file=os.fspath(source)) from None
    if len(data) > most:
        cause = f"this is past the limit of {most // 2**20} MB for a file"
        raise PuzzleError(cause, file=os.fspath(source))
    return data


def is_pipe(source: object) -> bool:
    """Whether it names a file that can be read only once."""
    if not isinstance(source, str | os.PathLike):
        return False
    # `Path.is_fifo` raises for a text that is too long to be a name.
    return source == STANDARD_INPUT or (os.path.exists(source) and Path(source).is_fifo())  # noqa: PTH110


@contextmanager
def blaming(label: str) -> Iterator[None]:
    """Attach a file's name to the errors and warnings that the block raises."""
    name = "standard input" if label == STANDARD_INPUT else label
    try:
        with held_warnings() as messages:
            yield
    except PuzzleError as error:
        error.file = error.file or name
        raise
    for message in messages:
        warn(f"{name}: {message}")


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Write a file atomically: `path` is replaced only if the block ends without an error."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A pipe or a device cannot be replaced, so write to it directly.
            with Path(path).open("wb") as stream:
                yield stream
            return
        final = Path(path).resolve()
        final.parent.mkdir(parents=True, exist_ok=True)
        temporary = final.with_name(f".{secrets.token_hex(6)}.part")
        try:
            with temporary.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            rename(temporary, final)
        finally:
            with suppress(OSError):
                temporary.unlink()
    except OSError as error:
        raise PuzzleError(f"cannot write: {error.strerror or error}", file=str(path)) from error


def rename(source: Path, target: Path) -> None:
    """Rename with retries.

    Windows refuses while another program, such as a virus scanner, has a file open.
    """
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
