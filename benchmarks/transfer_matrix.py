"""Counts on a square grid by the transfer-matrix method, row by row, in plain Python."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise, product

Row = tuple[int, ...]


def count(kind: str, size: int) -> str:
    if kind == "non-adjacent sets":
        return str(_by_pairs(size, 2, lambda one, other: not (one and other)))
    if kind == "3-colourings":
        return str(_by_pairs(size, 3, lambda one, other: one != other))
    return str(_connected_sets(size))


def _by_pairs(size: int, values: int, may_touch: Callable[[int, int], bool]) -> int:
    rows = [
        row for row in product(range(values), repeat=size) if all(may_touch(*pair) for pair in pairwise(row))
    ]
    above = {row: [other for other in rows if all(map(may_touch, row, other))] for row in rows}
    counts = dict.fromkeys(rows, 1)
    for _ in range(size - 1):
        counts = {row: sum(counts[other] for other in above[row]) for row in rows}
    return sum(counts.values())


def _connected_sets(size: int) -> int:
    """A state numbers the components of the last row's cells. The empty set counts."""
    counts = Counter({(0,) * size: 1})
    finished = 0
    for _ in range(size):
        before, counts = counts, Counter()
        for above, ways in before.items():
            finished += ways if max(above) == 1 else 0
            for cells in product((0, 1), repeat=size):
                if (row := _next_row(above, cells)) is not None:
                    counts[row] += ways
    return finished + sum(ways for row, ways in counts.items() if max(row) <= 1)


def _next_row(above: Row, cells: Row) -> Row | None:
    """None if a component of the row above does not go on."""
    if {label for label, cell in zip(above, cells, strict=True) if cell} | {0} != {0, *above}:
        return None
    labels = [(above[place] or -1 - place) if cell else 0 for place, cell in enumerate(cells)]
    for place in range(1, len(cells)):
        left, right = labels[place - 1], labels[place]
        if left and right:
            labels = [left if label == right else label for label in labels]
    numbers = {0: 0}
    return tuple(numbers.setdefault(label, len(numbers)) for label in labels)
