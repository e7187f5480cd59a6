"""A model that is read once, and then searched on bit masks with one set of givens after another."""

from collections.abc import Sequence

import numpy as np

from constraints.flat import FlatModel
from constraints.terms import Span
from solvers.engines.native.masks import kernels
from solvers.engines.native.masks.tables import rules_of
from solvers.engines.native.masks.walk import Walk
from solvers.engines.native.network import GaveUp
from solvers.engines.native.reading import read_model
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

# An effort of a few milliseconds. A harder puzzle loses little by having its own model.
_PATIENCE = 2_000_000


class Series:
    """A solution is the values of `integers`. The methods raise `GaveUp` unless they are over soon.

    Each search begins afresh, with nothing learnt from the one before.
    """

    def __init__(self, model: FlatModel, integers: Sequence[Span]) -> None:
        reader = read_model(model, Budget())
        network = reader.network()
        if not all(network.domains):
            raise GaveUp
        self._literals = reader.literals
        self._domains = network.domains
        self._rules = rules_of(network, None)
        self._variables = np.array([reader.literals[span.first][0] for span in integers])
        self._lows = np.array([span.low for span in integers])
        # Threads may share a series, but not a walk.
        self._idle: list[Walk] = []

    def first_two(self, givens: Sequence[int], run: Run) -> list[list[int]]:
        """Two solutions in which the variables `givens` are true, or all if there are fewer."""
        walk = self._walk(givens, kernels.LIST)
        found: list[list[int]] = []
        for batch in walk.batches(run.budget, _PATIENCE):
            found += (batch.take(self._variables, axis=1) + self._lows).tolist()
            if len(found) >= 2:
                break
        self._release(walk, run)
        return found[:2]

    def count(self, givens: Sequence[int], run: Run) -> int:
        walk = self._walk(givens, kernels.COUNT)
        count = walk.count(run.budget, _PATIENCE)
        self._release(walk, run)
        return count

    def _walk(self, givens: Sequence[int], purpose: int) -> Walk:
        try:
            walk = self._idle.pop()
        except IndexError:
            walk = Walk(self._rules, self._domains, purpose)
        walk.restart(purpose, [self._literals[number] for number in givens])
        return walk

    def _release(self, walk: Walk, run: Run) -> None:
        run.stats |= {"method": "masks", "nodes": walk.nodes}
        self._idle.append(walk)
