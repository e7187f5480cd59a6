"""Exact covers and packings of any size, whose counts are published. The tests use them too."""

from dataclasses import replace
from itertools import product

from puzzles.cover import ExactCover
from puzzles.cover.dlx import read_cover
from puzzles.packing import SQUARE, Cell, Lattice, Packing, Piece

DOMINO = ((0, 0), (0, 1))


def tray(sizes: tuple[int, ...], cells: tuple[Cell, ...], lattice: Lattice = SQUARE) -> Packing:
    target = tuple(product(*map(range, sizes)))
    copies = len(target) // len(cells)
    return Packing(lattice, target, (Piece("tile", cells, copies, copies),))


def rep_tile(picture: str, scale: int) -> Packing:
    """A polyomino, with / between its rows, to be built `scale` times as large from copies of itself."""
    rows = picture.split("/")
    cells = tuple(
        (row, column) for row, marks in enumerate(rows) for column, mark in enumerate(marks) if mark == "#"
    )
    block = list(product(range(scale), repeat=2))
    target = tuple(
        (scale * row + down, scale * column + across) for row, column in cells for down, across in block
    )
    return Packing(SQUARE, target, (Piece("tile", cells, scale**2, scale**2),))


def _problem(items: list[str], options: list[list[str]]) -> ExactCover:
    return read_cover("\n".join(" ".join(line) for line in [items, *options]))


def queens(size: int) -> ExactCover:
    lines = [f"{kind}{index}" for kind in "rc" for index in range(size)]
    diagonals = [f"{kind}{index}" for kind in "ab" for index in range(2 * size - 1)]
    squares = product(range(size), repeat=2)
    options = [
        [f"r{row}", f"c{column}", f"a{row + column}", f"b{row - column + size - 1}"]
        for row, column in squares
    ]
    return _problem([*lines, "|", *diagonals], options)


def barred_queens(size: int) -> ExactCover:
    """Two squares are barred, which leaves the board no symmetry."""
    whole = queens(size)
    barred = (3, 2 * size + 2)
    return replace(
        whole, options=tuple(row for square, row in enumerate(whole.options) if square not in barred)
    )


def langford(pairs: int) -> ExactCover:
    """Each sequence and its reverse are both counted."""
    items = [f"d{digit}" for digit in range(1, pairs + 1)] + [f"s{slot}" for slot in range(2 * pairs)]
    options = [
        [f"d{digit}", f"s{slot}", f"s{slot + digit + 1}"]
        for digit in range(1, pairs + 1)
        for slot in range(2 * pairs - digit - 1)
    ]
    return _problem(items, options)


def dominoes(rows: int, columns: int) -> ExactCover:
    cells = list(product(range(rows), range(columns)))
    options = [
        [f"{row},{column}", f"{row + down},{column + 1 - down}"]
        for (row, column), down in product(cells, (0, 1))
        if row + down < rows and column + 1 - down < columns
    ]
    return _problem([f"{row},{column}" for row, column in cells], options)
