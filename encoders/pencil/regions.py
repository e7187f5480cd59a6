"""The genres whose answer cuts the grid into regions."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from constraints import Grid, Literal, Model
from encoders.pencil import PencilModel, Unknowns, clue
from puzzles.errors import PuzzleError
from puzzles.pencil.values import DOTS, WALL, Cell, Pencil


def _partition(
    model: Model, grid: Grid, puzzle: Pencil, regions: Iterable[Mapping[Cell, Literal]]
) -> Unknowns:
    """Each cell is in one of the regions, which have a literal for each cell that they may hold."""
    holders: dict[Cell, list[Literal]] = {cell: [] for cell in grid.cells if puzzle.clues.get(cell) != WALL}
    together = model.variables(edge for edge in grid.edges if edge[0] in holders and edge[1] in holders)
    around = {
        cell: [
            (other, together[min(cell, other), max(cell, other)])
            for other in grid.neighbours(cell)
            if other in holders
        ]
        for cell in holders
    }
    for region in regions:
        for cell, here in region.items():
            holders[cell].append(here)
            for other, joined in around[cell]:
                if (there := region.get(other)) is not here:
                    model.clause([~here, ~joined, *filter(None, [there])])
                if there and cell < other:
                    model.clause([~here, ~there, joined])
    for literals in holders.values():
        model.exactly(1, literals)
    return Unknowns(together=together)


def shikaku(model: PencilModel, grid: Grid, puzzle: Pencil) -> Unknowns:
    regions = []
    for cell in puzzle.clues:
        area = puzzle.numbers.get(cell)
        for cells in _rectangles(grid, puzzle, cell, None if model.droppable else area):
            regions.append(dict.fromkeys(cells, chosen := model.variable(answer=False)))
            if area not in (None, len(cells)):
                model.clause([~chosen], clue(puzzle, cell))
    return _partition(model, grid, puzzle, regions)


def _rectangles(grid: Grid, puzzle: Pencil, cell: Cell, area: int | None) -> Iterator[list[Cell]]:
    """Those of an area, or of any, that hold the clue and no other."""
    row, column = cell
    # How far each row is free of other clues, on both sides of the clue's column.
    free: dict[int, tuple[int, int]] = {}
    for way in (-1, 1):
        left, right = 0, grid.width
        for r in range(row, -1 if way < 0 else grid.height, way)[:area]:
            clues = [c for c in range(left, right) if (r, c) in puzzle.clues and (r, c) != cell]
            if column in clues:
                break
            left = max([left, *(c + 1 for c in clues if c < column)])
            free[r] = left, (right := min([right, *(c for c in clues if c > column)]))
    for top, bottom in product((r for r in free if r <= row), [r for r in free if r >= row]):
        left, right = max(free[top][0], free[bottom][0]), min(free[top][1], free[bottom][1])
        height = bottom + 1 - top
        for width in range(1, right + 1 - left) if area is None else [area // height] * (area % height == 0):
            for first in range(max(left, column + 1 - width), min(column, right - width) + 1):
                yield list(product(range(top, bottom + 1), range(first, first + width)))


def galaxies(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    # The cells that each centre touches, by its coordinates doubled.
    cores: dict[Cell, set[Cell]] = {}
    for (r, c), token in puzzle.clues.items():
        if token != WALL:
            down, across = DOTS[token]
            cores[2 * r + down, 2 * c + across] = set(product({r, r + down}, {c, c + across}))
    free = set(grid.cells).difference(puzzle.clues, *cores.values())
    regions = []
    for (row, column), core in cores.items():
        if not all(cell in grid and puzzle.clues.get(cell) != WALL for cell in core):
            raise PuzzleError(f"the centre at {list(min(core))} lies on the edge of the puzzle")
        member, order = dict.fromkeys(sorted(core), model.true), sorted(core)
        for cell in order:
            for r, c in grid.neighbours(cell):
                if (r, c) not in member and (r, c) in free and (image := (row - r, column - c)) in free:
                    member[r, c] = member[image] = model.variable(answer=False)
                    order.append((r, c))
        for cell in order[len(core) :]:
            model.clause(
                [~member[cell], *(member[other] for other in grid.neighbours(cell) if other in member)]
            )
        model.connected(member, [(a, b) for a in member for b in grid.neighbours(a) if a < b and b in member])
        regions.append(member)
    return _partition(model, grid, puzzle, regions)
