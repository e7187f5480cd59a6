"""Shapes of cells, and where they fit."""

from collections.abc import Iterable, Iterator, Set
from functools import cache
from itertools import product

from puzzles.pencil.geometry import Cell

Shape = tuple[Cell, ...]


def shape(picture: str) -> Shape:
    """From rows of # and ., with / between them."""
    rows = enumerate(picture.split("/"))
    return tuple((r, c) for r, row in rows for c, mark in enumerate(row) if mark == "#")


TETROMINOES = {
    "L": shape("###/#.."),
    "I": shape("####"),
    "T": shape("###/.#."),
    "S": shape(".##/##."),
    "O": shape("##/##"),
}


@cache
def orientations(cells: Shape) -> list[Shape]:
    """Each way to turn or mirror it, with its first cell at the origin."""
    found = set()
    for down, across, order in product((1, -1), repeat=3):
        turned = sorted((down * r, across * c)[::order] for r, c in cells)
        found.add(tuple((r - turned[0][0], c - turned[0][1]) for r, c in turned))
    return sorted(found)


def placements(cells: Shape, room: Set[Cell]) -> Iterator[Shape]:
    ordered = sorted(room)
    for oriented in orientations(cells):
        starts = ordered
        for down, across in oriented[1:]:
            starts = [(row, column) for row, column in starts if (row + down, column + across) in room]
        for row, column in starts:
            yield tuple([(row + r, column + c) for r, c in oriented])


def distances(cells: Iterable[Cell]) -> list[int]:
    """The squared distances between the cells, which tell tetrominoes apart however they are turned."""
    return sorted((a - c) ** 2 + (b - d) ** 2 for (a, b), (c, d) in product(cells, repeat=2))
