"""Five sudokus: one in each corner, and one in the middle that shares boxes with them all."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from encoders.pencil import GIVENS, Distinct, Houses, Recipe
from puzzles.errors import PuzzleError
from puzzles.pencil import Genre, InCells, Number, Numbers, Pencil
from puzzles.pencil.figures import FAINT, THIN, Figure, Level, Stroke
from puzzles.pencil.geometry import Cell, Edge, Point, beside, border, cell_name, edge, middle
from puzzles.pencil.rule import Place


class _Plan(NamedTuple):
    """The side of a box, the top left cell of each grid, and the cells of them all."""

    box: int
    corners: list[Cell]
    cells: frozenset[Cell]


@cache
def _plan(size: int) -> _Plan:
    """The plan is empty if grids of this size cannot overlap by whole boxes."""
    for box in range(1, 5):
        side = box * box
        for overlap in range(box, side + 1, box):
            if size == 3 * side - 2 * overlap:
                shift = side - overlap
                ends = (0, 2 * shift)
                corners = sorted({(shift, shift), *product(ends, ends)})
                cells = frozenset(cell for corner in corners for cell in _block(corner, side, side))
                return _Plan(box, corners, cells)
    return _Plan(1, [], frozenset())


def _block(corner: Cell, height: int, width: int) -> tuple[Cell, ...]:
    return tuple(product(range(corner[0], corner[0] + height), range(corner[1], corner[1] + width)))


def _blocks(puzzle: Pencil, noun: str, height: int, width: int) -> list[Place]:
    box, corners, _ = _plan(puzzle.rows)
    starts = {
        (top + down, left + across)
        for top, left in corners
        for down, across in product(range(0, box * box, height), range(0, box * box, width))
    }
    return [Place(f"the {noun} from {cell_name(at)}", _block(at, height, width)) for at in sorted(starts)]


def _houses(puzzle: Pencil) -> list[Place]:
    box, corners, _ = _plan(puzzle.rows)
    if not corners:
        raise PuzzleError(
            "a samurai is 21x21, or another size at which its grids share whole boxes, such as 8x8"
        )
    shapes = [("row", 1, box * box), ("column", box * box, 1), ("box", box, box)]
    return [place for shape in shapes for place in _blocks(puzzle, *shape)]


def _values(puzzle: Pencil, cell: Cell) -> range:
    plan = _plan(puzzle.rows)
    return range(1, plan.box**2 + 1) if cell in plan.cells else range(0)


class _InGrids(InCells):
    """The givens, and the five grids that they stand in."""

    def places(self, puzzle: Pencil) -> Sequence[Cell]:
        return sorted(_plan(puzzle.rows).cells)

    def is_place(self, puzzle: Pencil, at: Cell) -> bool:
        return at in _plan(puzzle.rows).cells

    def _boxes(self, puzzle: Pencil) -> list[Place]:
        box = _plan(puzzle.rows).box
        return _blocks(puzzle, "box", box, box)

    def borders(self, puzzle: Pencil) -> Iterable[Edge]:
        boxes = self._boxes(puzzle)
        pairs = ((cell, other, box) for box in boxes for cell in box.cells for other in beside(cell))
        return sorted({edge(cell, other) for cell, other, box in pairs if other not in box.cells})

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        for row, column in self.places(puzzle):
            yield Stroke([(row + 1, column), (row, column), (row, column + 1)], FAINT, THIN, Level.GRID)
        yield from (Stroke(border(*pair), level=Level.BORDERS) for pair in self.borders(puzzle))
        yield from super().figures(puzzle)

    def words(self, puzzle: Pencil) -> Mapping[Point, str]:
        gaps = {middle(cell): " " for cell in puzzle.cells if not self.is_place(puzzle, cell)}
        return {**gaps, **super().words(puzzle)}


class _Digits(Numbers):
    grid = "none"


GENRE = Genre(
    "samurai",
    title="Samurai Sudoku",
    layers=[_InGrids(Number())],
    answer=_Digits(
        _values,
        "Fill the five overlapping grids with the numbers from 1 to the size of one.",
        "the size of one",
    ),
    rules=[Distinct(Houses("row, column or box of a grid", _houses)), GIVENS],
    square=True,
    recipe=Recipe(21, symmetric=True),
    collection="SamuraiSudoku",
)
