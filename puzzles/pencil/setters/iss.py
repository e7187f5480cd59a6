"""Reading the text of the Interactive Sudoku Solver, as in `.Thermo~R1C1~R1C2.AntiKnight`."""

import re
import string
from itertools import combinations

from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.pencil.formats.format import lines_of
from puzzles.pencil.geometry import Cell, beside, groups
from puzzles.pencil.layers.listed import BARE
from puzzles.pencil.layers.rooms import box_that_fits
from puzzles.pencil.setters.iss_copies import CELL, Words, cell_of, written_out
from puzzles.pencil.setters.sheet import Sheet, unknown_rules

# Its names, and our keys.
BY_CELLS = {
    "Thermo": "thermo",
    "Arrow": "arrow",
    "DoubleArrow": "doublearrow",
    "Renban": "renban",
    "Palindrome": "palindrome",
    "Between": "between",
    "RegionSumLine": "regionsum",
    "Zipper": "zipper",
    "Entropic": "entropic",
    "AllDifferent": "extra",
}
BY_NUMBER = {
    "Whisper": "whisper",
    "Lockout": "lockout",
    "Modular": "modular",
    "PillArrow": "pill",
    "Cage": "cage",
}
FROM_BOTH_ENDS = {"XSum": "xsum", "Skyscraper": "skyscraper", "NumberedRoom": "numberedroom"}
DOTS = {"WhiteDot": ("kropki", "w"), "BlackDot": ("kropki", "b"), "X": ("xv", "x"), "V": ("xv", "v")}
SWITCHES = {
    "AntiKnight": "antiknight",
    "AntiKing": "antiking",
    "AntiConsecutive": "nonconsecutive",
    "StrictKropki": "allkropki",
    "StrictXV": "allxv",
    "Windoku": "windoku",
    "DisjointSets": "disjoint",
}
INDEXING = {"R": "rowindex", "C": "columnindex"}

_OTHERS = {
    "",
    "Given",
    "Shape",
    "NoBoxes",
    "Jigsaw",
    "Diagonal",
    "GreaterThan",
    "Quad",
    "SameValues",
    "Indexing",
}
_OTHERS |= {"LittleKiller", "Sandwich", "SearchPriority", "RegionSize", "Replicate", "End", "Sum"}
_KNOWN = {*BY_CELLS, *BY_NUMBER, *FROM_BOTH_ENDS, *DOTS, *SWITCHES, *_OTHERS}
_MOVABLE = {*BY_CELLS, *BY_NUMBER, *DOTS, "", "Given", "GreaterThan", "Quad", "SameValues", "Indexing", "Sum"}
_SHAPE = re.compile(r"([1-9][0-9]{0,2})x([1-9][0-9]{0,2})(?:~(?:1-)?([0-9]{1,3}))?")
# For each cell of a 9x9, its candidates in their own places.
_PENCIL_MARKS = re.compile(r"(?=.*[1-9])([1.][2.][3.][4.][5.][6.][7.][8.][9.]){81}")
# The givens of a jigsaw and then its regions. At 16x16 the numbers are the letters A to P.
_JIGSAW = re.compile(r"([0-9.]{81})(\w{81})|([A-P.]{256})(\w{256})")
_START = re.compile(r"\.?(\.[A-Z][A-Za-z]+)*\.([A-Z][A-Za-z]*)?~|(\.[A-Z][a-z]{2}[A-Za-z]+)+$")


def bare_text(text: str) -> str:
    """Without comments or spaces."""
    return "".join("".join(line.split()) for _, line in lines_of(text) if not line.lstrip().startswith("#"))


def is_shown(text: str) -> bool:
    bare = bare_text(text)
    return bool(_START.match(bare) or _PENCIL_MARKS.fullmatch(bare) or _jigsaw_sheet(bare))


def diagonals(sheet: Sheet) -> dict[Cell, Cell]:
    """A little killer goes by its first cell. This gives the place outside that it looks from."""
    bottom, right = sheet.rows - 1, sheet.columns - 1
    outer = {(row, 0): (row - 1, -1) for row in range(bottom)}
    outer |= {(row, right): (row + 1, right + 1) for row in range(1, bottom)}
    outer |= {(0, column): (-1, column + 1) for column in range(1, right + 1)}
    return outer | {(bottom, column): (bottom + 1, column - 1) for column in range(1, right)}


def has_every_number(sheet: Sheet, outer: Cell) -> bool:
    """Whether the line from a place outside has. If not, a sandwich there lies between other numbers."""
    return sheet.size == (sheet.columns if 0 <= outer[0] < sheet.rows else sheet.rows)


