"""Where annealing starts: one body, and single cells that slide off it."""

from __future__ import annotations

import random
from collections.abc import Iterable

from puzzles.graphs import components
from solvers.interlocking.blank import Blank
from solvers.runtime.budget import Budget


def first_cut(blank: Blank, chance: random.Random, budget: Budget) -> list[int] | None:
    """A random cut that surely comes apart, or None if the body would not hold together."""
    cut = [0] * len(blank.cells)
    body = set(range(len(blank.cells)))

    def take(choices: Iterable[int], owner: int) -> bool:
        cells = sorted(choices)
        chance.shuffle(cells)
        for cell in cells:
            budget.check()
            if len(components(body - {cell}, blank.neighbours.__getitem__)) == 1:
                body.remove(cell)
                cut[cell] = owner
                return True
        return False

    for _ in range(blank.holes):
        if not take(body.intersection(blank.hollows), blank.pieces):
            return None
    for piece in range(1, blank.pieces):
        if not take({line[end] for line in blank.lines(body) for end in (0, -1)}, piece):
            return None
    return cut
