"""The footprints of a pattern, as bit masks of cells, and the slides that join them."""

import numpy as np
from numpy.typing import NDArray

from solvers.families.board.patterns.orders import SHIFTS, SLOTS
from solvers.families.board.position import beside
from solvers.runtime.budget import Budget

Masks = NDArray[np.int64]

NO_SLIDE = 2**32 - 1


class Footprints:
    """Footprint `n` covers the cells `covered[n]`, and has the blank somewhere in `regions[n]`."""

    def __init__(self, rows: int, columns: int, size: int) -> None:
        self.rows, self.columns, self.size = rows, columns, size
        covered = _subsets(rows * columns, size)
        free = ~covered & ((1 << (rows * columns)) - 1)
        found = []
        # Peel off one connected region of the free cells at a time, from the lowest free cell.
        while len(covered):
            region = self._flooded(free & -free, free)
            found.append((covered, region))
            has_more = free != region
            covered = covered[has_more]
            free = (free ^ region)[has_more]
        covered, regions = np.concatenate(found, axis=1)
        ranks = np.argsort(covered, kind="stable")
        self.covered: Masks = covered[ranks]
        self.regions: Masks = regions[ranks]

    def __len__(self) -> int:
        return len(self.covered)

    def number(self, covered: int, blank: int) -> int:
        number = int(self.covered.searchsorted(covered))
        while not (int(self.regions[number]) >> blank) & 1:
            number += 1
        return number

    def colours(self) -> NDArray[np.uint8]:
        """For each footprint, the parity of its number of tiles on dark squares. Every slide changes that."""
        cells = range(self.rows * self.columns)
        dark = sum(1 << cell for cell in cells if sum(divmod(cell, self.columns)) % 2)
        return np.asarray(np.bitwise_count(self.covered & dark) & 1)

    def write_slides(self, slides: NDArray[np.uint32], budget: Budget) -> None:
        """Fill in where each slide leads.

        `slides[footprint, slot * 4 + way]` is `new footprint * SHIFTS + shift`, or NO_SLIDE if it is blocked.
        """
        slides.fill(NO_SLIDE)
        unmoved = self.covered.copy()
        steps = beside(self.rows, self.columns).astype(np.int64)
        for slot in range(self.size):
            tile = unmoved & -unmoved
            unmoved ^= tile
            for way in range(4):
                budget.check()
                target = 1 << steps[np.bitwise_count(tile - 1), way]
                movable = np.flatnonzero(self.regions & target)
                covered = (self.covered ^ tile ^ target)[movable]
                numbers = self.covered.searchsorted(covered)
                # Of the footprints that cover those cells, find the one whose region has the vacated cell.
                while True:
                    elsewhere = (self.regions[numbers] & tile[movable]) == 0
                    if not elsewhere.any():
                        break
                    numbers[elsewhere] += 1
                new_slots = np.bitwise_count(covered & (target[movable] - 1))
                slides[movable, slot * 4 + way] = numbers * SHIFTS + slot * SLOTS + new_slots

    def _flooded(self, region: Masks, free: Masks) -> Masks:
        width = self.columns
        west = sum(1 << (row * width) for row in range(self.rows))
        while True:
            sideways = ((region << 1) & ~west) | ((region & ~west) >> 1)
            grown = (region | sideways | region << width | region >> width) & free
            if np.array_equal(grown, region):
                return region
            region = grown


def _subsets(cells: int, size: int) -> Masks:
    """Every mask of `size` cells, in ascending order."""
    masks = np.zeros(1, np.int64)
    for _ in range(size):
        masks = np.concatenate([masks[masks < 1 << cell] | 1 << cell for cell in range(cells)])
    return masks
