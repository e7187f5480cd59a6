"""A file format that belongs to one genre."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from puzzles.errors import PuzzleError
from puzzles.reading.text import Line, fold

if TYPE_CHECKING:
    from puzzles.pencil.genre import Genre
    from puzzles.pencil.values import Pencil

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")


def _never(text: str) -> bool:
    return False


class FileFormat(NamedTuple):
    """`read(text, genre)` gives the puzzles one by one. Each of `extensions` is also a name for --format.

    The two tests get the start of a text. `is_shown` holds if that leaves no doubt of the format and the
    genre, and `may_be` if it is enough once the user has named the genre.
    """

    read: Callable[[str, Genre], Iterable[Pencil | PuzzleError]]
    extensions: Sequence[str] = ()
    is_shown: Callable[[str], bool] = _never
    may_be: Callable[[str], bool] = _never


def lines_of(text: str) -> Iterator[Line]:
    """One at a time, since a list may be long. Spaces and tabs stay, and a code fence is a blank line."""
    for number, match in enumerate(_LINE.finditer(text), 1):
        line = fold(match[1]).strip("\ufeff\x1a")
        yield Line(number, "" if line.lstrip().startswith(("```", "~~~")) else line)
