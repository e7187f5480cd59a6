"""Knuth's estimate of a search tree's size, from random trips down it.

Each visited node is weighted by the inverse of its chance of being visited, so every estimate is unbiased. A
trip follows at least one branch of each node. It follows more where it carries more weight than the next
depth holds on average. That makes up for the trips that die early, so the deepest levels are reached too.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from solvers.runtime.kernel import method

INTERPRETABLE = True

Floats = NDArray[np.float64]

# Indices into a depth's `odds`: the open node's weight, the chance of following each of its branches, the
# chance accumulated by `follows`, and the weighted sums of nodes and of effort over all trips.
WEIGHT, CHANCE, SAVED, NODES, EFFORT = ODDS = range(5)
# Indices into `counters`: the current trip, the number of trips, and the random generator's state.
TRIP, TRIPS, SEED = range(3)


class Sampler(NamedTuple):
    """Decides which branches a search follows, and gathers the estimates."""

    odds: Floats
    counters: NDArray[np.uint64]
    weights: Floats  # of each solution in the batch

    @method
    def is_on(self) -> bool:
        return bool(self.counters[TRIPS])

    @method
    def visit(self, depth: int, branches: int, effort: int, found: int) -> None:
        """Weigh a new node, and set the chance of following each of its branches."""
        odds = self.odds
        weight = odds[depth - 1, WEIGHT] / odds[depth - 1, CHANCE] if depth else 1.0
        self.weights[found] = odds[depth, WEIGHT] = weight
        odds[depth, NODES] += weight
        odds[depth, EFFORT] += weight * effort
        if branches > 0:
            wanted = weight * self.counters[TRIP] / (odds[depth + 1, NODES] + weight * branches)
            odds[depth, CHANCE] = min(1.0, wanted) if wanted * branches > 1 else 1 / branches
            # SplitMix64
            self.counters[SEED] = mixed = uint64(self.counters[SEED] + uint64(0x9E3779B97F4A7C15))
            mixed = uint64((mixed ^ mixed >> uint64(30)) * uint64(0xBF58476D1CE4E5B9))
            mixed = uint64((mixed ^ mixed >> uint64(27)) * uint64(0x94D049BB133111EB))
            odds[depth, SAVED] = (mixed >> uint64(11)) / 2.0**53

    @method
    def follows(self, depth: int) -> bool:
        """Whether to follow the next branch: yes each time the accumulated chance reaches 1."""
        saved = self.odds[depth, SAVED] + self.odds[depth, CHANCE]
        is_followed = saved >= 1
        self.odds[depth, SAVED] = saved - 1 if is_followed else saved
        return bool(is_followed)

    @method
    def starts_again(self) -> bool:
        self.counters[TRIP] += uint64(1)
        return bool(self.counters[TRIP] <= self.counters[TRIPS])


def new_sampler(levels: int, batch: int, trips: int = 0, seed: int = 0) -> Sampler:
    """With no trips, the whole tree is searched."""
    return Sampler(
        np.zeros((levels + 1, len(ODDS))), np.array([1, trips, seed % 2**64], uint64), np.empty(batch)
    )
