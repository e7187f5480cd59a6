"""Killer sudokus on one line: SumoCue's `3x3::k:`, and the 81 characters of sums and pointers."""

import re
import string

from puzzles.errors import PuzzleError
from puzzles.pencil.geometry import Cell, cell_name
from puzzles.pencil.setters.sheet import Sheet

_NUMBERED = re.compile(r"3x3:(d?):k:((?:[0-9]{1,6}:){80}[0-9]{1,6}):?")
_POINTED = re.compile(r"(?=.*[<>^])[0-9A-Za-j<>^v`',.]{81}")
_POINTERS = {
    "<": (0, -1),
    ">": (0, 1),
    "^": (-1, 0),
    "v": (1, 0),
    "`": (-1, -1),
    "'": (-1, 1),
    ",": (1, -1),
    ".": (1, 1),
}
_SUMS = string.digits + string.ascii_uppercase + "abcdefghij"


def is_killer(line: str) -> bool:
    return bool(re.match("3x3:d?:k:", line) or _POINTED.fullmatch(line))


def sheet_of(line: str) -> Sheet:
    sheet = Sheet(9)
    # By each cage's sum, and what tells it from others of that sum.
    cages: dict[tuple[int, object], list[Cell]] = {}
    if numbered := _NUMBERED.fullmatch(line):
        for cell, number in zip(sheet.cells, numbered[2].split(":"), strict=True):
            cages.setdefault(divmod(int(number), 256), []).append(cell)
        if numbered[1]:
            for corners in sheet.diagonals:
                sheet.add("diagonal", corners)
    elif _POINTED.fullmatch(line):
        marks = dict(zip(sheet.cells, line, strict=True))
        for cell in marks:
            head = _head(marks, cell)
            cages.setdefault((_SUMS.index(marks[head]), head), []).append(cell)
    else:
        raise PuzzleError("a killer on one line has 81 numbers after 3x3::k:, or is 81 sums and pointers")
    for (total, _), cells in cages.items():
        if total:
            sheet.add("cage", cells, total)
        elif not numbered:  # Pointers to a 0 make a cage with no sum, while the number 0 is in no cage.
            sheet.add("cage", cells)
    return sheet


def _head(marks: dict[Cell, str], start: Cell) -> Cell:
    """The cell with a sum that the pointers lead to."""
    cell = start
    for _ in marks:
        if cell not in marks:
            break
        if marks[cell] not in _POINTERS:
            return cell
        down, across = _POINTERS[marks[cell]]
        cell = cell[0] + down, cell[1] + across
    raise PuzzleError(f"the pointers from {cell_name(start)} lead to no sum")
