"""One chain of annealing: the arrays in which the kernels improve a cut."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from puzzles.packing.values import extents
from solvers.interlocking.anneal_kernel import anneal, new_chain
from solvers.interlocking.blank import Blank
from solvers.interlocking.cut_kernel import Cut, give
from solvers.interlocking.level_kernel import RIM, Collisions, new_walk
from solvers.runtime.budget import Budget


class Annealer:
    def __init__(self, blank: Blank, owners: Sequence[int], budget: Budget) -> None:
        self.table = _empty_table(blank, budget)
        self.cut = _all_holes(blank, self.table)
        self.walk = new_walk(blank.pieces)
        self.chain = new_chain(len(blank.cells), blank.pieces)
        for cell, owner in enumerate(owners):
            budget.check()
            give(self.cut, self.table, np.uint16(cell), np.uint16(owner))

    @property
    def score(self) -> float:
        return float(self.chain.tally["score"][0])

    def offshoot(self, seed: int, budget: Budget) -> Annealer:
        """A chain that goes its own way from here. They share scratch space, so must stay on one thread."""
        budget.reserve(self.table.overlaps.nbytes, "the table of collisions")
        twin = copy.copy(self)
        twin.cut, twin.table, twin.chain = copy.deepcopy((self.cut, self.table, self.chain))
        twin.chain.tally["random"] = seed
        return twin

    def advance(self, effort: int) -> tuple[int, bytes, int]:
        """Anneal. Returns the highest level that was met, the first cut to have it, and the cuts judged."""
        level, evaluations = anneal(self.cut, self.table, self.walk, self.chain, effort)
        return level, self.chain.best.tobytes(), evaluations


def _empty_table(blank: Blank, budget: Budget) -> Collisions:
    """A block of offsets for each pair of pieces, after a first that takes the counts nobody reads."""
    sides = [2 * side + 1 for side in extents(blank.cells)]
    block, blocks = math.prod(sides), math.comb(blank.pieces, 2) + 1
    budget.reserve(2 * block * blocks, "the table of collisions")
    overlaps = np.full((blocks, *sides), RIM, np.int16)
    overlaps[:, 1:-1, 1:-1, 1:-1] = 0
    centres = np.full((blank.pieces + 1, blank.pieces + 1), block // 2, np.int64)
    for number, (first, second) in enumerate(combinations(range(blank.pieces), 2), 1):
        centres[first, second] = centres[second, first] = number * block + block // 2
    return Collisions(overlaps.ravel(), centres, (sides[1] * sides[2], sides[2], 1))


def _all_holes(blank: Blank, table: Collisions) -> Cut:
    size = len(blank.cells)
    spots = (np.array(blank.cells) @ table.strides).astype(np.uint32)
    ranks = np.zeros(spots[-1] + 1, np.uint16)
    ranks[spots] = range(size)
    return Cut(
        owners=np.array([blank.pieces] * size + [blank.pieces + 1], np.uint8),
        sizes=np.array([0] * blank.pieces + [size], np.int64),
        spots=spots,
        members=np.tile(spots, (blank.pieces + 1, 1)),
        ranks=ranks,
        neighbours=np.array(blank.neighbours, np.uint16),
        hollows=np.array(blank.hollows, np.uint16),
        smallest=blank.smallest,
    )