def sheet_of(text: str) -> Sheet:
    bare = bare_text(text)
    if _PENCIL_MARKS.fullmatch(bare):
        return _marked_sheet(bare)
    if jigsaw := _jigsaw_sheet(bare):
        return jigsaw
    before, *parts = bare.split(".")
    if before or not parts:
        raise PuzzleError(
            "each rule of the Interactive Sudoku Solver begins with a dot, as in .Thermo~R1C1~R1C2"
        )
    rules = [part.split("~") for part in parts]
    names = {name for name, *_ in rules}
    if unknown := names - _KNOWN:
        raise unknown_rules(unknown)
    sheet = _blank(rules, "NoBoxes" not in names)
    candidates: dict[Cell, set[int]] = {}
    for name, *arguments in written_out(rules, sheet, _MOVABLE):
        try:
            if name in ("", "Given"):
                for cell, *values in (argument.split("_") for argument in arguments):
                    numbers = set(map(int, values))
                    candidates[cell_of(cell)] = candidates.get(cell_of(cell), numbers) & numbers
            else:
                _read(sheet, name, arguments)
        except PuzzleError:
            raise
        except (ValueError, LookupError, ZeroDivisionError):
            raise PuzzleError(f"this rule cannot be read: .{'~'.join([name, *arguments])[:60]}") from None
    for at, numbers in candidates.items():
        _allow(sheet, at, sorted(numbers))
    return sheet


def _setting(rules: list[Words], wanted: str) -> str:
    values = {"~".join(arguments) for name, *arguments in rules if name == wanted}
    if len(values) > 1:
        raise PuzzleError(f"there are several different rules .{wanted}; keep one")
    return next(iter(values), "")


def _blank(rules: list[Words], may_have_boxes: bool) -> Sheet:
    shape = _setting(rules, "Shape") or "9x9"
    if not (found := _SHAPE.fullmatch(shape)):
        raise unknown_rules([f"Shape {shape}"])
    rows, columns = int(found[1]), int(found[2])
    side = max(rows, columns)
    limits.enforce(side, limits.SETTERS_SIDE, "cells on a side")
    sheet = Sheet(int(found[3] or side), rows=rows, columns=columns)
    region_size = _setting(rules, "RegionSize")
    if region_size not in ("", str(sheet.size)):
        raise unknown_rules([f"RegionSize {region_size}"])
    # Boxes have as many cells as the longer side, unless it is said otherwise.
    box = box_that_fits(sheet.size if region_size else side, rows, columns) or (1, 1)
    sheet.has_boxes = may_have_boxes and min(box) > 1
    if sheet.has_boxes and box != sheet.box:
        raise unknown_rules([f"Shape {shape} with boxes of {side}"])
    return sheet


def _marked_sheet(marks: str) -> Sheet:
    sheet = Sheet(9)
    for index, cell in enumerate(sheet.cells):
        numbers = [int(mark) for mark in marks[9 * index : 9 * index + 9] if mark != "."]
        if len(numbers) < 9:
            _allow(sheet, cell, numbers)
    return sheet


def _jigsaw_sheet(text: str) -> Sheet | None:
    """None unless each region is whole and in one piece, which tells a layout from a solution."""
    if not (found := _JIGSAW.fullmatch(text)):
        return None
    sheet = Sheet(9 if found[1] else 16, has_boxes=False)
    givens, layout = filter(None, found.groups())
    regions = _by_label(sheet, layout)
    if any(len(region) != sheet.size or len(groups(set(region))) > 1 for region in regions):
        return None
    sheet.regions = regions
    marks = "123456789" if found[1] else string.ascii_uppercase
    for cell, mark in zip(sheet.cells, givens, strict=True):
        if mark in marks:
            sheet.givens[cell] = marks.index(mark) + 1
    return sheet


def _by_label(sheet: Sheet, labels: str) -> list[list[Cell]]:
    regions: dict[str, list[Cell]] = {}
    for cell, label in zip(sheet.cells, labels, strict=True):
        regions.setdefault(label, []).append(cell)
    return list(regions.values())


def _cells(names: list[str]) -> list[Cell]:
    return [cell_of(name) for name in names]


def _allow(sheet: Sheet, cell: Cell, numbers: list[int]) -> None:
    if len(numbers) == 1:
        sheet.givens[cell] = numbers[0]
    elif numbers == list(range(1, sheet.size + 1, 2)):
        sheet.add("odd", [cell])
    elif numbers == list(range(2, sheet.size + 1, 2)):
        sheet.add("even", [cell])
    else:
        sheet.add("candidates", [cell], ",".join(map(str, numbers or [0])))


