"""The regions of a puzzle, and the bold lines that only its size decides."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any

from puzzles.errors import PuzzleError, warn
from puzzles.graphs import components
from puzzles.pencil.figures import INK, THIN, Figure, Level, Stroke, ground, moved
from puzzles.pencil.geometry import (
    STEPS,
    Cell,
    Edge,
    Point,
    Turn,
    beside,
    border,
    cell_name,
    inner_edges,
    middle,
)
from puzzles.pencil.layers.layer import Layer, Sections
from puzzles.pencil.rows import EMPTY, Row, grid_of, picture_lines, take
from puzzles.pencil.tools.regions import Borders, ExtendRegion, Holes, NewRegion
from puzzles.pencil.tools.tool import Tool
from puzzles.pencil.values import OUTSIDE, Content, Pencil

_OUTSIDE_LABELS = ("#", "@")
_INSET = 0.1


def between(puzzle: Pencil, labels: Mapping[Cell, Any]) -> list[Edge]:
    """The neighbours whose labels differ."""
    pairs = chain(*inner_edges(puzzle.rows, puzzle.columns))
    return [(a, b) for a, b in pairs if labels.get(a) != labels.get(b)]


def cage_outline(cells: Iterable[Cell]) -> Iterator[Stroke]:
    """A dashed line just inside some cells."""
    members = set(cells)

    def end(cell: Cell, out: Cell, along: Cell) -> Point:
        """A side stops short at an outer corner, and runs on at an inner one."""
        onward = cell[0] + along[0], cell[1] + along[1]
        reach = 0.5 - _INSET
        if onward in members:
            reach = 0.5 + _INSET if (onward[0] + out[0], onward[1] + out[1]) in members else 0.5
        y, x = middle(cell)
        return y + out[0] * (0.5 - _INSET) + along[0] * reach, x + out[1] * (0.5 - _INSET) + along[1] * reach

    for cell in sorted(members):
        for down, across in STEPS.values():
            if (cell[0] + down, cell[1] + across) not in members:
                ends = [end(cell, (down, across), along) for along in ((across, down), (-across, -down))]
                yield Stroke(ends, INK, THIN, Level.BORDERS, dashed=True)


class Rooms(Layer):
    """Each cell's region, numbered in reading order. With `holes`, a cell may be outside them all."""

    key = "regions"
    is_picture = shows_size = True

    def __init__(self, *, holes: bool = False, dashed: bool = False) -> None:
        self.holes, self.dashed = holes, dashed

    def settled(self, puzzle: Pencil, content: Content) -> Content:
        name = puzzle.genre.name
        labels = content or dict.fromkeys(puzzle.cells, 0)
        if labels.keys() != set(puzzle.cells):
            raise PuzzleError(f"a {name} has a region for each cell")
        numbers = {OUTSIDE: OUTSIDE}
        regions = {cell: numbers.setdefault(labels[cell], len(numbers) - 1) for cell in puzzle.cells}
        for cell, region in regions.items():
            if region == OUTSIDE and not self.holes:
                raise PuzzleError(f"each cell of a {name} is in a region, but {cell_name(cell)} is not")
        return regions

    def turned(self, puzzle: Pencil, turn: Turn) -> Content:
        return {turn.cell(cell): region for cell, region in puzzle.regions.items()}

    def size_in(self, sections: Sections) -> tuple[int, int] | None:
        rows = sections.get(self.key)
        return (len(rows), len(rows[0].tokens)) if rows else None

    def read(self, puzzle: Pencil, sections: Sections) -> Content:
        if self.key not in sections:
            raise PuzzleError(
                f"a {puzzle.genre.name} needs a line 'regions:', and under it a label for each cell"
            )
        labels = {cell: token for cell, token, _ in grid_of(sections[self.key], puzzle.rows, puzzle.columns)}
        parts = components(labels, lambda cell: [at for at in beside(cell) if labels.get(at) == labels[cell]])
        for label, times in Counter(labels[min(part)] for part in parts).items():
            if times > 1 and label not in _OUTSIDE_LABELS:
                cells = [cell for cell in labels if labels[cell] == label]
                places = f"{times} separate places, which count as one"
                advice = f"each has the label {label[:20]!r}"
                warn(f"the region of {cell_name(cells[0])} lies in {places}", advice=advice, cells=cells)
                break
        return {cell: OUTSIDE if label in _OUTSIDE_LABELS else label for cell, label in labels.items()}

    def write(self, puzzle: Pencil) -> list[str]:
        labels = {cell: "#" if region == OUTSIDE else str(region) for cell, region in puzzle.regions.items()}
        return picture_lines(labels, puzzle.rows, puzzle.columns)

    def read_tokens(self, puzzle: Pencil, rows: list[Row]) -> Content:
        # Where a genre has no clues, some collections still write an empty grid of them.
        before = rows[: puzzle.rows]
        if len(rows) == 2 * puzzle.rows and all(token in EMPTY for row in before for token in row.tokens):
            take(rows, puzzle.rows)
        return self.read(puzzle, {self.key: take(rows, puzzle.rows)})

    def borders(self, puzzle: Pencil) -> Iterable[Edge]:
        return between(puzzle, puzzle.regions)

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        for cell in sorted(puzzle.outside):
            yield from moved([ground(INK)], middle(cell))
        if self.dashed:
            # A cage of one cell and no clue says nothing.
            cages = [room for room in puzzle.rooms if len(room) > 1 or room[0] in puzzle.clues]
            yield from (stroke for cage in cages for stroke in cage_outline(cage))
        else:
            yield from super().figures(puzzle)

    def words(self, puzzle: Pencil) -> Mapping[Point, str]:
        return {middle(cell): "###" for cell in puzzle.outside}

    def notes(self, puzzle: Pencil) -> Iterable[str]:
        return ["Black cells are no part of the puzzle."] if puzzle.outside else []

    def usage(self) -> str:
        return "For each cell: the label of its region" + (", or # if it is outside" if self.holes else "")

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        tools = [NewRegion(), ExtendRegion(), Borders("Border")]
        return [*tools, Holes()] if self.holes else tools


