"""A partial answer as the marks that a player has made, each of which can be taken back alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from puzzles.pencil.geometry import Cell, cell_name
from puzzles.pencil.values import Answer, Pencil


class Mark(NamedTuple):
    """A value in a cell, or the side of the loop that the cell is on.

    With `to` it is a line, or with a value as well the most lines that may join the two. An explanation
    also says whether two neighbours are "joined" in one region, or "parted".
    """

    cell: Cell
    value: int | Literal["inside", "outside", "joined", "parted"] | None = None
    to: Cell | None = None


def marks_of(answer: Answer) -> list[Mark]:
    """A double bridge is the same mark twice."""
    return [
        *(Mark(a, to=b) for a, b in answer.edges),
        *(Mark(cell, value) for cell, value in answer.values.items()),
        *(Mark((a, b), most, (c, d)) for a, b, c, d, most in answer.at_most),
        *(Mark(cell, "inside") for cell in answer.inside),
        *(Mark(cell, "outside") for cell in answer.outside),
    ]


def answer_of(puzzle: Pencil, marks: Iterable[Mark]) -> Answer:
    values = {}
    lines = []
    at_most = set()
    sides: dict[str, set[Cell]] = {"inside": set(), "outside": set()}
    for cell, value, to in marks:
        if isinstance(value, str):
            sides[value].add(cell)
        elif to is None:
            values[cell] = value
        elif value is None:
            lines.append((cell, to))
        else:
            at_most.add((*min(cell, to), *max(cell, to), value))
    return replace(
        Answer.of(puzzle, values, lines),
        at_most=tuple(sorted(at_most)),
        inside=tuple(sorted(sides["inside"])),
        outside=tuple(sorted(sides["outside"])),
    )


def words(puzzle: Pencil, mark: Mark) -> str:
    cell, value, to = mark
    if to is None:
        region = "region " if puzzle.genre.kind == "regions" else ""
        return f"{region}{value} at {cell_name(cell)}"
    ends = f"from {cell_name(cell)} to {cell_name(to)}"
    if value is None:
        return f"line {ends}"
    return f"no line {ends}" if value == 0 else f"limit of {value} on lines {ends}"


def contradiction(puzzle: Pencil, part: Answer) -> str | None:
    """A line that is both drawn and ruled out."""
    drawn = Counter(part.lines)
    for a, b, c, d, most in part.at_most:
        if drawn[a, b, c, d] > most:
            line = words(puzzle, Mark((a, b), to=(c, d)))
            return f"the {line} is both drawn and ruled out (a cell that is still open is written ?)"
    return None