def _ends(sheet: Sheet, line: str) -> list[Cell]:
    """The places outside a row or a column, such as R3: the left or the top one first."""
    index = int(line[1:]) - 1
    return {"R": [(index, -1), (index, sheet.columns)], "C": [(-1, index), (sheet.rows, index)]}[line[0]]


def _touching(cells: list[Cell]) -> list[tuple[Cell, Cell]]:
    pairs = [(a, b) for a, b in combinations(cells, 2) if b in beside(a)]
    if not pairs:
        raise ValueError(cells)
    return pairs


def _read(sheet: Sheet, name: str, arguments: list[str]) -> None:
    if name == "Windoku" and not sheet.is_usual:
        raise unknown_rules([f"Windoku with {sheet.size} numbers on {sheet.rows}x{sheet.columns}"])
    if name in SWITCHES:
        sheet.switches.add(SWITCHES[name])
    elif name in BY_CELLS:
        sheet.add(BY_CELLS[name], _cells(arguments))
    elif name == "Whisper" and CELL.fullmatch(arguments[0]):
        sheet.add("whisper", _cells(arguments), 5)
    elif name == "Cage" and arguments[0] in ("", "0"):
        sheet.add("cage", _cells(arguments[1:]), BARE)
    elif name in BY_NUMBER:
        sheet.add(BY_NUMBER[name], _cells(arguments[1:]), int(arguments[0]))
    elif name in DOTS:
        key, token = DOTS[name]
        for pair in _touching(_cells(arguments)):
            sheet.add(key, pair, token)
    elif name in FROM_BOTH_ENDS:
        for end, value in zip(_ends(sheet, arguments[0]), arguments[1:], strict=False):
            if value:
                sheet.add(FROM_BOTH_ENDS[name], [end], int(value))
    else:
        _read_other(sheet, name, arguments)


def _read_other(sheet: Sheet, name: str, arguments: list[str]) -> None:
    match name:
        case "Jigsaw":
            regions = _by_label(sheet, arguments[-1])
            # One label may stand for the cells that are in no region.
            whole = [
                region for region in regions if max(sheet.rows, sheet.columns) <= len(region) <= sheet.size
            ]
            if len(regions) > len(whole) + 1:
                raise ValueError(regions)
            sheet.regions += whole
        case "Diagonal":
            sheet.add("diagonal", sheet.diagonals[["-1", "1"].index(arguments[0])])
        case "GreaterThan":
            for pair in _touching(_cells(arguments)):
                sheet.add("greater", pair)
        case "Quad":
            row, column = cell_of(arguments[0])
            block = [(row + down, column + across) for down in (0, 1) for across in (0, 1)]
            sheet.add("quad", block, ",".join(arguments[1:]))
        case "SameValues":
            first, *others = _cells(arguments[1:])
            if int(arguments[0]) != 1 + len(others):
                raise unknown_rules(["SameValues in any order"])
            for other in others:
                sheet.add("clone", [first, other])
        case "Indexing":
            for cell in _cells(arguments[1:]):
                sheet.add(INDEXING[arguments[0]], [cell])
        case "LittleKiller":
            first = cell_of(arguments[1])
            sheet.add("littlekiller", [diagonals(sheet)[first], first], int(arguments[0]))
        case "Sandwich":
            outer, _ = _ends(sheet, arguments[1])
            if not has_every_number(sheet, outer):
                raise unknown_rules(["Sandwich on a short line"])
            sheet.add("sandwich", [outer], int(arguments[0]))
        case "Sum":
            _read_sum(sheet, arguments[0], _cells(arguments[1:]))


def _read_sum(sheet: Sheet, total: str, cells: list[Cell]) -> None:
    """Its numbers may repeat. So it is a cage only if they cannot, or else perhaps a little killer."""

    def are_peers(a: Cell, b: Cell) -> bool:
        share_a_box = sheet.has_boxes and sheet.box_of(a) == sheet.box_of(b)
        return a != b and (a[0] == b[0] or a[1] == b[1] or share_a_box)

    if not (total.isdecimal() and int(total) and 0 < len(cells) <= sheet.size):
        raise unknown_rules(["Sum"])
    if all(are_peers(a, b) for a, b in combinations(cells, 2)):
        sheet.add("cage", cells, int(total))
        return
    first, second, *_ = along = sorted(cells)
    outer = first[0] - 1, 2 * first[1] - second[1]
    if abs(first[1] - second[1]) != 1 or outer in sheet or sheet.ray(outer, first) != along:
        raise unknown_rules(["Sum"])
    sheet.add("littlekiller", [outer, first], int(total))
