"""Formats that we recognise but do not read, so that the error can name the format and say what to do.

When a format gains a reader, remove its entry here.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from puzzles.errors import PuzzleError
from puzzles.reading.recognition import are_clauses, sample, xml_root

# A test of whether a text is in some format, given the lines of `recognition.sample`.
Look = Callable[[list[str]], bool]

_SUDOKU_ROW = re.compile(r"[0-9._-]{9}|[0-9a-g._-]{16}")
_SIZES = re.compile(r"([0-9]{1,3})\s+([0-9]{1,3})")
_AS_PENCIL = "type the puzzle in a .pencil file, or give its puzz.link address"


class Form(NamedTuple):
    """A format that is not read."""

    what: str
    advice: str
    look: Look


def _has_line(pattern: str) -> Look:
    compiled = re.compile(pattern)
    return lambda lines: any(map(compiled.match, lines))


def _sudoku_rows(lines: list[str]) -> dict[int, str]:
    """The cells of each line that is a row, by its index. There are none unless they make whole sudokus."""
    rows = {}
    for index, line in enumerate(lines):
        fields = re.split("[,;]", line)
        cells = "".join(field.strip() or "." for field in fields)
        cells = re.sub(r"[\s|!]", "", cells)
        if _SUDOKU_ROW.fullmatch(cells) and cells.strip("-"):
            rows[index] = cells
    marks = Counter("".join(rows.values()))
    empty = sum(marks[mark] for mark in "0._-")
    sides = {len(cells) for cells in rows.values()}
    is_whole = len(sides) == 1 and len(rows) % min(sides) == 0
    # A list of sliding boards has one blank a line, and a matrix or a garden has few kinds of mark.
    return rows if is_whole and empty > 2 * len(rows) and len(marks) > 5 else {}


def _is_sudoku(lines: list[str]) -> bool:
    return bool(_sudoku_rows(lines))


def _is_flow(lines: list[str]) -> bool:
    rows = ["".join(line.split()) for line in lines]
    marks = Counter("".join(rows))
    letters = marks.keys() - {"."}
    is_grid = len(rows) > 2 and len(set(map(len, rows))) == 1
    return is_grid and len(letters) > 1 and all(mark.isalpha() and marks[mark] == 2 for mark in letters)


def _are_nonogram_clues(lines: list[str]) -> bool:
    sizes = _SIZES.fullmatch(lines[0]) if lines else None
    if sizes is None or len(lines) - 1 != int(sizes[1]) + int(sizes[2]):
        return False
    return all(word.isdigit() for line in lines for word in line.split())


def _are_bare_clauses(lines: list[str]) -> bool:
    return are_clauses(lines) and any("-" in line for line in lines) and not _has_line(r"h\s")(lines)


_FORMS = [
    Form(
        "XML of some other program",
        "we read that of BurrTools, webpbn and OpenSudoku",
        lambda lines: bool(xml_root(lines)),
    ),
    Form("a Penpa+ link", _AS_PENCIL, _has_line(r"https?://\S*penpa")),
    Form("a game ID of Simon Tatham's puzzles", _AS_PENCIL, _has_line(r"[0-9]++x[0-9]++[a-z0-9]*+[:#]\S+$")),
]
# Texts that we could read, if the user named their genre or format.
_UNNAMED: list[tuple[Look, str]] = [
    (_is_sudoku, "this may be a sudoku; if so add --genre sudoku, and otherwise --format"),
    (_are_nonogram_clues, "this may be a nonogram; if so add --genre nonogram, or --format nin"),
    (_is_flow, "this may be a Flow puzzle; if so add --genre numberlink, and otherwise --format"),
    (_are_bare_clauses, "this may be DIMACS; add a line 'p cnf VARIABLES CLAUSES', or else --format wcnf"),
    (_has_line("https?://"), "no address is ever opened, and only those in puzz.link's form are decoded"),
]


def refuse_by_look(text: str, genre: str | None) -> None:
    """Raise if a text that no reader accepted is in a known format.

    `genre` is what the user named, if any.
    """
    lines = sample(text)
    for form in _FORMS:
        if form.look(lines):
            raise _refusal(form.what, form.advice)
    if genre is None:
        for look, cause in _UNNAMED:
            if look(lines):
                raise PuzzleError(cause)


def _refusal(what: str, advice: str) -> PuzzleError:
    return PuzzleError(
        f"this looks like {what}, which we do not read; {advice}. If it is something else, add --format"
    )
