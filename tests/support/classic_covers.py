"""Exact cover problems whose counts are published."""

from itertools import product

from puzzles.cover.dlx import read_cover


def _problem(items, options):
    return read_cover("\n".join(" ".join(line) for line in [items, *options]))


def queens(size):
    lines = [f"{kind}{index}" for kind in "rc" for index in range(size)]
    diagonals = [f"{kind}{index}" for kind in "ab" for index in range(2 * size - 1)]
    squares = product(range(size), repeat=2)
    options = [
        [f"r{row}", f"c{column}", f"a{row + column}", f"b{row - column + size - 1}"]
        for row, column in squares
    ]
    return _problem([*lines, "|", *diagonals], options)


def langford(pairs):
    """Each sequence and its reverse are both counted."""
    items = [f"d{digit}" for digit in range(1, pairs + 1)] + [f"s{slot}" for slot in range(2 * pairs)]
    options = [
        [f"d{digit}", f"s{slot}", f"s{slot + digit + 1}"]
        for digit in range(1, pairs + 1)
        for slot in range(2 * pairs - digit - 1)
    ]
    return _problem(items, options)


def dominoes(rows, columns):
    cells = list(product(range(rows), range(columns)))
    options = [
        [f"{row},{column}", f"{row + down},{column + 1 - down}"]
        for (row, column), down in product(cells, (0, 1))
        if row + down < rows and column + 1 - down < columns
    ]
    return _problem([f"{row},{column}" for row, column in cells], options)
