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
_EMPTY = re.compile(r"[\s,;\[\]]*|sep=.|\s*(#\s|//|\|).*")


def read_matrix(text: str) -> ExactCover:
    """Titles may come first. The last of them names the items, if it has a word for each column."""
    lines = (Line(number, fold(line)) for number, line in numbered_lines(text))
    heading, width, columns, options = "", 0, list[int](), []
    for number, line in lines:
        if _EMPTY.fullmatch(line):
            continue
        limits.enforce(max(map(line.count, " ,;\t")), limits.PLACEMENTS, "columns", number)
        if _ROW.fullmatch(line):
            bits = _BIT.findall(line)
            columns = columns or list(range(len(bits)))
            width = len(columns)
            if len(bits) != width:
                raise PuzzleError(f"this row has {len(bits)} columns but the first has {width}", number)
            options.append(tuple(compress(columns, map("1".__eq__, bits))))
        elif options or not is_title(line, "01") or len(re.findall(r"\b[01]\b", line)) > 1:
            raise PuzzleError("a row of a matrix holds only 0 and 1, with commas or spaces between", number)
        else:
            heading = line
    if min(width, len(options)) < 2:
        raise PuzzleError("a matrix needs at least two rows and two columns of 0 and 1")
    names = [
        name.strip(" \"'") for name in re.split(r"[,;\t]" if re.search(r"[,;\t]", heading) else " +", heading)
    ]
    if len(set(names)) != width or len(names) != width:
        names = [str(column) for column in range(width)]
    return ExactCover(tuple(map(Item, names)), tuple(options))
