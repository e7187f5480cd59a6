"""Rush Hour boards as Michael Fogleman's database writes them: 36 characters, row by row."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from puzzles.blocks.values import GAP, SLIDES, WALL, Blocks
from puzzles.cells import Cell, cells_by_mark
from puzzles.errors import PuzzleError
from puzzles.reading.text import Line, fold, keyword, numbered_lines, without_remark

SIDE = 6
RED_CAR = "A"
# The game's own cards call it X, and have another car that is A.
_RED_CAR_ON_CARDS = "X"
_EXIT_ROW = 2
_AS_BLOCKS = str.maketrans({"o": GAP, "x": WALL})
# The database has the fewest moves before each board, and the number of its positions after it.
_ENTRY = re.compile(r"(?:[0-9]+[\s,]+)?([^\s,]{25,})(?:[\s,]+[0-9]+)?")
_ROW = re.compile(r"[A-Zox.#]{4,8}")
# A line that holds a board, however mistyped, must not pass for the title of the next.
_PART_OF_A_BOARD = re.compile(
    r"[A-Zox.]{12}|[A-Za-z.]{25}|(?:[A-Za-z.]{6}[\s,/|]+){4}|(?:[A-Zox.][\s,]+){12}"
)
_KEY_LINE = re.compile(r"\s*(name|title|genre)\s*[:=](.*)", re.IGNORECASE)


class Entry(NamedTuple):
    """A board that is not yet checked. Each of its rows has the number of its line."""

    name: str
    rows: list[Line]

    def read(self) -> Blocks:
        marks = [line.text.translate(_AS_BLOCKS) for line in self.rows]
        cars = {mark: cells for mark, cells in cells_by_mark(marks).items() if mark not in (GAP, WALL)}
        for mark, cells in cars.items():
            (top, left), line = cells[0], self.rows[cells[0][0]].number
            if not "A" <= mark <= "Z":
                raise PuzzleError(
                    f"{mark!r} is no car; write a capital, x for a wall, or o or . for a gap", line
                )
            across = tuple((top, left + step) for step in range(len(cells)))
            down = tuple((top + step, left) for step in range(len(cells)))
            if len(cells) < 2 or cells not in (across, down):
                raise PuzzleError(f"car {mark} is not a straight line of two cells or more", line)
        return rush_hour(marks, self.name, _red_car(cars, self.rows[0].number))


def _red_car(cars: Mapping[str, Sequence[Cell]], line: int) -> str:
    """The exit is in the third row, unless no car lies along that."""
    rows = {mark: cells[0][0] for mark, cells in cars.items() if cells[0][0] == cells[1][0]}
    facing_exit = {mark for mark, row in rows.items() if row == _EXIT_ROW} or set(rows)
    red = facing_exit & {RED_CAR, _RED_CAR_ON_CARDS}
    if len(red) != 1:
        raise PuzzleError(
            f"the red car is {RED_CAR} or {_RED_CAR_ON_CARDS}, and just one of those must lie along the "
            "third row; for another exit, write a .blocks file",
            line,
        )
    return red.pop()


def rush_hour(rows: list[str], name: str = "", red_car: str = RED_CAR) -> Blocks:
    """The red car must reach the right-hand side."""
    goal = [(red_car * row.count(red_car)).rjust(len(row), GAP) for row in rows]
    return Blocks(tuple(rows), tuple(goal), SLIDES, lanes=True, name=name)


def entries(text: str) -> list[Entry]:
    """A board is one line, or six lines of six. A title may stand above it, and remarks after a #."""
    found: list[Entry] = []
    title = None
    remark = ""
    lines = _lines(text)
    for line in lines:
        if setting := _KEY_LINE.match(line.text):
            title = title if keyword(setting[1]) == "genre" else Line(line.number, setting[2].strip())
        elif rows := _board_at(line, lines):
            found.append(Entry(title.text if title else remark or str(len(found) + 1), rows))
            title, remark = None, ""
        elif _PART_OF_A_BOARD.search(line.text) or (title and not line.text.startswith("#")):
            raise PuzzleError(
                "this is no board: write 36 characters on a line, or six lines of six", line.number
            )
        elif line.text.startswith("#"):
            remark = line.text.strip("# ")
        else:
            title = line
    if title or not found:
        raise PuzzleError("there is no board of 36 characters here", title.number if title else 1)
    return found


def write_board(puzzle: Blocks) -> str:
    return "".join(puzzle.rows).replace(GAP, "o").replace(WALL, "x") + "\n"


def _lines(text: str) -> Iterator[Line]:
    for number, raw in numbered_lines(text):
        bare = without_remark(fold(raw).strip(), WALL)
        if _KEY_LINE.match(raw):
            yield Line(number, raw)
        elif bare and not bare.startswith(";"):
            yield Line(number, bare)


def _board_at(line: Line, following: Iterator[Line]) -> list[Line]:
    entry = _ENTRY.fullmatch(line.text)
    if entry and not any(mark.islower() for mark in entry[1][:3].translate(_AS_BLOCKS)):
        marks = entry[1]
        if len(marks) != SIDE * SIDE:
            raise PuzzleError(f"this board has {len(marks)} characters, and needs {SIDE * SIDE}", line.number)
        return [Line(line.number, marks[first : first + SIDE]) for first in range(0, len(marks), SIDE)]
    if not _ROW.fullmatch("".join(line.text.split())):
        return []
    lines = [line, *(row for _, row in zip(range(SIDE - 1), following, strict=False))]
    rows = [Line(number, "".join(text.split())) for number, text in lines]
    for number, marks in rows:
        if len(marks) != SIDE:
            raise PuzzleError(f"this row has {len(marks)} cells, and needs {SIDE}", number)
    if len(rows) < SIDE:
        raise PuzzleError(f"this board has {len(rows)} rows, and needs {SIDE}", rows[-1].number)
    return rows
