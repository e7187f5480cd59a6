"""One depth-first walk of the search tree, in slices."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from solvers.engines.native.kernel_calls import call, seconds_to_ready
from solvers.engines.native.masks import kernels
from solvers.engines.native.masks.kernels import Rules, State, Words
from solvers.engines.native.network import GaveUp
from solvers.runtime.budget import Budget

# Efforts are in entries read, each of which takes a few nanoseconds.
_SLICE = 2_000_000
_INTERPRETED_SLICE = 20_000
_FIRST_RESTART = 50_000
_RESTART_GROWTH = 1.3
_MOST_BATCH_WORDS = 2**16


class Walk:
    """Its course depends on the rules and the domains alone, and not on where the slices end."""

    def __init__(self, rules: Rules, domains: Sequence[int], purpose: int) -> None:
        # Improving tightens the bound in rule 0.
        self._rules = rules._replace(rules=rules.rules.copy()) if purpose == kernels.IMPROVE else rules
        self._purpose = purpose
        self._root = np.array(domains, np.int64)
        number = len(rules.rules)
        longest = int((rules.rules[:, kernels.END] - rules.rules[:, kernels.START]).max())
        self._state = State(
            counters=np.zeros(kernels.IS_DONE + 1, np.int64),
            domains=self._root.copy(),
            # Each entry takes away a value.
            trail=np.empty((int(np.bitwise_count(self._root).sum()), 2), np.int64),
            decisions=np.empty((len(domains), 4), np.int64),
            queue=np.empty(1 << number.bit_length(), np.int64),
            is_queued=np.empty(number, np.int64),
            weights=np.diff(rules.starts) + 1,
            scratch=np.empty(2 * longest + 1, np.int64),
        )
        self.effort = 0
        self._restart()

    @property
    def nodes(self) -> int:
        return int(self._state.counters[kernels.NODES])

    @property
    def is_done(self) -> bool:
        return bool(self._state.counters[kernels.IS_DONE])

    def count(self, budget: Budget, limit: float = math.inf) -> int:
        total = 0
        while not self.is_done:
            self._advance(budget, limit, self._root[None])
            total += int(self._state.counters[kernels.FOUND])
            if self.effort >= limit and not self.is_done:
                raise GaveUp
        return total

    def batches(self, budget: Budget, patience: float = math.inf) -> Iterator[Words]:
        """The values of the solutions. Raises `GaveUp` after an effort of `patience` with none.

        Until the first, the walk restarts at growing intervals, and keeps its weights.
        """
        interval = restart = float(_FIRST_RESTART)
        size, deadline = 1, patience
        while not self.is_done:
            solutions = np.empty((size, len(self._root)), np.int64)
            self._advance(budget, min(restart, deadline), solutions)
            if found := self._state.counters[kernels.FOUND]:
                yield np.bitwise_count(solutions[:found] - 1).astype(np.int64)
                restart, deadline = math.inf, self.effort + patience
                if found == size and self._purpose == kernels.LIST:
                    size = min(2 * size, _MOST_BATCH_WORDS // len(self._root) + 1)
            elif self.is_done:
                return
            elif self.effort >= deadline:
                raise GaveUp
            elif self.effort >= restart:
                interval *= _RESTART_GROWTH
                restart = self.effort + interval
                self._restart()

    def first_choice(self, budget: Budget) -> tuple[int, int] | None:
        """The decisive variable that the walk branches on first, and its domain by then, if there is one."""
        self._advance(budget, 0, self._root[None])
        variable, _, length, is_decisive = self._state.decisions[0].tolist()
        if self.is_done or not is_decisive:
            return None
        return variable, int(self._state.trail[length, 1])

    def _advance(self, budget: Budget, until: float, solutions: Words) -> None:
        budget.check()
        effort = _INTERPRETED_SLICE if seconds_to_ready(kernels.explore) else _SLICE
        effort = math.ceil(min(effort, until - self.effort))
        self.effort += call(kernels.explore, self._rules, self._state, self._purpose, effort, solutions)

    def _restart(self) -> None:
        state, number = self._state, len(self._rules.rules)
        state.domains[:] = self._root
        state.queue[:number] = np.arange(number)
        state.is_queued[:] = 1
        state.counters[: kernels.QUEUED + 1] = 0, 0, 0, number
