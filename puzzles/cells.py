"""Cells of a picture in text, as (row, column)."""

from collections import defaultdict
from collections.abc import Container, Sequence

Cell = tuple[int, int]

WAYS = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}


def shifted(cell: Cell, by: Cell) -> Cell:
    return cell[0] + by[0], cell[1] + by[1]


def cells_by_mark(rows: Sequence[str]) -> dict[str, tuple[Cell, ...]]:
    """In reading order."""
    cells = defaultdict(list)
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            cells[mark].append((row, column))
    return {mark: tuple(found) for mark, found in cells.items()}


def reached(start: Cell, within: Container[Cell]) -> set[Cell]:
    """The start, and all that is joined to it side by side."""
    found = {start}
    waiting = [start]
    while waiting:
        cell = waiting.pop()
        for way in WAYS.values():
            beside = shifted(cell, way)
            if beside in within and beside not in found:
                found.add(beside)
                waiting.append(beside)
    return found
