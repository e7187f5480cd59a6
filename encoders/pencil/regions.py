"""The genres whose answer cuts the grid into regions."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import product

from constraints import Grid, Literal, Model
from encoders.pencil import PencilModel, Unknowns, clue
from puzzles.errors import PuzzleError
from puzzles.pencil.values import DOTS, WALL, Cell, Pencil

# A first, narrowed model lets so many galaxies contend for a cell, on average.
_GALAXIES_FOR_A_CELL = 2


def _partition(
    model: Model,
    grid: Grid,
    puzzle: Pencil,
    regions: Iterable[Mapping[Cell, Literal]],
    overflow: Literal | None = None,
) -> Unknowns:
    """Each cell is in one of the regions, which have a literal for each cell that they may hold.

    While `overflow` holds, a cell may be in none.
    """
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
                there = region.get(other)
                if there is None:
                    model.clause([~here, ~joined])
                    continue
                if there is not here:
                    model.clause([~here, ~joined, there])
                if cell < other:
                    model.clause([~here, ~there, joined])
    for literals in holders.values():
        if overflow is None:
            model.exactly(1, literals)
        else:
            model.at_most(1, literals)
            model.clause([overflow, *literals])
    return Unknowns(together=together)


def shikaku(model: PencilModel, grid: Grid, puzzle: Pencil) -> Unknowns:
    regions = []
    for cell in puzzle.clues:
        if cell in puzzle.numbers:
            for cells in _rectangles(grid, puzzle, cell, puzzle.numbers[cell]):
                regions.append(dict.fromkeys(cells, model.variable(answer=False)))
        if model.droppable or cell not in puzzle.numbers:
            regions.append(_any_rectangle(model, grid, puzzle, cell))
            if cell in puzzle.numbers:
                model.clause([~regions[-1][cell]], clue(puzzle, cell))
    return _partition(model, grid, puzzle, regions)


def _free_spans(grid: Grid, puzzle: Pencil, cell: Cell, tallest: int) -> dict[int, tuple[int, int]]:
    """For each row, the columns that a rectangle from the clue can reach there without holding another."""
    row, column = cell
    free: dict[int, tuple[int, int]] = {}
    for way in (-1, 1):
        left, right = 0, grid.width
        for r in range(row, -1 if way < 0 else grid.height, way)[:tallest]:
            clues = [c for c in range(left, right) if (r, c) in puzzle.clues and (r, c) != cell]
            if column in clues:
                break
            left = max([left, *(c + 1 for c in clues if c < column)])
            free[r] = left, (right := min([right, *(c for c in clues if c > column)]))
    return free


def _any_rectangle(model: Model, grid: Grid, puzzle: Pencil, cell: Cell) -> dict[Cell, Literal]:
    """A rectangle of any area round a clue, or none at all: where some rows meet some columns."""
    row, column = cell
    free = _free_spans(grid, puzzle, cell, grid.height)
    rows = model.variables(sorted(free), answer=False)
    columns = model.variables(range(*free[row]), answer=False)
    for lines, own in ((rows, row), (columns, column)):
        for line in lines:
            if line != own:
                model.implies(lines[line], lines[line + 1 if line < own else line - 1])
    for r, (left, right) in free.items():
        for blocked in (left - 1, right):
            if blocked in columns:
                model.clause([~rows[r], ~columns[blocked]])
    return {(r, c): model.all_of([rows[r], columns[c]]) for r in rows for c in range(*free[r])}


def _rectangles(grid: Grid, puzzle: Pencil, cell: Cell, area: int) -> Iterator[list[Cell]]:
    """Those of an area that hold the clue and no other."""
    row, column = cell
    free = _free_spans(grid, puzzle, cell, area)
    for top, bottom in product((r for r in free if r <= row), [r for r in free if r >= row]):
        left, right = max(free[top][0], free[bottom][0]), min(free[top][1], free[bottom][1])
        height = bottom + 1 - top
        width, spare = divmod(area, height)
        if not spare:
            for first in range(max(left, column + 1 - width), min(column, right - width) + 1):
                yield list(product(range(top, bottom + 1), range(first, first + width)))


def galaxies(model: PencilModel, grid: Grid, puzzle: Pencil) -> Unknowns:
    # The cells that each centre touches, by its coordinates doubled.
    cores: dict[Cell, set[Cell]] = {}
    for (r, c), token in puzzle.clues.items():
        if token != WALL:
            down, across = DOTS[token]
            cores[2 * r + down, 2 * c + across] = set(product({r, r + down}, {c, c + across}))
    for core in cores.values():
        if not all(cell in grid and puzzle.clues.get(cell) != WALL for cell in core):
            raise PuzzleError(f"the centre at {list(min(core))} lies on the edge of the puzzle")
    free = set(grid.cells).difference(puzzle.clues, *cores.values())
    members = {centre: dict.fromkeys(sorted(core), model.true) for centre, core in cores.items()}
    # The galaxies grow by a layer each in turn. A narrowed model stops before they all overlap.
    rims = {centre: sorted(core) for centre, core in cores.items()}
    room = _GALAXIES_FOR_A_CELL * len(grid.cells) * 4 ** (model.narrowing - 1)
    while rims and (room > 0 or not model.narrowing):
        rims = {
            centre: _grow(model, grid, free, centre, members[centre], rim) for centre, rim in rims.items()
        }
        rims = {centre: rim for centre, rim in rims.items() if rim}
        room -= sum(map(len, rims.values()))
    for centre, member in members.items():
        for cell in sorted(member.keys() - cores[centre]):
            model.clause(
                [~member[cell], *(member[other] for other in grid.neighbours(cell) if other in member)]
            )
        model.connected(member, [(a, b) for a in member for b in grid.neighbours(a) if a < b and b in member])
    if not rims:
        return _partition(model, grid, puzzle, members.values())
    overflow = model.variable(answer=False)
    model.clause([~overflow, *(members[centre][cell] for centre, rim in rims.items() for cell in rim)])
    unknowns = _partition(model, grid, puzzle, members.values(), overflow)
    return replace(unknowns, beyond=[overflow], likely=[~overflow])


def _grow(
    model: Model, grid: Grid, free: set[Cell], centre: Cell, member: dict[Cell, Literal], rim: list[Cell]
) -> list[Cell]:
    """Add and return the cells beside the rim that a galaxy may hold. Each shares its image's literal."""
    added = []
    for cell in rim:
        for r, c in grid.neighbours(cell):
            image = centre[0] - r, centre[1] - c
            if (r, c) not in member and (r, c) in free and image in free:
                member[r, c] = member[image] = model.variable(answer=False)
                added += [(r, c), image]
    return added
