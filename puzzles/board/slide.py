"""The `.slide` format, and files that list many boards.

People type boards in many ways, so reading has two stages. First the text is normalised: packed digits are
spaced out, and a goal or a size that is drawn on its own lines becomes a key. Then it is read as a list with
one board a line, or else as one board. If that fails, we look for the likeliest cause to report.
"""

import csv
import math
import re
from dataclasses import replace
from typing import NamedTuple

from puzzles import limits
from puzzles.board.tiles import BLANK, read_tiles, require_each_once, words
from puzzles.board.values import GOALS, SPIRALS, Board, in_rows, read_goal, read_size
from puzzles.errors import PuzzleError, warn
from puzzles.reading.text import Line, Sheet, fold, keyword, numbered_lines, read_sheet

MARKS = "0123456789_"
_SQUARE_LINES = (9, 16, 25)
_LONGEST_LINE = 32 * limits.BOARD_CELLS
_LINES_SAMPLED = 10
_SPARE_COLUMNS = range(1, 5)
_PACKED = re.compile(r"[0-9_]{2,9}")
_BARE_SIZE = re.compile(
    r"([0-9]{1,4})(?:(?:[\s,;]*+[x×*][\s,;]*+|[\s,;]++)([0-9]{1,4}))?[\s,;]*+", re.IGNORECASE
)
_SEPARATORS = ",;\t"
_TILES_HEADING = re.compile(r"""(?:^|(?<=[,;\t]))[ "]*tiles[ "]*(?=[,;\t]|$)""", re.IGNORECASE)
# Columns that would change the puzzle, and so must not be ignored. Others, such as a known length, may be.
_UNREAD_HEADING = re.compile(
    r"(?:board-|grid-)?(?:rows|cols|columns|width|height|shape|dimensions)"
    r"|(?:goal|target|final)(?:-(?:state|tiles|board|position))?|(?:board|grid)-size"
)
# A ruled line, or an empty row of a spreadsheet.
_BORDER = re.compile(r"[-+=|:,\s]+")
_NOT_A_TITLE = re.compile(r"^\s*;|[:=]")
_EXCEL_HINT = re.compile(r"\Asep=.(?=[\r\n])")


class _Row(NamedTuple):
    line: int
    tiles: list[int]


def read_boards(text: str) -> list[Board]:
    """One board, one board a line, or the boards in a table that has a `tiles` column."""
    text = _EXCEL_HINT.sub("", text)
    lines = numbered_lines(text, limits.TYPED_LINES)
    for number, line in lines:
        limits.enforce(len(line), _LONGEST_LINE, "characters in a line", number)
    for number, line in lines[: limits.TITLE_LINES]:
        if _is_heading(fold(line).strip()):
            preamble = _sheet("\n".join(above.text for above in lines[: number - 1]))
            return _table(preamble, lines[number - 1 :])
    sheet = _size_gathered(_goal_gathered(_unpacked(_sheet(text))))
    for number, title in _titles(sheet, lines):
        if keyword(title) in GOALS + SPIRALS and "goal" not in sheet.keys:
            raise PuzzleError(f"the key is missing; write 'goal: {keyword(title)}'", number)
    if _is_list(sheet):
        return [_board(replace(sheet, name=f"line {line.number}", body=[line])) for line in sheet.body]
    try:
        return [_board(sheet)]
    except PuzzleError:
        if boards := _among_other_columns(sheet):
            return boards
        _refuse_start_then_goal(sheet)
        # A first row with a typo in it was taken for a title. Reading it as tiles reports the typo.
        for number, title in _titles(sheet, lines):
            if 2 * sum(word.isdigit() for word in words(title)) > len(words(title)):
                read_tiles(title, number)
        raise


