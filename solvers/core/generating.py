"""What every generator shares: the size that is asked for, and the files that it will write."""

import math
import os
import re
from collections.abc import Sequence
from pathlib import Path

from puzzles.errors import PuzzleError
from puzzles.reading.text import fold
from solvers.runtime.files import PathLike, refuse_overwrite

MOST_PUZZLES = 100_000
_PATIENCE_SECONDS = 60.0


def parse_size(size: str | Sequence[int], example: str = "7x7", flag: str = "--size") -> tuple[int, ...]:
    """The sides in `7x9` or `(7, 9)`. There must be as many as `example` has."""
    written = size if isinstance(size, str) else "x".join(map(str, size))
    sides = re.split(r"[x×*,]", fold(written).lower())
    numbers = [int(side) if re.fullmatch(r"\s*[0-9]{1,9}\s*", side) else 0 for side in sides]
    if len(numbers) != len(example.split("x")) or 0 in numbers:
        raise PuzzleError(f"{flag} takes sides of 1 or more, written like {example}, not {str(size)[:60]!r}")
    return tuple(numbers)


def patience_for(seconds: float | None, time_limit: float | None) -> float:
    """How long a generator may work without a new puzzle."""
    if seconds is not None and not 0 < seconds < math.inf:
        raise PuzzleError(f"--patience must be a number above 0, not {seconds}")
    return seconds or max(_PATIENCE_SECONDS, time_limit or 0)


def numbered_names(stem: str, count: int) -> list[str]:
    """`stem-01` and so on. They sort in their order."""
    if not 1 <= count <= MOST_PUZZLES:
        raise PuzzleError(f"--count must be from 1 to {MOST_PUZZLES:,}, not {count}")
    digits = max(2, len(str(count)))
    return [f"{stem}-{number:0{digits}}" for number in range(1, count + 1)]


def numbered_files(folder: PathLike, stem: str, extension: str, count: int, force: bool) -> list[Path]:
    """`folder/stem-01.extension` and so on, each claimed."""
    paths = [Path(folder) / f"{name}{extension}" for name in numbered_names(stem, count)]
    for path in paths:
        claim(path, force)
    return paths


def claim(path: PathLike, force: bool) -> None:
    """Refuse, before a search is spent on it, a file that is already there or that cannot be written."""
    try:
        refuse_overwrite(path, force)
        if Path(path).is_dir():
            raise PuzzleError("this is a folder; choose another name", file=str(path))
        holder = next(parent for parent in Path(path).absolute().parents if parent.exists())
    except OSError as error:
        raise PuzzleError(f"cannot write: {error.strerror or error}", file=str(path)) from error
    if not holder.is_dir():
        raise PuzzleError("this is a file, not a folder; choose another --out", file=str(holder))
    if not Path(path).exists() and not os.access(holder, os.W_OK):
        raise PuzzleError("cannot write in this folder; choose another --out", file=str(holder))
