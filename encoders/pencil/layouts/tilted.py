"""Rectangles that stand on a corner. A triangle is 1 to 4, clockwise from a cell's top left."""

from encoders.pencil.chooser import Chooser
from puzzles.pencil import Answer, Pencil, checking
from puzzles.pencil.geometry import Cell
from puzzles.pencil.symbols.symbol import WALL


def tilted_rectangles(chooser: Chooser) -> Answer:
    values: dict[Cell, int] = {}
    for row, column in 2 * chooser.shuffled(chooser.grid.cells):
        left, right = chooser.rng.choices([1, 1, 2, 2, 3], k=2)
        tilted: dict[Cell, int] = {}
        for n in range(left + right):
            first, west = (column - 1 - n, 1) if n < left else (column - 2 * left + n, 4)
            last, east = (column + n, 2) if n < right else (column + 2 * right - 1 - n, 3)
            tilted |= {(row + n, c): 0 for c in range(first, last)}
            tilted |= {(row + n, first): west, (row + n, last): east}
        if all(cell in chooser.blank and cell not in values for cell in tilted):
            values |= tilted
    return Answer.of(chooser.blank, dict.fromkeys(chooser.grid.cells, 0) | values)


def walls_round_tilted(chooser: Chooser, answer: Answer) -> Pencil:
    """Every cell outside the tilted rectangles is black, and then those that can be spared are white."""
    walls = set()
    is_inside = False
    for cell, value in answer.values.items():
        if value:
            is_inside = value in (1, 4)
        elif not is_inside:
            walls.add(cell)
    for cell in chooser.shuffled(walls):
        fewer = chooser.with_clues(dict.fromkeys(walls - {cell}, WALL))
        if chooser.rng.random() < 0.8 and not checking.fault(fewer, answer):
            walls.remove(cell)
    return chooser.with_clues(dict.fromkeys(walls, WALL))
