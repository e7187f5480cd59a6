"""Writing the JSON of f-puzzles."""

import math
from collections.abc import Iterable, Iterator

from puzzles.errors import Unsupported
from puzzles.pencil.geometry import Cell, cell_name
from puzzles.pencil.layers.listed import BARE
from puzzles.pencil.setters.fpuzzles import AREAS, INDEXERS, LINES, OUTSIDE, SLANTS, SWITCHES, Json
from puzzles.pencil.setters.sheet import Item, Sheet

_NAMES = {key: name for table in (LINES, AREAS, INDEXERS, OUTSIDE) for name, key in table.items()}
# f-puzzles draws these lines only with a script, so each also gets a plain line of its colour.
_COLOURS = {
    "whisper": "#67F067",
    "renban": "#F067F0",
    "lockout": "#006CBA",
    "regionsum": "#2ECBFF",
    "zipper": "#F7BCD0",
    "modular": "#33BBAA",
    "entropic": "#FFCCAA",
}


def json_of(sheet: Sheet, rules: str) -> Json:
    if not sheet.is_usual:
        raise _lacks(f"{sheet.rows}x{sheet.columns} grid with {sheet.size} digits")
    data: Json = {"size": sheet.size, "title": sheet.name, "ruleset": rules, "grid": _grid(sheet)}
    data |= _switches(sheet)
    for item in sheet.items:
        if item.key == "diagonal":
            data["diagonal-" if item.cells == sheet.diagonals[0] else "diagonal+"] = True
        elif item.key == "candidates":
            ((row, column),) = item.cells
            data["grid"][row][column]["givenPencilMarks"] = _numbers(item.token)
        else:
            for name, entry in _entries(sheet, item):
                data.setdefault(name, []).append(entry)
    return data


def _lacks(what: str) -> Unsupported:
    return Unsupported(f"f-puzzles has no {what}")


def _names(cells: Iterable[Cell]) -> list[str]:
    return [cell_name(cell).upper() for cell in cells]


def _numbers(token: str) -> list[int]:
    return [int(number) for number in token.split(",")]


def _grid(sheet: Sheet) -> list[list[Json]]:
    grid: list[list[Json]] = [[{} for _ in range(sheet.size)] for _ in range(sheet.size)]
    regions = {cell: number for number, region in enumerate(sheet.regions) for cell in region}
    for row, column in sheet.cells:
        if (row, column) in sheet.givens:
            grid[row][column] |= {"value": sheet.givens[row, column], "given": True}
        if not sheet.has_boxes:
            grid[row][column]["region"] = regions.get((row, column))
    return grid


def _switches(sheet: Sheet) -> Json:
    switches = sheet.switches
    if lacking := switches - {
        *SWITCHES.values(),
        "allxv",
        "allkropki",
        "allwhite",
        "allblack",
        "nonconsecutive",
    }:
        raise _lacks(min(lacking))
    data: Json = {name: True for name, key in SWITCHES.items() if key in switches}
    if "nonconsecutive" in switches and sheet.has("kropki"):
        raise _lacks("nonconsecutive that holds at dots too")
    if switches & {"nonconsecutive", "allwhite", "allkropki"}:
        data["nonconsecutive"] = True
    if switches & {"allblack", "allkropki"}:
        if any(item.key == "kropki" and item.token[0] == "b" and item.token[1:] for item in sheet.items):
            raise _lacks("numbered black dot where all are given")
        data["negative"] = ["ratio"]
    if "allxv" in switches:
        data.setdefault("negative", []).append("xv")
    return data


def _entries(sheet: Sheet, item: Item) -> Iterator[tuple[str, Json]]:
    key, cells, token = item
    names = _names(cells)
    value = {} if token == BARE else {"value": token}
    is_fixed = key in ("modular", "lockout")
    if token == "?" or (is_fixed and token not in (BARE, str(sheet.usual_numbers[key]))):
        raise _lacks(f"{key} {token}")
    if (key == "entropic" and sheet.size % 3) or (key == "pill" and sheet.size > 9):
        raise _lacks(f"{key} like ours on {sheet.size}x{sheet.size}")
    if key in LINES.values():
        yield _NAMES[key], {"lines": [names], **value}
        if key in _COLOURS:
            yield "line", {"lines": [names], "outlineC": _COLOURS[key], "width": 0.3, "isNewConstraint": True}
    elif key in AREAS.values() or key in INDEXERS.values():
        yield _NAMES[key], {"cells": names, **value}
    elif key in OUTSIDE.values():
        yield _NAMES[key], {"cell": names[0], **value}
    elif key in ("odd", "even", "minimum", "maximum"):
        yield from ((key, {"cell": name}) for name in names)
    else:
        yield _other_entry(sheet, item)


def _other_entry(sheet: Sheet, item: Item) -> tuple[str, Json]:
    key, cells, token = item
    names = _names(cells)
    match key:
        case "arrow" | "pill":
            length = 1 if key == "arrow" else int(token)
            bulb = sorted(cells[:length])
            line = cells[length:]
            start = min(bulb, key=lambda cell: math.dist(cell, line[0]))
            return "arrow", {"cells": _names(bulb), "lines": [_names([start, *line])]}
        case "greater":
            return "thermometer", {"lines": [names[::-1]]}
        case "clone":
            return "clone", {"cells": names[: len(names) // 2], "cloneCells": names[len(names) // 2 :]}
        case "quad":
            return "quadruple", {"cells": names, "values": _numbers(token)}
        case "kropki":
            value = {"value": token[1:]} if token[1:] else {}
            return ("difference" if token[0] == "w" else "ratio"), {"cells": names, **value}
        case "xv":
            return "xv", {"cells": names, "value": token.upper()}
        case "littlekiller":
            outer, first = cells
            slant = next(
                name for name, step in SLANTS.items() if step == (first[0] - outer[0], first[1] - outer[1])
            )
            along = _names(sheet.ray(outer, first))
            return "littlekillersum", {"cell": names[0], "cells": along, "direction": slant, "value": token}
    raise _lacks(key)
