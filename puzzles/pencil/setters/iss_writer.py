"""Writing the text of the Interactive Sudoku Solver."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from puzzles.errors import Unsupported
from puzzles.pencil.geometry import Cell, beside
from puzzles.pencil.layers.listed import BARE
from puzzles.pencil.setters.iss import (
    BY_CELLS,
    BY_NUMBER,
    DOTS,
    FROM_BOTH_ENDS,
    INDEXING,
    SWITCHES,
    diagonals,
    has_every_number,
)
from puzzles.pencil.setters.iss_copies import name_of
from puzzles.pencil.setters.sheet import Item, Sheet

Words = list[object]

_DIGITS = "0123456789abcdefg"
_NAMES = {
    key: name
    for table in (BY_CELLS, BY_NUMBER, FROM_BOTH_ENDS, SWITCHES, INDEXING)
    for name, key in table.items()
}
_DOT_NAMES = {mark: name for name, mark in DOTS.items()}


def text_of(sheet: Sheet) -> str:
    rules: list[Words] = [["Shape", _shape(sheet)]]
    if sheet.size > max(sheet.rows, sheet.columns):
        rules = [["Shape", _shape(sheet), sheet.size], ["RegionSize", sheet.size]]
    if not sheet.has_boxes:
        rules.append(["NoBoxes"])
    if sheet.regions:
        labels = {cell: _DIGITS[number] for number, region in enumerate(sheet.regions) for cell in region}
        rules.append(["Jigsaw", "".join(labels[cell] for cell in sheet.cells)])
    for switch in sorted(sheet.switches):
        if switch not in _NAMES:
            raise _lacks(switch)
        has_groups = min(sheet.box) > 1 and sheet.rows == sheet.columns
        if (switch == "disjoint" and not has_groups) or (switch == "windoku" and not sheet.is_usual):
            raise _lacks(f"{switch} on {_shape(sheet)}")
        rules.append([_NAMES[switch]])
    if sheet.givens:
        rules.append(["", *(_allowing(cell, [value]) for cell, value in sheet.givens.items())])
    for item in sheet.items:
        _refuse_odd_forms(sheet, item)
        rules += _rules(sheet, item)
    return "".join("." + "~".join(map(str, words)) + "\n" for words in rules)


def _shape(sheet: Sheet) -> str:
    return f"{sheet.rows}x{sheet.columns}"


def _lacks(what: str) -> Unsupported:
    return Unsupported(f"the Interactive Sudoku Solver has no {what}")


def _names(cells: Iterable[Cell]) -> list[str]:
    return list(map(name_of, cells))


def _allowing(cell: Cell, values: Iterable[object]) -> str:
    return "_".join([*_names([cell]), *map(str, values)])


def _line(sheet: Sheet, outer: Cell) -> str:
    row, column = outer
    return f"R{row + 1}" if 0 <= row < sheet.rows else f"C{column + 1}"


def _refuse_odd_forms(sheet: Sheet, item: Item) -> None:
    """ISS has these rules, but fails on such clues of them."""
    key, cells, token = item
    has_thin_boxes = sheet.has_boxes and min(sheet.box) == 1
    if (key == "entropic" and sheet.size != 9) or (key == "regionsum" and has_thin_boxes):
        raise _lacks(f"{key} on {_shape(sheet)}")
    if key == "sandwich" and not has_every_number(sheet, cells[0]):
        raise _lacks("sandwich like ours on a line that lacks some numbers")
    if key == "between" and len(cells) == 2:
        raise _lacks("between with no cell between its ends")
    if key == "candidates" and not all(1 <= int(each) <= sheet.size for each in token.split(",")):
        raise _lacks(f"candidates {token} on {_shape(sheet)}")
    if key == "pill":
        steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(sorted(cells[: int(token)]))}
        if not steps <= {(0, 1), (1, 0), (1, 1)}:
            raise _lacks("pill that does not run to the right or down")


def _rules(sheet: Sheet, item: Item) -> Iterator[Words]:
    key, cells, token = item
    if key in BY_CELLS.values():
        yield [_NAMES[key], *_names(cells)]
    elif key in BY_NUMBER.values():
        yield [_NAMES[key], sheet.usual_numbers.get(key, 0) if token == BARE else token, *_names(cells)]
    elif key in FROM_BOTH_ENDS.values():
        values = [token, ""] if -1 in cells[0] else ["", token]
        yield [_NAMES[key], _line(sheet, cells[0]), *values]
    elif (key, token) in _DOT_NAMES:
        yield [_DOT_NAMES[key, token], *_names(cells)]
    elif key == "clone":
        for pair in zip(cells, cells[len(cells) // 2 :], strict=False):
            yield ["SameValues", 2, *_names(pair)]
    elif key in ("minimum", "maximum"):
        others = set(sheet.cells) - set(cells)
        for pair in ((cell, other) for cell in cells for other in beside(cell) if other in others):
            yield ["GreaterThan", *_names(pair if key == "maximum" else reversed(pair))]
    else:
        yield _other_rule(sheet, item)


def _other_rule(sheet: Sheet, item: Item) -> Words:
    key, cells, token = item
    match key:
        case "odd" | "even":
            return ["", _allowing(cells[0], range(1 if key == "odd" else 2, sheet.size + 1, 2))]
        case "candidates":
            return ["", _allowing(cells[0], token.split(","))]
        case "diagonal":
            return ["Diagonal", -1 if cells == sheet.diagonals[0] else 1]
        case "greater":
            return ["GreaterThan", *_names(cells)]
        case "quad":
            return ["Quad", *_names(cells[:1]), *token.split(",")]
        case "rowindex" | "columnindex":
            return ["Indexing", _NAMES[key], *_names(cells)]
        case "sandwich":
            return ["Sandwich", token, _line(sheet, cells[0])]
        case "littlekiller":
            along = sorted(sheet.ray(*cells))
            for first, outer in diagonals(sheet).items():
                if sorted(sheet.ray(outer, first)) == along:
                    return ["LittleKiller", token, *_names([first])]
            # It is one corner, or crosses a grid that is not square.
            return ["Cage" if len(along) == 1 else "Sum", token, *_names(along)]
    raise _lacks(key if token == BARE else f"{key} {token}")
