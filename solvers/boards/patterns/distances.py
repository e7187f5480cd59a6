"""Building a pattern's table."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import count

import numpy as np
from numpy.typing import NDArray

from solvers.boards.patterns.distances_kernel import Flood, advance
from solvers.boards.patterns.footprints import Footprints
from solvers.boards.patterns.orders import byte_images, orders
from solvers.runtime import threads
from solvers.runtime.budget import Budget
from solvers.runtime.run import current_run

_WORDS_A_SLICE = 500_000


def write_distances(
    footprints: Footprints, slides: NDArray[np.uint32], home: int, table: NDArray[np.uint32], budget: Budget
) -> None:
    """In a table of zeros, set the bit of each state whose distance from `home` is 2 or 3, modulo 4."""
    numbering = orders(footprints.size)
    layers, live = np.zeros(table.shape, np.uint32), np.zeros(len(footprints), np.bool_)
    word, bit = divmod(numbering.number(range(footprints.size)), 32)
    layers[home, word], live[home] = 1 << bit, True
    flood = Flood(slides, numbering.steps, numbering.block, byte_images(), layers, live, table)
    colours = footprints.colours()
    by_parity = [np.flatnonzero(colours ^ colours[home] == parity) for parity in (0, 1)]
    workers = run.workers if (run := current_run()) else 1
    label = f"Building a table for {footprints.size} tiles of a {footprints.rows}x{footprints.columns} board"
    begun = live.copy()
    for distance in count(1):
        layer = by_parity[distance % 2]
        parts = np.array_split(layer, 1 + len(layer) * numbering.words // _WORDS_A_SLICE)
        work = partial(_advance, flood, distance)
        if not sum(threads.stream(work, parts, budget, workers, eager=False)):
            break
        begun |= live
        # A footprint counts once when the search reaches it, and again when it has passed.
        budget.report(label, 2 * int(begun.sum()) - int(live.sum()), 2 * len(begun))
    budget.report(label, 2 * len(begun), 2 * len(begun))


def _advance(flood: Flood, distance: int, footprints: NDArray[np.int64], _: Budget) -> Iterator[int]:
    advance(flood, footprints, distance % 4 > 1, np.zeros_like(flood.layers[0]))
    yield int(flood.live[footprints].sum())
