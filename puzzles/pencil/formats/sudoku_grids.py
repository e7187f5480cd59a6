"""Sudokus as grids: plain, under titles, with bars or a frame, from a spreadsheet, or as .sdk and .ss."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError, attempt, warn
from puzzles.pencil.formats.digits import EMPTY_MARKS, puzzle_of
from puzzles.pencil.formats.format import FileFormat, lines_of
from puzzles.pencil.formats.stray_rules import refuse_stray_rules
from puzzles.pencil.genre import Genre
from puzzles.pencil.layers.rooms import box_shape
from puzzles.pencil.values import Pencil
from puzzles.reading.text import Line

_REMARK = re.compile(r"(?:^|\s)(?:#|//|;\s*[^\W\d]{2}).*|^sep=.$")
_BAR = re.compile("[|!│┃║]")
_RULE = re.compile(r"(?=.*[-=─━═])[-=+*|!:.'\s─-╿]+")
_SETTING = re.compile(r"\s*(?!name\b|title\b)[^\W\d][\w-]+\s*[:=]", re.IGNORECASE)
_NAME_KEY = re.compile(r"^(name|title)\s*[:=]\s*", re.IGNORECASE)
_SDK_SECTION = re.compile(r"\[([a-z ]{4,})\]", re.IGNORECASE)
_DECIMAL = re.compile(r"(?<=[0-9])\.0$")
_SIDES = (4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 24, 25)
# No 9x9 sudoku with fewer has one solution.
_FEWEST_GIVENS = 17


class _Row(NamedTuple):
    """`bars` has the number of cells before each bar. `is_ruled` tells of a line drawn above it."""

    line: int
    marks: list[str]
    bars: frozenset[int]
    is_ruled: bool


@dataclass
class _Grid:
    title: str = ""
    rows: list[_Row] = field(default_factory=list)

    @property
    def side(self) -> int:
        """The length of most rows, so that a row with a mistake is the one that is blamed."""
        return Counter(len(row.marks) for row in self.rows).most_common(1)[0][0]

    @property
    def bars(self) -> set[frozenset[int]]:
        """The ways in which its rows are parted, less the frame."""
        return {row.bars - {0, len(row.marks)} for row in self.rows}


def _read_grids(text: str, genre: Genre) -> Iterator[Pencil | PuzzleError]:
    refuse_stray_rules(text, genre)
    for grid in _grids(text):
        yield attempt(_puzzle, grid, genre)


def _puzzle(grid: _Grid, genre: Genre) -> Pencil:
    side, first = grid.side, grid.rows[0].line
    for row in grid.rows:
        if len(row.marks) != side:
            raise PuzzleError(f"this row needs {side} cells, not {len(row.marks):,}", row.line)
    if len(grid.rows) != side:
        raise PuzzleError(f"a grid of {side:,} columns needs as many rows, not {len(grid.rows):,}", first)
    if side not in _SIDES:
        raise PuzzleError(f"a grid of {side}x{side} has no usual boxes", first)
    height, width = box_shape(side)
    rules = frozenset(index for index, row in enumerate(grid.rows) if index and row.is_ruled)
    if not (_are_regular(rules, height, side) and all(_are_regular(bars, width, side) for bars in grid.bars)):
        raise PuzzleError(f"the lines in this grid do not draw boxes {height} high and {width} wide", first)
    marks = [mark for row in grid.rows for mark in row.marks]
    return puzzle_of(genre, marks, [row.line for row in grid.rows], grid.title)


def _are_regular(lines: frozenset[int], step: int, side: int) -> bool:
    """Whether they are round the boxes, round every cell, or absent."""
    return lines in (set(range(step, side, step)), set(range(1, side)), set())


def _grids(text: str) -> Iterator[_Grid]:
    """A blank line may part two grids, or two bands of one."""
    grid = _Grid()
    for title, lines in _paragraphs(text):
        rows = _rows(lines)
        if grid.rows and (title or len(grid.rows) + len(rows) > grid.side):
            yield grid
            grid = _Grid()
        grid.title = title or grid.title
        grid.rows += rows
        if grid.rows and len(grid.rows) % grid.side == 0:
            side = grid.side
            for start in range(0, len(grid.rows), side):
                yield _Grid(grid.title if len(grid.rows) == side else "", grid.rows[start : start + side])
            grid = _Grid()
    if grid.rows:
        yield grid


def _paragraphs(text: str) -> Iterator[tuple[str, list[Line]]]:
    """Each run of lines between blank lines and titles, with the title that stands above it."""
    title = ""
    lines: list[Line] = []
    is_skipped = False
    for number, written in lines_of(text):
        line = _REMARK.sub("", written)
        if section := _SDK_SECTION.fullmatch(line.strip()):
            is_skipped = section[1].lower() != "puzzle"
            if is_skipped:
                warn(f"line {number}: only the puzzle is read, and not the section {section[0]}")
            line = ""
        if is_skipped or (written.strip() and not line.strip() and not section):
            continue
        if _SETTING.match(line):
            # It may be a rule, under which the verdict would be wrong.
            raise PuzzleError("keys need a .pencil file; begin a remark with #", number)
        is_blank = not line.strip() and line.count("\t") < 3
        if is_blank or _is_title(line):
            if lines:
                yield title, lines
                title = ""
                lines = []
            title = title or _NAME_KEY.sub("", line.strip(' \t,;"'))
        else:
            lines.append(Line(number, line))
            limits.enforce(len(lines), limits.TYPED_LINES, "rows with no blank line or title", number)
    if lines:
        yield title, lines


def _is_title(line: str) -> bool:
    """It has a word, and is no row with letters for digits, with a typo or with words beside it."""
    if re.search(r"(?:[0-9._][\s|,;]*){9}", line):
        return False
    if not any(re.search(r"[^\W\d_]{2}", word) and set(word) - set("xX") for word in line.split()):
        return False
    return not re.fullmatch(r"[0-9A-P._-]{16,25}|[0-9a-g._-]{16}|[0-9A-C._-]{12}", re.sub(r"[\s|]", "", line))


def _rows(lines: Sequence[Line]) -> list[_Row]:
    """A line of dashes is a rule, unless - marks the empty cells and it is as long as a row."""
    drawn = {line.number for line in lines if _RULE.fullmatch(line.text.strip())}
    cells = {line.number: _cells(line.text) for line in lines}
    plain = [cells[line.number][0] for line in lines if line.number not in drawn]
    if not plain:
        return []
    has_dashes = any("-" in marks for marks in plain)
    has_empty_marks = any(mark and mark in EMPTY_MARKS for marks in plain for mark in marks)
    rows = []
    is_ruled = False
    for line in lines:
        marks, bars = cells[line.number]
        if line.number in drawn and not (has_dashes and marks == ["-"] * len(plain[0])):
            is_ruled = True
            continue
        if has_empty_marks and not bars:
            marks = [mark for mark in marks if mark]  # Blank fields are then only margins.
        if marks:
            rows.append(_Row(line.number, marks, bars, is_ruled))
            is_ruled = False
    return _without_margin(_without_blank_rows(rows))


def _without_blank_rows(rows: list[_Row]) -> list[_Row]:
    """Rows of blank fields beside a square grid are dropped, unless that leaves its place in doubt."""
    side = len(rows[0].marks) if rows else 0
    filled = [index for index, row in enumerate(rows) if any(row.marks)]
    if not (filled and 9 <= side < len(rows) and filled[-1] - filled[0] < side):
        return rows
    starts = range(max(0, filled[-1] + 1 - side), min(filled[0], len(rows) - side) + 1)
    return rows[starts[0] : starts[0] + side] if len(starts) == 1 else rows


def _without_margin(rows: list[_Row]) -> list[_Row]:
    """Blank fields after a square grid are dropped, unless the margin could as well be before it."""
    side = len(rows)
    is_after = all(len(row.marks) > side and not any(row.marks[side:]) for row in rows)
    if side >= 9 and is_after and any(row.marks[0] for row in rows):
        return [row._replace(marks=row.marks[:side]) for row in rows]
    return rows


def _cells(line: str) -> tuple[list[str], frozenset[int]]:
    """The marks of a row, and where its bars are."""
    line = re.sub(r'[\[\]"]', "", line)
    if not _BAR.search(line):
        for separator in ",;\t":
            # A column with empty cells is often saved as decimals.
            fields = [_DECIMAL.sub("", each.strip()) for each in line.split(separator)]
            if len(fields) > 3 and all(len(each) <= 2 for each in fields):
                return fields, frozenset()
    parts = [part.split() for part in _BAR.split(line.strip().rstrip(",;"))]
    inner = parts[1:-1]
    if len(inner) > 5 and not (parts[0] or parts[-1]) and all(len("".join(part)) <= 2 for part in inner):
        parts = [["".join(part)] for part in inner]  # Each cell has its own bars, and may be blank.
    elif sum(map(len, parts)) < 10:
        parts = [list("".join(part)) for part in parts]  # There are too few words for numbers of two digits.
    bars = accumulate(map(len, parts[:-1]))
    return [mark for part in parts for mark in part], frozenset(bars)


def _first_grids(text: str) -> list[_Grid]:
    try:
        return [grid for grid in islice(_grids(text), 5) if grid.side in _SIDES and len(grid.rows) > 3]
    except PuzzleError:
        return []


def _shows_grids(text: str) -> bool:
    return any(_has_boxes_drawn(grid) or _keeps_the_rules(grid) for grid in _first_grids(text))


def _has_boxes_drawn(grid: _Grid) -> bool:
    side = grid.side
    width = box_shape(side)[1]
    digits = {mark for row in grid.rows for mark in row.marks if mark.isdecimal()}
    return side >= 9 and len(digits) > 4 and frozenset(range(width, side, width)) in grid.bars


def _keeps_the_rules(grid: _Grid) -> bool:
    """Many clues of another genre would repeat in some row, column or box."""
    side = grid.side
    height, width = box_shape(side)
    seen = [
        (house, mark)
        for r, row in enumerate(grid.rows)
        for c, mark in enumerate(row.marks)
        if mark not in EMPTY_MARKS
        for house in (("row", r), ("column", c), (r // height, c // width))
    ]
    has_digits = 1 < len({mark for _, mark in seen if mark.isdecimal()}) <= len({m for _, m in seen}) <= side
    return side >= 9 and has_digits and len(set(seen)) == len(seen) >= 3 * _FEWEST_GIVENS


GRIDS = FileFormat(_read_grids, ["sdk", "ss"], _shows_grids, lambda text: bool(_first_grids(text)))
