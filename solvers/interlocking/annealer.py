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
from solvers.interlocking.cut_kernel import Cut, Rules, give
from solvers.interlocking.level_kernel import RIM, Collisions, new_walk
from solvers.runtime.budget import Budget

# A cool chain climbs fast, and then freezes. A hot one keeps escaping, but not much above this it melts.
COOL, HOT = 0.32, 0.385
# A larger shape needs more rounds, not longer ones, as the budget is consulted between them.
MOST_CELLS_A_ROUND = 256
_EFFORT_A_CELL = 64_000


class Annealer:
    def __init__(self, blank: Blank, owners: Sequence[int], seed: int, budget: Budget) -> None:
        self.table = _empty_table(blank, budget)
        self.cut = _all_holes(blank, self.table)
        self.walk = new_walk(blank.pieces)
        self.chain = new_chain(len(blank.cells), blank.pieces, seed)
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

    def obey(self, rules: Rules) -> None:
        """Change the rules, and the score with them, as it counts the cells that small pieces want."""
        sizes = self.cut.sizes[:-1]
        before, after = (np.maximum(0, each.smallest - sizes).sum() for each in (self.cut.rules, rules))
        self.chain.tally["score"] += before - after
        self.cut = self.cut._replace(rules=rules)

    def advance(self, temperature: float = COOL) -> tuple[int, bytes, int]:
        """Anneal for a round. Returns the highest level, the first cut to have it, and the cuts judged."""
        effort = _EFFORT_A_CELL * min(len(self.cut.spots), MOST_CELLS_A_ROUND)
        level, evaluations = anneal(self.cut, self.table, self.walk, self.chain, temperature, effort)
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
        rules=rules_within(blank, range(size)),
    )


def rules_within(blank: Blank, zone: Sequence[int]) -> Rules:
    """Only the cells of `zone` change hands, and the pieces need fill only their share of it."""
    neighbours = np.array(blank.neighbours)
    return Rules(
        cells=np.array(zone, np.uint16),
        steps=np.where(np.isin(neighbours, zone), neighbours, len(blank.cells)).astype(np.uint16),
        hollows=np.array(sorted(set(zone).intersection(blank.hollows)) or blank.hollows, np.uint16),
        smallest=math.ceil(blank.smallest * len(zone) / len(blank.cells)),
    )
