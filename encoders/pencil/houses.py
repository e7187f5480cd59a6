"""The groups of cells that a rule may apply to: rows, columns, boxes, regions and so on."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

from puzzles.pencil.geometry import Cell, cell_name, grid_cells
from puzzles.pencil.layers.rooms import box_of
from puzzles.pencil.rule import Place
from puzzles.pencil.values import Pencil


class Houses(NamedTuple):
    noun: str
    of: Callable[[Pencil], Sequence[Place]]


def places_of(houses: Iterable[Houses], puzzle: Pencil) -> list[Place]:
    places: list[Place] = []
    for each in houses:
        places += each.of(puzzle)
    return places


def listed(houses: Sequence[Houses], conjunction: str) -> str:
    """As in "row, column or box"."""
    *others, last = (each.noun for each in houses)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _rows(puzzle: Pencil) -> Sequence[Place]:
    return _tiles("row", puzzle.rows, puzzle.columns, 1, puzzle.columns)


def _columns(puzzle: Pencil) -> Sequence[Place]:
    return _tiles("column", puzzle.rows, puzzle.columns, puzzle.rows, 1)


def _boxes(puzzle: Pencil) -> Sequence[Place]:
    return _tiles("box", puzzle.rows, puzzle.columns, *box_of(puzzle))


@lru_cache(maxsize=12)
def _tiles(noun: str, rows: int, columns: int, height: int, width: int) -> tuple[Place, ...]:
    """The grid cut into equal rectangles, which are numbered in reading order."""
    tiles: dict[Cell, list[Cell]] = {}
    for cell in grid_cells(rows, columns):
        tiles.setdefault((cell[0] // height, cell[1] // width), []).append(cell)
    return tuple(Place(f"{noun} {number}", tuple(cells)) for number, cells in enumerate(tiles.values(), 1))


def _diagonals(puzzle: Pencil) -> list[Place]:
    last = puzzle.rows - 1
    return [
        Place("the falling diagonal", tuple((n, n) for n in range(puzzle.rows))),
        Place("the rising diagonal", tuple((last - n, n) for n in range(puzzle.rows))),
    ]


def _rooms(puzzle: Pencil) -> list[Place]:
    return [Place(f"the region of {cell_name(room[0])}", tuple(room)) for room in puzzle.rooms]


def _runs(puzzle: Pencil) -> Sequence[Place]:
    return _runs_between(puzzle.rows, puzzle.columns, frozenset(puzzle.blocked))


@lru_cache(maxsize=2)
def _runs_between(rows: int, columns: int, blocked: frozenset[Cell]) -> tuple[Place, ...]:
    runs = []
    for line in (*_tiles("row", rows, columns, 1, columns), *_tiles("column", rows, columns, rows, 1)):
        for is_blocked, stretch in groupby(line.cells, lambda cell: cell in blocked):
            if not is_blocked:
                cells = tuple(stretch)
                runs.append(Place(f"the run from {cell_name(cells[0])} to {cell_name(cells[-1])}", cells))
    return tuple(runs)


GRID = Houses("grid", lambda puzzle: [Place("the grid", tuple(puzzle.cells))])
ROWS = Houses("row", _rows)
COLUMNS = Houses("column", _columns)
BOXES = Houses("box", _boxes)
DIAGONALS = Houses("long diagonal", _diagonals)
ROOMS = Houses("outlined region", _rooms)
CAGES = Houses("cage", _rooms)
# The stretches of rows and columns between solid clues.
RUNS = Houses("run of white cells, across or down,", _runs)


def windows(puzzle: Pencil, height: int, width: int) -> Sequence[Place]:
    """Every block of a size, overlapping. Those of 1x2 and 2x1 are the pairs of neighbours."""
    return _windows(puzzle.rows, puzzle.columns, height, width)


@lru_cache(maxsize=16)
def _windows(rows: int, columns: int, height: int, width: int) -> tuple[Place, ...]:
    noun = f"the {height}x{width} block at "
    tops = [range(top, top + height) for top in range(rows - height + 1)]
    lefts = [range(left, left + width) for left in range(columns - width + 1)]
    blocks = (tuple(product(down, across)) for down, across in product(tops, lefts))
    return tuple([Place(noun + cell_name(cells[0]), cells) for cells in blocks])


def pairs(puzzle: Pencil) -> list[Place]:
    """Each two cells that share a side."""
    return [*windows(puzzle, 1, 2), *windows(puzzle, 2, 1)]


def single_cells(puzzle: Pencil) -> Sequence[Place]:
    """Each cell, which is also the place's `at`."""
    return _single_cells(puzzle.rows, puzzle.columns)


@lru_cache(maxsize=4)
def _single_cells(rows: int, columns: int) -> tuple[Place, ...]:
    return tuple(Place(cell_name(cell), (cell,), at=cell) for cell in product(range(rows), range(columns)))


def _pairs_between_rooms(puzzle: Pencil) -> list[Place]:
    regions = puzzle.regions
    meeting = [pair for pair in pairs(puzzle) if regions[pair.cells[0]] != regions[pair.cells[1]]]
    return [pair for pair in meeting if puzzle.outside.isdisjoint(pair.cells)]


def _pairs_across_walls(puzzle: Pencil) -> list[Place]:
    walled = (pair for pair in pairs(puzzle) if puzzle.has_wall(*pair.cells))
    return [pair for pair in walled if puzzle.outside.isdisjoint(pair.cells)]


BETWEEN_ROOMS = Houses("pair of neighbours in two regions", _pairs_between_rooms)
ACROSS_WALLS = Houses("pair of cells with a bold line between them", _pairs_across_walls)


def touching_cells(puzzle: Pencil) -> Sequence[Place]:
    """The largest groups in which all cells touch, at a side or a corner: 2x2 blocks, if they fit."""
    return windows(puzzle, min(2, puzzle.rows), min(2, puzzle.columns))


def white_cells(puzzle: Pencil) -> list[Place]:
    return [place for place in single_cells(puzzle) if place.at not in puzzle.blocked]


def cells_without_clues(puzzle: Pencil) -> list[Place]:
    return [place for place in single_cells(puzzle) if place.at not in puzzle.clues]
