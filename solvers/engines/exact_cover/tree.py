"""The search tree of a matrix: its solutions, counts, branches and samples below any prefix of choices."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from solvers.engines.exact_cover.fixed_order import FixedOrderTables
from solvers.engines.exact_cover.item_lanes import LaneTables, lanes_suit
from solvers.engines.exact_cover.matrix import Ints, Matrix, Prefix
from solvers.engines.exact_cover.row_counts import CountTables
from solvers.engines.exact_cover.row_lists import ListTables, lists_suit
from solvers.engines.exact_cover.sampling import EFFORT, NODES, Floats
from solvers.engines.exact_cover.walker import Purpose, Slice, Tally, Walker
from solvers.runtime.budget import Budget

_Tables = LaneTables | ListTables | CountTables | FixedOrderTables

_HUGE = 1e280
# Where most nodes are solutions, keeping them costs a sample more than finding them.
_SECONDS_TO_KEEP_AN_ENTRY = 1e-8
_FEW_TRIPS = 16
_FEW_NODES = 1000


class Sample(NamedTuple):
    """Estimates of a tree's nodes and search time, with the solutions met and how many each stands for."""

    nodes: float
    seconds: float
    spent: float  # on sampling
    solutions: Ints
    weights: Floats


class Tree:
    """A search that branches on the first uncovered item of `order`, or else on that with fewest branches.

    A `learning` tree prefers items at which it has met dead ends, in earlier searches too. Threads may share
    a tree. Options are numbered as in the problem, even if the matrix has dropped some.
    """

    def __init__(self, matrix: Matrix, order: Ints | None = None, learning: bool = False) -> None:
        self.matrix = matrix
        self.order = order
        self._learning = learning
        self._tables: _Tables | None = None
        self._idle: list[Walker] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree, (self.matrix, self.order, self._learning)

    def solutions(self, prefix: Prefix, budget: Budget, patience: float = math.inf) -> Iterator[Slice]:
        """Yield the solutions in slices. Raises `GaveUp` after `patience` nodes without a first solution."""
        with self._walker(prefix, "list", budget) as walker:
            if walker is None:
                return
            for found in walker.solutions(budget, patience=patience):
                yield found._replace(solutions=_with_prefix(prefix, found.solutions))

    def count(self, prefix: Prefix, budget: Budget, limit: float = math.inf) -> Tally:
        """Count the solutions, stopping early after more than `limit` nodes."""
        with self._walker(prefix, "count", budget) as walker:
            return walker.count(budget, limit) if walker else Tally()

    def sample(self, prefix: Prefix, trips: int, seed: int, budget: Budget) -> Sample:
        solutions = []
        weights = []
        spent = 0.0
        with self._walker(prefix, "sample", budget) as walker:
            if not walker:
                return Sample(0.0, 0.0, 0.0, np.zeros((0, 0), np.int32), np.zeros(0))
            sampler = walker.sampler(trips, seed)
            for found in walker.solutions(budget, sampler):
                solutions.append(found.solutions)
                weights.append(sampler.weights[: len(found.solutions)] / trips)
                spent += found.seconds + _SECONDS_TO_KEEP_AN_ENTRY * found.solutions.size
        totals = np.fmin(sampler.odds[:, [NODES, EFFORT]], _HUGE).sum(axis=0)
        nodes, effort = (totals / trips).tolist()
        return Sample(
            nodes,
            effort / 1e9,
            spent,
            _with_prefix(prefix, np.concatenate(solutions)),
            np.concatenate(weights),
        )

    def few_trips(self, parts: int = 1) -> int:
        """How many trips give a rough estimate for each of `parts` subtrees. A deep tree gets fewer."""
        return min(_FEW_TRIPS // parts, _FEW_NODES // (self.matrix.depth + 1)) + 1

    def branches(self, prefix: Prefix) -> list[Prefix]:
        """Longer prefixes that partition this one's solutions.

        A dead end has none, and a solution to which no row can be added has only itself.
        """
        matrix = self.matrix
        subproblem = matrix.subproblem(prefix)
        if subproblem is None:
            return []
        needs = matrix.fewest - subproblem.uses
        needy = np.flatnonzero(needs > 0)
        if self.order is not None and needs[self.order].any():
            item = self.order[needs[self.order].argmax()]
        elif len(needy):
            spare_rows = matrix.sizes_among(np.flatnonzero(subproblem.live)) - needs
            item = needy[spare_rows[needy].argmin()]
        else:
            live = matrix.options[subproblem.live]
            return _with_and_without(prefix, int(live[0])) if len(live) else [prefix]
        rows = matrix.rows_of(item)
        options = matrix.options[rows[subproblem.live[rows]]].tolist()
        if matrix.most[item] <= 1:
            return [Prefix((*prefix.chosen, option), prefix.banned) for option in options]
        return _with_and_without(prefix, options[0]) if options else []

    @contextmanager
    def _walker(self, prefix: Prefix, purpose: Purpose, budget: Budget) -> Iterator[Walker | None]:
        """Lend a walker that is loaded with the prefix, or None if the prefix's choices clash."""
        if (subproblem := self.matrix.subproblem(prefix)) is None:
            yield None
            return
        try:
            walker = self._idle.pop()
        except IndexError:
            self._tables = self._tables or self._new_tables(budget)
            walker = self._tables.walker(budget)
        try:
            walker.load(subproblem, purpose)
            yield walker
        finally:
            self._idle.append(walker)

    def _new_tables(self, budget: Budget) -> _Tables:
        if self.order is not None:
            return FixedOrderTables(self.matrix, self.order, budget)
        if not self._learning and lanes_suit(self.matrix):
            return LaneTables(self.matrix, budget)
        if not self._learning and lists_suit(self.matrix):
            return ListTables(self.matrix, budget)
        return CountTables(self.matrix, self._learning, budget)


def _with_and_without(prefix: Prefix, option: int) -> list[Prefix]:
    chosen, banned = prefix
    return [Prefix((*chosen, option), banned), Prefix(chosen, (*banned, option))]


def _with_prefix(prefix: Prefix, solutions: Ints) -> Ints:
    chosen = np.broadcast_to(np.array(prefix.chosen, np.int32), (len(solutions), len(prefix.chosen)))
    return np.concatenate([chosen, solutions], axis=1)
