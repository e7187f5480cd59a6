"""What setters draw on a grid of numbers: lines, areas, marks in cells, and clues round the rim."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, product
from typing import Any

from puzzles.errors import warn
from puzzles.pencil.figures import (
    INK,
    PAPER,
    SMALL_TEXT,
    THIN,
    Disc,
    Figure,
    Level,
    Polygon,
    Stroke,
    Text,
    ground,
    moved,
)
from puzzles.pencil.geometry import Cell, Point, Turn, around, cell_name, middle
from puzzles.pencil.layers.layer import Sections
from puzzles.pencil.layers.listed import BARE, Listed, line_halo
from puzzles.pencil.layers.outside import beyond
from puzzles.pencil.rows import Row
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.symbol import Symbol
from puzzles.pencil.tools.places import Places
from puzzles.pencil.tools.shapes import Lines
from puzzles.pencil.tools.spots import area_halo
from puzzles.pencil.tools.tool import Tool
from puzzles.pencil.values import Content, Pencil

GREY, DARK_GREY = "#d4d1ca", "#8f8a80"

Drawing = Callable[[list[Point]], Iterable[Figure]]


def band(colour: str) -> Drawing:
    """A broad line under the grid."""
    return lambda points: [Stroke(points, colour, 0.26, Level.GROUND)]


def tint(fill: str) -> Polygon:
    """A whole cell's colour, under any lines."""
    return ground(fill)._replace(level=Level.TINT)


def ring(centre: Point) -> Disc:
    return Disc(0.39, PAPER, DARK_GREY, centre, Level.GROUND)


def towards(start: Point, goal: Point, length: float, angle: float = 0) -> Point:
    """The point so far from `start`, at an angle to the way to `goal`."""
    heading = math.atan2(goal[0] - start[0], goal[1] - start[1]) + angle
    return start[0] + length * math.sin(heading), start[1] + length * math.cos(heading)


def chevron(
    tip: Point, behind: Point, size: float, colour: str = INK, level: Level = Level.SYMBOLS
) -> Stroke:
    left, right = (towards(tip, behind, size, angle) for angle in (-0.7, 0.7))
    return Stroke([left, tip, right], colour, 0.045, level)


def shaft(points: list[Point]) -> list[Figure]:
    """An arrow, whose head stops short of the last cell's number."""
    tip = towards(points[-1], points[-2], 0.12)
    line = Stroke([*points[:-1], tip], DARK_GREY, 0.045, Level.GROUND)
    return [line, chevron(tip, points[-2], 0.22, DARK_GREY, Level.GROUND)]


def corner_label(text: str, cell: Cell) -> list[Figure]:
    width = 0.19 * len(text)
    backing = [(0.05, 0.05), (0.05, 0.1 + width), (0.34, 0.1 + width), (0.34, 0.05)]
    return moved(
        [Polygon(backing, PAPER), Text(text, SMALL_TEXT, centre=(0.19, 0.08 + width / 2), bold=False)], cell
    )


def middle_of(cells: Sequence[Cell]) -> Point:
    rows, columns = zip(*map(middle, cells), strict=True)
    return sum(rows) / len(cells), sum(columns) / len(cells)


class Drawn(Listed):
    """`draw` gives a clue's figures from its cells and its token.

    Set `upright` if the rule would change in a turned or mirrored grid.
    """

    def __init__(
        self,
        key: str,
        draw: Callable[[Sequence[Cell], str], Iterable[Figure]],
        *symbols: Symbol,
        bare: bool = False,
        upright: bool = False,
    ) -> None:
        super().__init__(*symbols, key=key, bare=bare)
        self._draw, self._upright = draw, upright

    def clue(self, puzzle: Pencil, at: Any, token: str) -> Place:
        value = "" if token == BARE else f" {token}"
        return super().clue(puzzle, at, token)._replace(name=f"the {self.key}{value} {self.where(at)}")

    def turned(self, puzzle: Pencil, turn: Turn) -> Content | None:
        if self._upright and (turn.flips_rows or turn.flips_columns or turn.transposes):
            return None
        return super().turned(puzzle, turn)

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        return [figure for at, token in puzzle[self.key].items() for figure in self._draw(at, token)]


