"""A whole or started raking, from JSON or as people write one."""

import re
from itertools import accumulate
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.garden.values import EAST, NORTH, SOUTH, WEST, Cell, Garden, Raking, step
from puzzles.reading.text import fold, numbered_lines
from puzzles.solution import cell_list

_HEADINGS = {
    mark: heading
    for heading, marks in {NORTH: "nu^↑", EAST: "er>→", SOUTH: "sdv↓", WEST: "wl<←"}.items()
    for mark in marks
}
# What `draw` prints, and what stands in for it on a console that lacks those characters.
_DRAWN_ROW = re.compile(r"^[^\S\n]*[║:]( .*)[║:][^\S\n]*$", re.MULTILINE)
_UPRIGHT_ARMS = {NORTH: "│╰╯|'", SOUTH: "│╭╮|,"}
_FORMS = (
    "write a raking as `solve` prints it, as steps from the gate such as NNEES, "
    "or as the garden with its cells numbered or lettered in order from the gate"
)


def from_json(_garden: Garden, data: Any) -> Raking:
    path = data.get("path") if isinstance(data, dict) else data
    return Raking(
        tuple((row, column) for row, column in cell_list(path, 2, '{"path": [[row, column], ...]}'))
    )


def from_text(garden: Garden, text: str) -> Raking:
    if drawn := _DRAWN_ROW.findall(text):
        return _from_drawing(garden, drawn)
    folded = (fold(line.text).strip() for line in numbered_lines(text))
    lines = [line for line in folded if line and not line.startswith(";")]
    steps = re.sub(r"[\s,]", "", "".join(lines).lower())
    if len(lines) <= 1 and all(mark in _HEADINGS for mark in steps):
        headings = [_HEADINGS[mark] for mark in steps]
        return Raking(tuple(accumulate(headings, step, initial=garden.gate)))
    rows = [line.split() if len(line.split()) == garden.columns else list(line) for line in lines]
    if len(rows) != garden.rows or any(len(row) != garden.columns for row in rows):
        raise PuzzleError(_FORMS)
    return _from_order({cell: rows[cell[0]][cell[1]] for cell in garden.sand}, garden.gate)


def _from_drawing(garden: Garden, rows: list[str]) -> Raking:
    """Follow the stroke that `draw` prints.

    Each cell is its own mark, then a dash if it is joined eastward.
    """
    arms: dict[Cell, set[Cell]] = {}
    for row, text in enumerate(rows):
        for column, mark in enumerate(text[1::2]):
            sides = {WEST: text[2 * column], EAST: text[2 * column + 2 : 2 * column + 3]}
            arms[row, column] = {way for way, marks in _UPRIGHT_ARMS.items() if mark in marks}
            arms[row, column] |= {way for way, link in sides.items() if link in ("─", "-")}
    path = [garden.gate]
    came_from = SOUTH
    while len(path) <= len(arms):
        ways = arms.get(path[-1], set())
        if came_from not in ways or len(ways) != 2:
            break
        (heading,) = ways - {came_from}
        path.append(step(path[-1], heading))
        came_from = (-heading[0], -heading[1])
    return Raking(tuple(path))


def _from_order(marks: dict[Cell, str], gate: Cell) -> Raking:
    """Cells are numbered, or lettered a to z and then A to Z. The gate may keep its G."""
    raked = {cell: mark for cell, mark in marks.items() if mark != "." and (cell, mark) != (gate, "G")}
    if all(re.fullmatch("[0-9]{1,9}", mark) for mark in raked.values()):
        raked = {cell: mark.zfill(9) for cell, mark in raked.items()}
    elif not all(len(mark) == 1 and mark.isalpha() for mark in raked.values()):
        raise PuzzleError(_FORMS)
    if len(set(raked.values())) < len(raked):
        raise PuzzleError(f"two cells have the same mark; {_FORMS}")
    order = sorted(raked, key=lambda cell: raked[cell].swapcase())  # Lower case comes first.
    return Raking(tuple(order if gate in raked else [gate, *order]))
