"""Formats that we recognise but do not read, so that the error can name the format and say what to do.

When a format gains a reader, remove its entry here.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from puzzles.errors import PuzzleError
from puzzles.reading.recognition import are_clauses, sample, xml_root
from puzzles.reading.text import keyword

# A test of whether a text is in some format, given the lines of `recognition.sample`.
Look = Callable[[list[str]], bool]

_SUDOKU_ROW = re.compile(r"[0-9._-]{9}|[0-9a-g._-]{16}")
_SIZES = re.compile(r"([0-9]{1,3})\s+([0-9]{1,3})")
_AS_SUDOKU = "type one grid of numbers, with . for an empty cell, under the line 'genre: sudoku'"
_AS_NONOGRAM = "type its clues in a .pencil file, under the line 'genre: nonogram'"
_AS_PENCIL = "type the puzzle in a .pencil file, or give its puzz.link address"


class Form(NamedTuple):
    """A format that is not read. One that has a `genre` is skipped if the user has named another genre."""

    what: str
    advice: str
    look: Look
    genre: str | None = None


def _has_line(pattern: str) -> Look:
    compiled = re.compile(pattern)
    return lambda lines: any(map(compiled.match, lines))


def _is_webpbn(lines: list[str]) -> bool:
    return xml_root(lines) in ("puzzleset", "puzzle")


def _is_non(lines: list[str]) -> bool:
    return {"width", "height", "rows", "columns"} <= {line.split()[0] for line in lines}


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


def _sudoku_with(pattern: str) -> Look:
    def look(lines: list[str]) -> bool:
        is_token_grid = any(map(_SIZES.fullmatch, lines[:1]))
        return not is_token_grid and any(re.search(pattern, lines[index]) for index in _sudoku_rows(lines))

    return look


def _are_several_sudokus(lines: list[str]) -> bool:
    rows = list(_sudoku_rows(lines).values())
    return bool(rows) and len(rows) > len(rows[0])


def _is_sdk(lines: list[str]) -> bool:
    return _has_line(r"#[a-z]|\[puzzle\]")(lines) and _is_sudoku(lines)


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


# These hold only numbers, which the reader of token grids would take in another order.
_BY_EXTENSION = {
    "nin": ("a nonogram in the .nin format", _AS_NONOGRAM),
    "cwd": ("a nonogram in the .cwd format", _AS_NONOGRAM),
    "mk": ("a nonogram in the .mk format", _AS_NONOGRAM),
}
_FORMS = [
    Form("a nonogram in webpbn's XML", _AS_NONOGRAM, _is_webpbn),
    Form("sudokus in OpenSudoku's XML", _AS_SUDOKU, lambda lines: xml_root(lines) == "opensudoku"),
    Form("XML of some other program", "we read only BurrTools' XML", lambda lines: bool(xml_root(lines))),
    Form("a Penpa+ link", _AS_PENCIL, _has_line(r"https?://\S*penpa")),
    Form("an f-puzzles or SudokuPad link", _AS_PENCIL, _has_line(r"https?://\S*(f-puzzles|sudokupad)")),
    Form("a killer sudoku on one line", _AS_PENCIL, _has_line(r"\d+x\d+:d?:k:")),
    Form("a game ID of Simon Tatham's puzzles", _AS_PENCIL, _has_line(r"[0-9]++x[0-9]++[a-z0-9]*+[:#]\S+$")),
    Form("a sudoku for the Interactive Sudoku Solver", _AS_PENCIL, _has_line(r"\.[a-z]*+~\S")),
    Form("a nonogram in the .non format", _AS_NONOGRAM, _is_non, "nonogram"),
    Form("sudokus of one line each", _AS_SUDOKU, _has_line(r"[0-9.-]{81}($|[\s,;])"), "sudoku"),
    Form("several sudokus in one file", _AS_SUDOKU, _are_several_sudokus, "sudoku"),
    Form("a sudoku with bars or a frame", _AS_SUDOKU, _sudoku_with("[|!]"), "sudoku"),
    Form("a sudoku from a spreadsheet", _AS_SUDOKU, _sudoku_with("[,;]"), "sudoku"),
    Form("a sudoku with letters for numbers", _AS_SUDOKU, _sudoku_with("[a-g]"), "sudoku"),
    Form("a sudoku with 0 or - for an empty cell", _AS_SUDOKU, _sudoku_with("[0-]"), "sudoku"),
    Form("a sudoku under an .sdk header", _AS_SUDOKU, _is_sdk, "sudoku"),
    Form("a Flow puzzle in letters", "write numbers, under 'genre: numberlink'", _is_flow, "numberlink"),
]
# Texts that we could read, if the user named their genre or format.
_UNNAMED: list[tuple[Look, str]] = [
    (_is_sudoku, "this may be a sudoku; if so add --genre sudoku, and otherwise --format"),
    (_are_nonogram_clues, "this may be a nonogram; if so add --genre nonogram, and otherwise --format"),
    (_are_bare_clauses, "this may be DIMACS; add a line 'p cnf VARIABLES CLAUSES', or else --format wcnf"),
    (_has_line("https?://"), "no address is ever opened, and only those in puzz.link's form are decoded"),
]


def refuse_by_extension(extension: str) -> None:
    if extension in _BY_EXTENSION:
        raise _refusal(*_BY_EXTENSION[extension])


def refuse_by_look(text: str, genre: str | None) -> None:
    """Raise if a text that no reader accepted is in a known format.

    `genre` is what the user named, if any.
    """
    lines = sample(text)
    for form in _FORMS:
        is_in_question = genre is None or form.genre in (None, keyword(genre))
        if is_in_question and form.look(lines):
            raise _refusal(form.what, form.advice)
    if genre is None:
        for look, cause in _UNNAMED:
            if look(lines):
                raise PuzzleError(cause)


def _refusal(what: str, advice: str) -> PuzzleError:
    return PuzzleError(
        f"this looks like {what}, which we do not read; {advice}. If it is something else, add --format"
    )
