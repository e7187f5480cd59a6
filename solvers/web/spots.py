"""Spots: the invisible shapes on a sheet that take the clicks. A cell's is named by its coordinates."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

from puzzles import limits
from puzzles.render.pictures.layout import stack
from puzzles.render.pictures.svg import FAINT_INK, Picture, Point, element, label, polygon, text_width

# The page draws no cell under 24 pixels wide, so text of this share of a cell has at least 10.
LEAST_TEXT = 0.43


def key_of(place: tuple[Any, ...]) -> str:
    return ",".join(map(str, place))


def cell_of(key: str) -> Any:
    return tuple(map(int, key.split(",")))


def spot(key: str, corners: Iterable[Point]) -> str:
    return element("path", d=polygon(corners), data_spot=key)


def square(row: float, column: float, side: float) -> list[Point]:
    return [((column + x) * side, (row + y) * side) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]


def with_grid(picture: Picture, size: Sequence[int], side: float, margin: float, over: str = "") -> Picture:
    """The picture with a spot on each square cell, and `over` in the same coordinates."""
    cells = product(range(size[0]), range(size[1]))
    spots = "".join(spot(key_of(cell), square(*cell, side)) for cell in cells)
    body = picture.body + Picture(0, 0, over + spots).at(margin, margin)
    return Picture(picture.width, picture.height, body, picture.defs)


def require_editable(rows: int, columns: int) -> None:
    limits.enforce(rows * columns, limits.EDITOR_CELLS, "cells to edit")


def marks_in(rows: Sequence[str], bare: str) -> dict[str, str]:
    """The marks of a picture in text by their cells' keys, but for those that are `bare`."""
    return {
        key_of((row, column)): mark
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks)
        if mark != bare
    }


def rows_of(marks: Mapping[str, str], size: Sequence[int], bare: str) -> tuple[str, ...]:
    rows, columns = size
    require_editable(rows, columns)
    return tuple(
        "".join(marks.get(key_of((row, column)), bare) for column in range(columns)) for row in range(rows)
    )


def captioned(picture: Picture, text: str, cell: float) -> Picture:
    size = LEAST_TEXT * cell
    width = text_width(text, size)
    return stack(
        [picture, Picture(width, 1.3 * size, label(text, (width / 2, 0.6 * size), size, FAINT_INK))], 2
    )
