"""Spots: the shapes on the grid that take a setter's clicks."""

from collections.abc import Collection, Iterable, Sequence
from itertools import product
from typing import Any, NamedTuple

from puzzles.pencil.figures import Stroke
from puzzles.pencil.geometry import Cell, Point, beside, middle
from puzzles.pencil.values import Pencil

Outline = Sequence[Point]


def square(side: float) -> Outline:
    half = side / 2
    return (-half, -half), (-half, half), (half, half), (half, -half)


WHOLE_CELL = square(1)
# All that is nearer to one side of a cell than to any other.
DIAMOND: Outline = ((-0.5, 0), (0, 0.5), (0.5, 0), (0, -0.5))


class Spot(NamedTuple):
    """An `outline` round a `point`, which stands for the place `at` of a layer.

    It may stand for only one `token` there, or for one `part` of the token.
    """

    point: Point
    at: Any = None
    outline: Outline = WHOLE_CELL
    token: str = ""
    part: int | None = None

    @property
    def is_cell(self) -> bool:
        """Inside the grid or beyond it."""
        return self.outline == WHOLE_CELL and self.point == middle(cell_at(self.point))

    @property
    def is_small(self) -> bool:
        """Whether it can lie over cells, and leave them room."""
        return all(abs(y) < 0.3 and abs(x) < 0.3 for y, x in self.outline)

    def portion(self, outline: Outline, part: int | None = None) -> "Spot":
        """A spot for some of this one, with its point in the middle of that."""
        down, across = (sum(axis) / len(outline) for axis in zip(*outline, strict=True))
        point = round(self.point[0] + down, 2), round(self.point[1] + across, 2)
        shifted = [(y - down, x - across) for y, x in outline]
        return self._replace(point=point, outline=shifted, part=part)


def cell_at(point: Point) -> Cell:
    return int(point[0] // 1), int(point[1] // 1)


def on_cells(puzzle: Pencil) -> list[Spot]:
    return [Spot(middle(cell), cell) for cell in puzzle.cells]


def on_edges(puzzle: Pencil, pairs: Iterable[Sequence[Cell]]) -> list[Spot]:
    """The corners stand for nothing. They lead the arrow keys, and a drag, from one edge to the next."""
    edges = []
    for pair in pairs:
        (a, b), (c, d) = pair
        edges.append(Spot(((a + c + 1) / 2, (b + d + 1) / 2), pair, DIAMOND))
    corners = product(range(puzzle.rows + 1), range(puzzle.columns + 1))
    return [*edges, *(Spot(corner, outline=square(0.36)) for corner in corners)]


def area_halo(cells: Collection[Cell]) -> list[Stroke]:
    members = set(cells)
    pairs = [(cell, other) for cell in cells for other in (cell, *beside(cell)) if other in members]
    # A diagonal fills the middle of each 2x2.
    pairs += [
        ((r, c), (r + 1, c + 1)) for r, c in cells if {(r, c + 1), (r + 1, c), (r + 1, c + 1)} <= members
    ]
    return [Stroke([middle(a), middle(b)], width=0.76) for a, b in pairs if a <= b]
