"""A search's state as running tallies and a trail, for matrices that are large and sparse."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.covers import lanes
from solvers.covers.compiled import method
from solvers.covers.lanes import LANES
from solvers.covers.matrix import Ints, Mask
from solvers.runtime.kernel import trailing_zeros

_SATISFIED = 2**30


class Tallies(NamedTuple):
    """The same methods as `Bitsets`. One copy serves every depth, so `undo` must follow each `take`."""

    starts: Ints
    items: Ints
    colours: Ints
    item_starts: Ints
    item_rows: Ints
    item_colours: Ints
    fewest: Ints
    full: Ints
    live: Mask
    sizes: Ints  # [item]: its live rows
    need: Ints
    trail: Ints  # the rows that are not live, in the order in which they went
    height: NDArray[np.int64]
    marks: NDArray[np.int64]  # [depth]: the height to come back to

    @method
    def reset(self) -> None:
        self.revive(np.int64(0))
        for item in range(len(self.fewest)):
            self.need[item] = self.fewest[item]

    @method
    def is_live(self, depth: int, row: int) -> bool:
        return bool(self.live[row])

    @method
    def ban(self, depth: int, row: int) -> None:
        if self.live[row]:
            self.live[row] = False
            self.trail[self.height[0]] = row
            self.height[0] += 1
            for entry in range(self.starts[row], self.starts[row + 1]):
                self.sizes[np.uint32(self.items[np.uint64(entry)])] -= 1

    @method
    def choose(self, depth: int) -> tuple[int, int]:
        best, item = _SATISFIED, -1
        for block in range(0, len(self.need), LANES):
            need = lanes.load(self.need, block)
            spare = lanes.minus(lanes.load(self.sizes, block), need)
            spare = lanes.where_positive(need, spare, lanes.spread(_SATISFIED))
            if lanes.positive_bits(lanes.minus(lanes.spread(best), spare)):
                best = lanes.least(spare)
                item = block + trailing_zeros(lanes.positive_bits(lanes.minus(lanes.spread(best + 1), spare)))
                if best < 0:
                    break
        return item, best + 1 if item >= 0 else len(self.live) - self.height[0]

    @method
    def pick(self, depth: int, item: int, cursor: int) -> tuple[int, int]:
        while True:
            row = self.item_rows[self.item_starts[item] + cursor] if item >= 0 else cursor
            if self.live[row]:
                return row, cursor
            cursor += 1

    @method
    def take(self, depth: int, row: int) -> None:
        self.ban(depth, row)
        self.marks[depth] = self.height[0]
        for entry in range(self.starts[row], self.starts[row + 1]):
            item, colour = self.items[entry], self.colours[entry]
            self.need[item] -= colour == 0
            if colour or self.need[item] == self.full[item]:
                for other in range(self.item_starts[item], self.item_starts[item + 1]):
                    if not colour or self.item_colours[other] != colour:
                        self.ban(depth, np.int64(self.item_rows[np.uint64(other)]))

    @method
    def undo(self, depth: int, row: int) -> None:
        self.revive(self.marks[depth])
        for entry in range(self.starts[row], self.starts[row + 1]):
            self.need[self.items[entry]] += self.colours[entry] == 0

    @method
    def describe(self, depth: int, keys: NDArray[np.uint32]) -> int:
        """The state is too long to be worth remembering."""
        return 0

    @method
    def revive(self, height: np.int64) -> None:
        for step in range(height, self.height[0]):
            row = self.trail[step]
            self.live[row] = True
            for entry in range(self.starts[row], self.starts[row + 1]):
                self.sizes[np.uint32(self.items[np.uint64(entry)])] += 1
        self.height[0] = height
