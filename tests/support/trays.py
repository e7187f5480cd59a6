"""Packings with many copies of one piece."""

from itertools import product

from puzzles.packing import SQUARE, Packing, Piece

DOMINO = ((0, 0), (0, 1))


def tray(sizes, cells, lattice=SQUARE):
    target = tuple(product(*map(range, sizes)))
    copies = len(target) // len(cells)
    return Packing(lattice, target, (Piece("tile", cells, copies, copies),))


def rep_tile(picture, scale):
    """A polyomino, typed with / between its rows, to be built `scale` times as large from copies of itself."""
    rows = picture.split("/")
    cells = tuple(
        (row, column) for row, marks in enumerate(rows) for column, mark in enumerate(marks) if mark == "#"
    )
    block = list(product(range(scale), repeat=2))
    target = tuple(
        (scale * row + down, scale * column + across) for row, column in cells for down, across in block
    )
    return Packing(SQUARE, target, (Piece("tile", cells, scale**2, scale**2),))
