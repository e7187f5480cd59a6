"""Building a pattern's table."""

from __future__ import annotations

import math
from itertools import count

import numpy as np
from numpy.typing import NDArray

from solvers.boards.patterns.distances_kernel import advance
from solvers.boards.patterns.footprints import Footprints
from solvers.boards.patterns.orders import bit_sources, orders
from solvers.runtime.budget import Budget

_WORDS_A_SLICE = 500_000


def write_distances(
    footprints: Footprints, slides: NDArray[np.uint32], home: int, table: NDArray[np.uint32], budget: Budget
) -> None:
    """Set the bit of `table[footprint, word]` for each state that is 2 or 3 from `home`, modulo 4."""
    numbering = orders(footprints.size)
    layers = np.zeros_like(table)
    populations = np.zeros(len(footprints), np.int64)
    word, bit = divmod(numbering.number(range(footprints.size)), 32)
    layers[home, word], populations[home] = 1 << bit, 1
    table.fill(0)
    colours = footprints.colours()
    by_parity = [np.flatnonzero(colours ^ colours[home] == parity) for parity in (0, 1)]
    label = f"Building a table for {footprints.size} tiles of a {footprints.rows}x{footprints.columns} board"
    reached, states = 1, len(footprints) * math.factorial(footprints.size)
    for distance in count(1):
        layer = by_parity[distance % 2]
        for part in np.array_split(layer, 1 + len(layer) * numbering.words // _WORDS_A_SLICE):
            budget.check()
            advance(
                part, slides, numbering.steps, bit_sources(), layers, populations, table, distance % 4 > 1
            )
        if not (population := int(populations[layer].sum())):
            break
        budget.report(label, reached := reached + population, states)
    budget.report(label, states, states)