def box_shape(size: int) -> tuple[int, int]:
    """The height and width of a box in a square grid."""
    shape = box_that_fits(size, size, size)
    assert shape is not None
    return shape


@cache
def box_that_fits(cells: int, rows: int, columns: int) -> tuple[int, int] | None:
    """The height and width of a box that tiles a grid: as nearly square as it can be, and rather wide."""
    for short in range(math.isqrt(cells), 0, -1):
        for height, width in (short, cells // short), (cells // short, short):
            if height * width == cells and rows % height == columns % width == 0:
                return height, width
    return None


def box_of(puzzle: Pencil) -> tuple[int, int]:
    if (shape := box_that_fits(puzzle.digits, puzzle.rows, puzzle.columns)) is None:
        raise PuzzleError(
            f"a {puzzle.rows}x{puzzle.columns} grid cannot be cut into boxes of {puzzle.digits}"
        )
    return shape


class Boxes(Layer):
    """A grid cut into equal boxes, each with a cell for every digit."""

    key = "boxes"
    file_keys = ()

    def settled(self, puzzle: Pencil, content: Content) -> Content:
        box_of(puzzle)
        return super().settled(puzzle, content)

    def turned(self, puzzle: Pencil, turn: Turn) -> Content | None:
        height, width = box_of(puzzle)
        is_kept = box_that_fits(puzzle.digits, puzzle.columns, puzzle.rows) == (width, height)
        return {} if is_kept or not turn.transposes else None

    def borders(self, puzzle: Pencil) -> Iterable[Edge]:
        """The terminal has one kind of line, and gives it to the regions if there are any."""
        return [] if puzzle.regions else _between_boxes(puzzle.rows, puzzle.columns, *box_of(puzzle))

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        pairs = _between_boxes(puzzle.rows, puzzle.columns, *box_of(puzzle))
        return [Stroke(border(*pair), level=Level.BORDERS) for pair in pairs]


@cache
def _between_boxes(rows: int, columns: int, height: int, width: int) -> tuple[Edge, ...]:
    pairs = chain(*inner_edges(rows, columns))
    return tuple(
        (a, b) for a, b in pairs if (a[0] // height, a[1] // width) != (b[0] // height, b[1] // width)
    )


class Fifths(Layer):
    """A heavier line after every fifth row and column, to count by."""

    key = "fifths"
    file_keys = ()

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        pairs = between(puzzle, {(r, c): (r // 5, c // 5) for r, c in puzzle.cells})
        return [Stroke(border(*pair), width=0.045, level=Level.BORDERS) for pair in pairs]
