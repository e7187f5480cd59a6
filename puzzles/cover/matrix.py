"""An exact cover problem as a table of 0 and 1, with a column for each item and a row for each option."""

import re
from itertools import compress

from puzzles import limits
from puzzles.cover.values import ExactCover, Item
from puzzles.errors import PuzzleError
from puzzles.reading.text import Line, fold, is_title, numbered_lines

# NumPy writes 1 as 1.000000000000000000e+00.
_FRACTION = r"(?:\.0*+)?(?:[eE][-+]?0++)?"
_BIT = re.compile(f"([01]){_FRACTION}")
_ROW = re.compile(rf"""[\s,;"'\[\]]*+(?:[01]{_FRACTION}(?:[\s,;"'\[\]]++|$))++""")
_DECLARATION = re.compile(r"[ ,;\t]\|[ ,;\t]|\d\|\w|^\s*(primary|secondary)\s*[:=]", re.IGNORECASE)
_SEPARATOR = re.compile(r"[,;\t]")
_EMPTY = re.compile(r"[\s,;\[\]]*|sep=.|\s*(#\s|//|\|).*")


def read_matrix(text: str) -> ExactCover:
    """Titles may come first. The last of them names the items, if it has a word for each column."""
    titles: list[Line] = []
    rows: list[Line] = []
    for number, raw in numbered_lines(text):
        line = fold(raw)
        if _EMPTY.fullmatch(line):
            continue
        limits.enforce(max(map(line.count, " ,;\t")), limits.PLACEMENTS, "columns", number)
        if _ROW.fullmatch(line):
            rows.append(Line(number, line))
        elif rows or not is_title(line, "01") or len(re.findall(r"\b[01]\b", line)) > 1:
            raise PuzzleError("a row of a matrix holds only 0 and 1, with commas or spaces between", number)
        elif _DECLARATION.search(line):
            raise PuzzleError(
                "a matrix has no secondary items or multiplicities; write the problem as DLX", number
            )
        else:
            titles.append(Line(number, line))
    width = len(_BIT.findall(rows[0].text)) if rows else 0
    options = _options(rows, width)
    if min(width, len(options)) < 2:
        raise PuzzleError("a matrix needs at least two rows and two columns of 0 and 1")
    names = _names(titles[-1], rows[0], width) if titles else None
    if not names:
        names = [str(column) for column in range(width)]
    return ExactCover(tuple(map(Item, names)), options)


def _options(rows: list[Line], width: int) -> tuple[tuple[int, ...], ...]:
    columns = list(range(width))  # The options share these ints, which saves memory.
    options = []
    first_gaps = None
    for row in rows:
        bits = _BIT.findall(row.text)
        gaps = _empty_cells(row, len(bits))
        if first_gaps is None:
            first_gaps = gaps
        if gaps != first_gaps:
            raise PuzzleError("the rows have empty cells in different columns; write 0 in each", row.number)
        if len(bits) != width:
            raise PuzzleError(f"this row has {len(bits)} columns but the first has {width}", row.number)
        options.append(tuple(compress(columns, (bit == "1" for bit in bits))))
    return tuple(options)


def _empty_cells(row: Line, bits: int) -> list[int]:
    """The columns that a spreadsheet's row leaves empty, before its last 0 or 1."""
    text = row.text.rstrip(" \t,;]")
    separator = next((mark for mark in ";\t," if mark in text.strip()), None)
    if separator is None:
        return []
    cells = text.split(separator)
    gaps = [column for column, cell in enumerate(cells) if "0" not in cell and "1" not in cell]
    if len(cells) - len(gaps) != bits:
        raise PuzzleError(
            "this row mixes separators, or has decimal commas; write one row a line, as in 1,0,1", row.number
        )
    return gaps


def _names(heading: Line, first_row: Line, width: int) -> list[str] | None:
    """The names in a heading, or None if it is only a title."""
    is_delimited = bool(_SEPARATOR.search(heading.text))
    cells = _SEPARATOR.split(heading.text) if is_delimited else heading.text.split()
    cells = [cell.strip(" \"'") for cell in cells]
    names = [cell for cell in cells if cell]
    if len(names) == len(set(names)) == width:
        return names
    if is_delimited and len(cells) == len(_SEPARATOR.split(first_row.text)):
        if len(names) > width:
            raise PuzzleError("a column has a name and no 0 or 1; fill it in, or remove it", heading.number)
        if not cells[0] and len(names) == width - 1:
            raise PuzzleError(
                "the first column has no name; if it numbers the rows, remove it", heading.number
            )
    return None