class Trail(Drawn):
    """A line, with any number that it has beside its start. With `loops`, it may pass a cell again.

    `marked_ends` is how many of its ends are drawn with a bulb, a circle or the like.
    """

    shape = "two or more different cells of the grid, in order"

    def __init__(
        self, key: str, draw: Drawing, *symbols: Symbol, loops: bool = False, marked_ends: int = 0
    ) -> None:
        def labelled(cells: Sequence[Cell], token: str) -> list[Figure]:
            label = [] if token == BARE else corner_label(token, cells[0])
            return [*draw([middle(cell) for cell in cells]), *label]

        super().__init__(key, labelled, *symbols, bare=True)
        self._loops, self._marked_ends = loops, marked_ends
        if loops:
            self.shape = "two or more cells of the grid, in order"

    def is_place(self, puzzle: Pencil, at: Sequence[Cell]) -> bool:
        if self._loops:
            return len(at) > 1 and all(a != b and a in puzzle and b in puzzle for a, b in pairwise(at))
        return len(at) > 1 and super().is_place(puzzle, at)

    def read(self, puzzle: Pencil, sections: Sections) -> Content:
        content = super().read(puzzle, sections)
        for at in content:
            for a, b in pairwise(at):
                if b not in around(a):
                    jump = f"a {self.key} jumps from {cell_name(a)} to {cell_name(b)}"
                    warn(f"{jump}, and skips what is between", cells=[a, b])
        return content

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [Lines(self, self._marked_ends)]

    def halo(self, puzzle: Pencil, at: Any) -> Iterable[Stroke]:
        return line_halo(at)


class Area(Drawn):
    """Cells in any order."""

    def standard(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(sorted(cells))


class Marked(Drawn):
    """Each cell is a clue of its own, though one line may list several."""

    shape = "one or more cells of the grid"

    def places(self, puzzle: Pencil) -> Sequence[Any]:
        return [(cell,) for cell in puzzle.cells]

    def is_place(self, puzzle: Pencil, at: Sequence[Cell]) -> bool:
        return len(at) == 1 and at[0] in puzzle

    def read(self, puzzle: Pencil, sections: Sections) -> Content:
        rows = []
        for line, words in sections.get(self.key, []):
            start = 0 if self.symbol(BARE) else 1
            rows += [Row(line, [*words[:start], name]) for name in words[start:]] or [Row(line, words)]
        return super().read(puzzle, {self.key: rows})

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [Places(self, blank)]


class AtRim(Drawn):
    """A clue stands in the ring of cells round the grid, and looks along its row or column."""

    shape = "its place just outside the grid, as in r0c3 for the top of column 3"

    def __init__(self, key: str, symbol: Symbol, *frame: Figure) -> None:
        def framed(cells: Sequence[Cell], token: str) -> list[Figure]:
            # The clear disc makes room in the picture for the frame.
            figures = [Disc(0.48, "none", "none"), *frame, Text(token, 0.42, bold=False)]
            return moved(figures, middle(cells[0]))

        super().__init__(key, framed, symbol)

    def places(self, puzzle: Pencil) -> Sequence[Any]:
        ends = [
            *product([-1, puzzle.rows], range(puzzle.columns)),
            *product(range(puzzle.rows), [-1, puzzle.columns]),
        ]
        return [(cell,) for cell in ends]

    def is_place(self, puzzle: Pencil, at: Sequence[Cell]) -> bool:
        return tuple(at) in self.places(puzzle)

    def step(self, puzzle: Pencil, at: Sequence[Cell]) -> Cell:
        row, column = at[0]
        return _inwards(row, puzzle.rows), _inwards(column, puzzle.columns)

    def cells_of(self, puzzle: Pencil, at: Sequence[Cell]) -> Sequence[Cell]:
        row, column = at[0]
        down, across = self.step(puzzle, at)
        ray = ((row + n * down, column + n * across) for n in range(1, max(puzzle.rows, puzzle.columns) + 1))
        return [cell for cell in ray if cell in puzzle]

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        """Clues that share a place stand one behind another."""
        taken = [beyond(at, puzzle.rows, puzzle.columns) for at in puzzle.margins]
        for layer in puzzle.layers:
            if isinstance(layer, AtRim) and layer.key < self.key:
                taken += [at[0] for at in puzzle[layer.key]]
        for at, token in puzzle[self.key].items():
            depth = taken.count(at[0])
            taken.append(at[0])
            down, across = self.step(puzzle, at)
            yield from moved(self._draw(at, token), (-depth * down, -depth * across))

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [Places(self, blank, "Outside")]

    def resized(self, puzzle: Pencil, at: Sequence[Cell], blank: Pencil) -> Any:
        """A clue below the grid or on its right moves with that side."""
        down = blank.rows - puzzle.rows if at[0][0] == puzzle.rows else 0
        across = blank.columns - puzzle.columns if at[0][1] == puzzle.columns else 0
        return super().resized(puzzle, tuple((row + down, column + across) for row, column in at), blank)

    def halo(self, puzzle: Pencil, at: Sequence[Cell]) -> Iterable[Stroke]:
        return area_halo(at[:1])


def outline(*corners: Point) -> Stroke:
    return Stroke([*corners, corners[0]], INK, THIN)


def _inwards(index: int, size: int) -> int:
    """The step into the grid from a row or column just outside it."""
    if index < 0:
        return 1
    return -1 if index == size else 0
