"""From a file or a puzzle to what the page opens."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from puzzles import limits
from puzzles.errors import Notice, PuzzleError, held_warnings
from puzzles.packing import xmpuzzle
from puzzles.reading.recognition import declared_format
from solvers.families.reading import read_entries, text_of
from solvers.runtime.options import Options
from solvers.web.drawings import drawing_of
from solvers.web.warning import warn_of

MOST_LISTED = 1_000


def opened(read: Callable[[], Any]) -> dict[str, Any]:
    """The drawing, and those warnings of its reader that the drawing would not give by itself."""
    with held_warnings() as messages:
        puzzle = read()
    drawing = drawing_of(puzzle)
    with held_warnings() as own:
        warn_of(puzzle)
    repeated = set(map(_subject, own))
    warnings = [f"as it was opened, {each}" for each in messages if _subject(each) not in repeated]
    return {"drawing": drawing, "warnings": warnings}


def _subject(notice: Notice) -> object:
    """Readers of different formats may word one warning differently, but they place it alike."""
    return (notice.pieces, frozenset(notice.cells)) if notice.pieces or notice.cells else notice.gist


def titles_in(content: bytes, path: Path, genre: str | None = None) -> list[str]:
    """The title of each of a file's puzzles, or of the first `MOST_LISTED` and one more."""
    if _is_burrtools(content):
        return xmpuzzle.problem_names(text_of(content)) or [""]
    with held_warnings():
        entries = islice(read_entries(content, path, Options(genre=genre)), MOST_LISTED + 1)
        return [getattr(each, "name", "") for each in entries]


def puzzle_in(content: bytes, path: Path, number: int | None, genre: str | None = None) -> Any:
    """`number` counts from 1, and is None for the only puzzle."""
    if _is_burrtools(content):
        (puzzle,) = read_entries(content, path, Options(problem=number))
    else:
        entries = read_entries(content, path, Options(genre=genre))
        puzzle = next(islice(entries, (number or 1) - 1, None), None)
    if puzzle is None:
        raise PuzzleError(f"there is no puzzle {number}")
    if isinstance(puzzle, PuzzleError):
        raise puzzle
    return puzzle


def _is_burrtools(content: bytes) -> bool:
    """Its reader gives one problem at a time."""
    return declared_format(text_of(content, limits.LIST_BYTES)) == "xmpuzzle"
