"""Shapes as text pictures."""

from collections.abc import Iterator, Mapping
from itertools import product, takewhile
from typing import NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError, warn
from puzzles.packing.lattice import Cell, Lattice
from puzzles.reading.text import Line, fold, numbered_lines


class Picture(NamedTuple):
    """`lattice` has the phase in which the picture was drawn."""

    lattice: Lattice
    cells: tuple[Cell, ...]
    optional: frozenset[Cell]


def read_picture(text: str, lattice: Lattice, first_line: int = 1) -> Picture:
    """`#` must be filled, `?` may stay empty, `.` or a space is outside; triangles are `^` and `v`."""
    marks: dict[Cell, str] = {}
    phase: int | None = None
    for cell, mark, number in marks_of(text, lattice.solid, first_line):
        if mark == ".":
            continue
        if mark not in ("#?^vV" if lattice.tile == "triangle" else "#?"):
            drawn = "^ and v" if lattice.tile == "triangle" else "#"
            raise PuzzleError(
                f"{mark!r} is not a mark of the {lattice.name} lattice; "
                f"write {drawn} for a cell, ? for one that may stay empty, and . for outside",
                number,
            )
        if lattice.tile == "hex" or mark not in "#?":
            own_phase = (cell[-2] + cell[-1] + (1 if mark in "vV" else 0)) % 2
            if phase not in (None, own_phase):
                rule = (
                    "hexagons stand in every other column" if lattice.tile == "hex" else "^ and v alternate"
                )
                raise PuzzleError(f"{mark!r} is out of step: {rule}, shifted by one in each row", number)
            phase = own_phase
        marks[cell] = mark
        limits.enforce(len(marks), limits.SHAPE_CELLS, "cells in a picture", number)
    if not marks:
        raise PuzzleError("this picture has no cells; draw them with #", first_line)
    if phase is None and lattice.tile == "triangle":
        warn(f"line {first_line}: no ^ or v shows how the triangles point, so the first is taken to point up")
        phase = sum(min(marks)[-2:])
    optional = frozenset(cell for cell, mark in marks.items() if mark == "?")
    return Picture(lattice.with_phase(phase or 0), tuple(marks), optional)


def marks_of(text: str, layered: bool, first_line: int = 1) -> Iterator[tuple[Cell, str, int]]:
    """Each mark that is not a space, with its cell and its line."""
    layer = row = 0
    for number, line in _trimmed(text, first_line):
        if not line and layered:
            if not row:
                raise PuzzleError(
                    "two blank lines in a picture; part layers by one, and write . for an empty row", number
                )
            layer, row = layer + 1, 0
            continue
        if not line:
            warn(f'line {number}: a blank line is an empty row here; for layers write lattice = "cube"')
        for column, mark in enumerate(line):
            if mark == "\t":
                raise PuzzleError("a tab in a picture has no clear width; write spaces or dots", number)
            if mark != " ":
                yield (layer, row, column) if layered else (row, column), mark, number
        row += 1


def _trimmed(text: str, first_line: int) -> list[Line]:
    """The lines without outer blank lines or common indentation."""
    lines = [Line(number + first_line - 1, fold(line)) for number, line in numbered_lines(text)]
    drawn = [index for index, line in enumerate(lines) if line.text]
    if not drawn:
        return []
    margins = [lines[index].text.removesuffix(lines[index].text.lstrip()) for index in drawn]
    indent = len(list(takewhile(lambda marks: len(set(marks)) == 1, zip(*margins, strict=False))))
    return [Line(number, line[indent:]) for number, line in lines[drawn[0] : drawn[-1] + 1]]


def write_picture(marks: Mapping[Cell, str]) -> str:
    """Marks at their own positions, none of which may be negative."""
    *layers, rows, columns = (max(axis) + 1 for axis in zip(*marks, strict=True))
    return "\n".join(
        "".join(
            "".join(marks.get((*layer, row, column), ".") for column in range(columns)) + "\n"
            for row in range(rows)
        )
        for layer in product(*map(range, layers))
    )


def mark_of(lattice: Lattice, cell: Cell) -> str:
    if lattice.tile != "triangle":
        return "#"
    return "^" if lattice.points_up(cell) else "v"
