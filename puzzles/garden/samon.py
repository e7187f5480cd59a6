"""The `.samon` format."""

from puzzles import limits
from puzzles.errors import PuzzleError, unknown
from puzzles.garden.values import RULES, Cell, Garden
from puzzles.reading.text import Line, keyword, read_sheet, require_typed_size

MARKS = ".#og_"


def read_garden(text: str) -> Garden:
    require_typed_size(text, "samon")
    sheet = read_sheet(text, keys=["rule"], marks=MARKS)
    rows = [Line(number, "".join(row.split()).lower()) for number, row in sheet.body]
    if not rows:
        raise PuzzleError("there is no garden here; draw one with . sand, # stone, O ripple stone and G gate")
    limits.enforce(sum(len(row.text) for row in rows), limits.GARDEN_CELLS, "cells in the garden")
    marked = _marked_cells(rows)
    for number, title in sheet.titles:
        if keyword(title) in RULES and keyword(title) != "plain" and "rule" not in sheet.keys:
            raise PuzzleError(
                f"the key is missing; write 'rule: {keyword(title)}', or 'name:' before a title", number
            )
    setting = sheet.keys.get("rule", Line(0, "plain"))
    if keyword(setting.text) not in RULES:
        raise unknown("rule", setting.text, RULES, setting.number)
    return Garden(
        rows=len(rows),
        columns=len(rows[0].text),
        gate=_only_gate(marked["g"], rows),
        stones=frozenset(marked["#"]),
        ripples=frozenset(marked["o"]),
        rule=keyword(setting.text),
        name=sheet.name,
        kept=frozenset(marked["_"]),
    )


def write_garden(garden: Garden) -> str:
    header = []
    if garden.name:
        header.append(f"name: {' '.join(garden.name.split())}")
    if garden.rule != "plain":
        header.append(f"rule: {garden.rule}")
    return "\n".join([*header, *picture(garden, garden.kept), ""])


def picture(garden: Garden, kept: frozenset[Cell] = frozenset()) -> list[str]:
    marks = dict.fromkeys(kept, "_") | dict.fromkeys(garden.stones, "#")
    marks |= dict.fromkeys(garden.ripples, "O") | {garden.gate: "G"}
    return [
        "".join(marks.get((row, column), ".") for column in range(garden.columns))
        for row in range(garden.rows)
    ]


def _marked_cells(rows: list[Line]) -> dict[str, list[Cell]]:
    marked: dict[str, list[Cell]] = {mark: [] for mark in MARKS}
    width = len(rows[0].text)
    for row, (number, text) in enumerate(rows):
        for column, mark in enumerate(text):
            if mark not in marked:
                raise PuzzleError(
                    f"{mark!r} is not a garden mark; write . sand, # stone, O ripple stone or G gate, "
                    "and put 'name:' before a title",
                    number,
                )
            marked[mark].append((row, column))
        if len(text) != width:
            raise PuzzleError(
                f"this row has {len(text)} cells but the first has {width}; make them equal", number
            )
    return marked


def _only_gate(gates: list[Cell], rows: list[Line]) -> Cell:
    if not gates:
        raise PuzzleError("there is no gate; write G on one cell of the south row", rows[-1].number)
    if len(gates) > 1:
        raise PuzzleError("there is a second gate; keep one G", rows[gates[1][0]].number)
    if gates[0][0] != len(rows) - 1:
        raise PuzzleError("the gate is off the south row; write G in the last row", rows[gates[0][0]].number)
    return gates[0]