def write_board(board: Board) -> str:
    header = []
    if board.name:
        header.append(f"name: {' '.join(board.name.split())}")
    if board.rows == 1:
        header.append(f"size: 1x{board.columns}")
    header.append(f"goal: {board.goal_name or ' '.join(map(str, board.goal))}")
    return "\n".join([*header, *picture(board.tiles, board.columns), ""])


def picture(tiles: tuple[int, ...], columns: int) -> list[str]:
    width = len(str(len(tiles) - 1))
    marks = [("_" if tile == BLANK else str(tile)).rjust(width) for tile in tiles]
    return [" ".join(row) for row in in_rows(marks, columns)]


def _sheet(text: str) -> Sheet:
    sheet = read_sheet(text, keys=["goal", "size"], marks=MARKS)
    return replace(sheet, body=[line for line in sheet.body if not _BORDER.fullmatch(line.text)])


def _titles(sheet: Sheet, lines: list[Line]) -> list[Line]:
    above = lines[: sheet.body[0].number - 1] if sheet.body else []
    return [line for line in above if not _NOT_A_TITLE.search(fold(line.text))]


def _goal_gathered(sheet: Sheet) -> Sheet:
    """Turn a goal that is drawn under an empty `goal:` key into that key's value. It is half of the rows."""
    key = sheet.keys.get("goal")
    if key is None or key.text:
        return sheet
    rows = [line for line in sheet.body if words(line.text)]
    drawn = [line for line in rows if line.number > key.number][: len(rows) // 2]
    if not drawn or len(rows) != 2 * len(drawn):
        raise PuzzleError("write blank-first, blank-last or the tiles in order after 'goal:'", key.number)
    goal = Line(key.number, " ".join(line.text for line in drawn))
    rest = [line for line in rows if not drawn[0].number <= line.number <= drawn[-1].number]
    return Sheet(sheet.name, sheet.keys | {"goal": goal}, rest)


def _unpacked(sheet: Sheet) -> Sheet:
    """Space out digits that were typed together, as in `123 405 678`, where that is unambiguous."""
    packed = [word for line in sheet.body[:_LINES_SAMPLED] for word in words(line.text)]
    if not packed or not all(_PACKED.fullmatch(word) and len(set(word)) == len(word) for word in packed):
        return sheet
    digits = "".join(packed)
    has_blank = "0" in digits or "_" in digits
    if not has_blank or len(set(digits)) < min(len(digits), 9):
        return sheet

    def spaced(line: Line) -> Line:
        return Line(line.number, " / ".join(map(" ".join, words(line.text))))

    goal = sheet.keys.get("goal")
    keys = dict(sheet.keys)
    if goal and _PACKED.fullmatch(goal.text):
        keys["goal"] = spaced(goal)
    return Sheet(sheet.name, keys, list(map(spaced, sheet.body)))


def _size_gathered(sheet: Sheet) -> Sheet:
    """Turn a size that stands alone above the board, as `3`, `3 4` or `3x4`, into a `size` key."""
    size = _BARE_SIZE.fullmatch(sheet.body[0].text) if len(sheet.body) > 1 else None
    if size is None or "size" in sheet.keys:
        return sheet
    first, *rest = sheet.body
    rows, columns = int(size[1]), int(size[2] or size[1])
    tiles = [word for line in rest[: limits.BOARD_CELLS] for word in words(line.text)]
    # It is a row of the board if it is as long as the next row and has a number that no other row has.
    numbers = words(first.text)
    if len(numbers) == len(words(rest[0].text)) and not set(numbers) <= set(tiles):
        return sheet
    if rows * columns not in (len(tiles), len(words(rest[0].text))):
        return sheet
    return Sheet(sheet.name, sheet.keys | {"size": Line(first.number, f"{rows}x{columns}")}, rest)


def _line_lengths(sheet: Sheet) -> tuple[int, ...]:
    """How many tiles a line must have to be a whole board."""
    if "size" not in sheet.keys:
        return _SQUARE_LINES
    return (math.prod(read_size(sheet.keys["size"].text, sheet.keys["size"].number)),)


def _is_list(sheet: Sheet) -> bool:
    """Whether each line is a whole board. Two lines that each hold all the tiles cannot be rows of one."""
    rows = (read_tiles(text, number) for number, text in sheet.body[:_LINES_SAMPLED] if words(text))
    whole = [len(row) in _line_lengths(sheet) and max(row) < len(row) for row in rows]
    return len(whole) > 1 and sum(whole) >= 2


def _among_other_columns(sheet: Sheet) -> list[Board]:
    """Read a list of boards whose lines hold extra numbers, such as an instance's number or its length."""
    rows = [read_tiles(text, number) for number, text in sheet.body[:_LINES_SAMPLED]]
    spare = {len(row) - length for row in rows for length in _line_lengths(sheet)} & set(_SPARE_COLUMNS)
    if len(spare) != 1 or len(set(map(len, rows))) != 1:
        return []
    width = len(rows[0])
    length = width - min(spare)
    starts = [
        start
        for start in range(width - length + 1)
        if all(sorted(row[start : start + length]) == list(range(length)) for row in rows)
    ]
    if not starts:
        return []
    others = [str(column + 1) for column in range(width) if not 0 <= column - starts[0] < length]
    columns = f"column {others[0]}" if len(others) == 1 else f"columns {', '.join(others)}"
    if len(starts) > 1 or len(rows) == 1:
        raise PuzzleError(
            f"this line has {width} numbers, where a board has {length}; "
            f"if the extra is an instance's number or length, as {columns} may be, remove it",
            sheet.body[0].number,
        )
    warn(f"the numbers in {columns} are not tiles, and are passed over")
    boards = []
    for number, text in sheet.body:
        numbers = words(text)
        if len(numbers) != width:
            raise PuzzleError(f"this line has {len(numbers)} numbers but the first has {width}", number)
        tiles = Line(number, " ".join(numbers[starts[0] : starts[0] + length]))
        boards.append(_board(replace(sheet, name=f"line {number}", body=[tiles])))
    return boards


def _refuse_start_then_goal(sheet: Sheet) -> None:
    half = len(sheet.body) // 2
    if half > 1 and len(sheet.body) % 2 == 0:
        try:
            for body in (sheet.body[:half], sheet.body[half:]):
                _board(replace(sheet, body=body))
        except PuzzleError:
            return
        raise PuzzleError(
            "a second board begins here; if it is the goal, write 'goal:' above it, "
            "and otherwise write each board on one line",
            sheet.body[half].number,
        )


def _is_heading(text: str) -> bool:
    """Whether a line names a table's columns, `tiles` among others."""
    if text.startswith(";") or ":" in text:
        return False
    return bool(_TILES_HEADING.search(text)) and any(separator in text for separator in _SEPARATORS)


def _table(preamble: Sheet, lines: list[Line]) -> list[Board]:
    filled = [Line(number, fold(text).strip()) for number, text in lines if words(text)]
    separator = max(_SEPARATORS, key=filled[0].text.count)
    headings = [keyword(heading) for heading in _fields(filled[0], separator)]
    _require_known(headings, filled[0].number)
    boards = []
    for line in filled[1:]:
        if line.text.startswith(";") and separator != ";":
            continue
        fields = _fields(line, separator)
        entry = dict(zip(headings, fields, strict=False))
        if not entry.get("tiles") or any(fields[len(headings) :]):
            raise PuzzleError(
                "write one field under each heading, with spaces between the tiles", line.number
            )
        _refuse_second_board(entry, line.number)
        keys = {key: Line(line.number, entry[key]) for key in ("goal", "size") if entry.get(key)}
        name = entry.get("name") or entry.get("id") or f"line {line.number}"
        boards.append(_board(Sheet(name, preamble.keys | keys, [Line(line.number, entry["tiles"])])))
    if preamble.body or not boards:
        raise PuzzleError("write the boards under these headings, one a line", lines[0].number)
    return boards


def _require_known(headings: list[str], line: int) -> None:
    for heading in ("tiles", "goal", "size"):
        if headings.count(heading) > 1:
            raise PuzzleError(f"two columns are headed {heading!r}; keep one", line)
    for heading in headings:
        if heading != "goal" and _UNREAD_HEADING.fullmatch(heading):
            raise PuzzleError(
                f"the column {heading!r} is not read; write a 'size' such as 3x4, or a 'goal', or remove it",
                line,
            )


def _refuse_second_board(entry: dict[str, str], line: int) -> None:
    tiles = sorted(words(entry["tiles"]))
    for heading, field in entry.items():
        if heading not in ("tiles", "goal", "name", "id") and sorted(words(field)) == tiles:
            raise PuzzleError(
                f"the column {heading!r} holds a board too; head it 'goal' if it is that, or remove it", line
            )


def _fields(line: Line, separator: str) -> list[str]:
    try:
        fields = next(csv.reader([line.text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise PuzzleError(f"this is not a row of a table: {error}", line.number) from None
    return [field.strip() for field in fields]


def _board(sheet: Sheet) -> Board:
    rows = _rows(sheet.body)
    tiles = tuple(tile for row in rows for tile in row.tiles)
    height, width = _shape(rows, sheet)
    require_each_once(tiles, height * width, "the board", [row.line for row in rows for _ in row.tiles])
    goal = sheet.keys.get("goal", Line(0, "blank-first"))
    return Board(height, width, tiles, read_goal(goal.text, height, width, goal.number), sheet.name)


def _rows(body: list[Line]) -> list[_Row]:
    """The rows of a board.

    A row ends at a slash or a closing bracket, and unless bracketed at a line's end.
    """
    bracketed = bool(body) and body[0].text.startswith("[")
    rows = []
    cells = 0
    open_row = False
    for number, text in body:
        for index, part in enumerate(re.split(r"[/\]]", text)):
            open_row = open_row and bracketed and index == 0
            if tiles := read_tiles(part, number):
                cells += len(tiles)
                limits.enforce(cells, limits.BOARD_CELLS, "cells on the board", number)
                if not open_row:
                    rows.append(_Row(number, []))
                rows[-1].tiles.extend(tiles)
                open_row = True
    if not rows:
        raise PuzzleError("there is no board here; write rows of numbers, with 0 or _ for the blank")
    return rows


def _shape(rows: list[_Row], sheet: Sheet) -> tuple[int, int]:
    width = len(rows[0].tiles)
    for line, tiles in rows:
        if len(tiles) != width:
            cause = f"this row has {len(tiles)} tiles but the first has {width}"
            raise PuzzleError(f"{cause}; make them equal, with 0 or _ for the blank", line)
    if "size" not in sheet.keys:
        return (len(rows), width) if len(rows) > 1 else _line_shape(rows[0], sheet.body)
    line, text = sheet.keys["size"]
    size = read_size(text, line)
    if len(rows) > 1 and size != (len(rows), width):
        raise PuzzleError(f"the size is {text}, but the board has {len(rows)} rows of {width}", line)
    return size


def _line_shape(row: _Row, body: list[Line]) -> tuple[int, int]:
    """The shape of a board typed on one line: a square if it is one array or has 9, 16 or 25 tiles.

    Otherwise it is one cell high.
    """
    cells = len(row.tiles)
    brackets = sum(text.count("[") for _, text in body)
    side = math.isqrt(cells)
    if brackets == 1 and side * side != cells:
        raise PuzzleError(f"{cells} tiles make no square; write an array for each row", row.line)
    if brackets == 1 or (brackets == 0 and cells in _SQUARE_LINES):
        return side, side
    if brackets == 0 and side * side == cells and side > 5:
        warn(f"line {row.line} is read as one row; for a square, write 'size: {side}x{side}' above it")
    return 1, cells
