"""The genres whose answer cuts the grid into regions."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from constraints import Grid, Literal, Model
from encoders.pencil import Unknowns
from puzzles.errors import PuzzleError
from puzzles.pencil.values import WALL, Cell, Pencil

_DOTS = {"o": (0, 0), ">": (0, 1), "v": (1, 0), "+": (1, 1)}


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


def shikaku(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    rectangles = (each for cell in puzzle.clues for each in _rectangles(grid, puzzle, cell))
    return _partition(
        model, grid, puzzle, [dict.fromkeys(cells, model.variable(answer=False)) for cells in rectangles]
    )


def _rectangles(grid: Grid, puzzle: Pencil, cell: Cell) -> Iterator[list[Cell]]:
    """Those of the clue's area that hold it, and no other clue."""
    area = puzzle.numbers.get(cell)
    for height in range(1, grid.height + 1):
        for width in range(1, grid.width + 1) if area is None else [area // height] * (area % height == 0):
            tops = range(max(0, cell[0] - height + 1), min(cell[0], grid.height - height) + 1)
            lefts = range(max(0, cell[1] - width + 1), min(cell[1], grid.width - width) + 1)
            for top, left in product(tops, lefts):
                cells = list(product(range(top, top + height), range(left, left + width)))
                if len(puzzle.clues.keys() & cells) == 1:
                    yield cells


def galaxies(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    # The cells that each centre touches, by its coordinates doubled.
    cores: dict[Cell, set[Cell]] = {}
    for (r, c), token in puzzle.clues.items():
        if token != WALL:
            down, across = _DOTS[token]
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
