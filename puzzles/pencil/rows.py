"""Lines of text as rows of tokens."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.pencil.geometry import Cell
from puzzles.reading.text import fold, numbered_lines
from puzzles.wording import plural

EMPTY = (".", "-")


class Row(NamedTuple):
    line: int
    tokens: list[str]


def without_remark(line: str) -> str:
    return re.sub(r"(^|\s);.*", "", fold(line)).strip()


def token_rows(text: str) -> list[Row]:
    """There is always one, which is empty if the text is."""
    lines = numbered_lines(text, limits.TYPED_LINES)
    rows = [Row(number, without_remark(line).split()) for number, line in lines]
    return [row for row in rows if row.tokens] or [Row(1, [])]


def take(rows: list[Row], number: int) -> list[Row]:
    """Remove the first rows, and return them."""
    taken = rows[:number]
    del rows[:number]
    return taken


def grid_of(rows: Sequence[Row], height: int, width: int) -> Iterator[tuple[Cell, str, int]]:
    """Each cell with its token and its line."""
    if len(rows) != height:
        raise PuzzleError(
            f"the picture needs {plural(height, 'row')}, not {len(rows)}", rows[-1].line if rows else None
        )
    for row, (line, tokens) in enumerate(rows):
        if len(tokens) != width:
            raise PuzzleError(f"this row needs {plural(width, 'cell')}, not {len(tokens)}", line)
        yield from (((row, column), token, line) for column, token in enumerate(tokens))


def picture_lines(tokens: Mapping[Cell, str], height: int, width: int) -> list[str]:
    """A row with no space is read as a character for each cell, so a single column has a | after it."""
    widest = max(map(len, tokens.values()), default=1)
    end = " |" if width == 1 else ""
    return [
        " ".join(tokens.get((row, column), ".").rjust(widest) for column in range(width)) + end
        for row in range(height)
    ]
