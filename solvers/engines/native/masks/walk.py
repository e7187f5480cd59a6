"""One depth-first walk of the search tree, in slices."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from solvers.engines.native.kernel_calls import Caller, seconds_to_ready
from solvers.engines.native.masks import kernels
from solvers.engines.native.masks.state import (
    BEFORE,
    BRANCHES_ABOVE,
    DECISION_COLUMNS,
    DEPTH,
    FOUND,
    IS_DONE,
    LEVEL,
    MOST_VALUES,
    NODES,
    TRAIL_READ,
    Rules,
    State,
    Words,
)
from solvers.engines.native.network import GaveUp, Literal
from solvers.runtime.budget import Budget

# Efforts are in entries read, each of which takes a few nanoseconds.
_SLICE = 2_000_000
_INTERPRETED_SLICE = 20_000
_FIRST_REVIEW = 50_000
_REVIEW_GROWTH = 1.5
# A walk is hopeful if it has lately searched at least this share of what was left of its tree.
_HOPEFUL_SHARE = 2**-12
# The share is only a guess, so a walk that has come this far stays hopeful through a few reviews without it.
_LONG_WALK, _STALLS_OF_A_LONG_WALK = 400_000, 4
_MOST_BATCH_WORDS = 2**16


class Walk:
    """Its course depends on the rules and the domains alone, and not on where the slices end."""

    def __init__(self, rules: Rules, domains: Sequence[int], purpose: int) -> None:
        # Improving tightens the bound in rule 0.
        self._rules = rules._replace(rules=rules.rules.copy()) if purpose == kernels.IMPROVE else rules
        self._purpose = purpose
        self._widest = np.array(domains, np.int64)
        self._root = self._widest.copy()
        number = len(rules.rules)
        self._state = State(
            counters=np.zeros(IS_DONE + 1, np.int64),
            domains=self._root.copy(),
            # Each variable stands at its start, and each later entry takes away a value.
            trail=np.empty((len(domains) + int(np.bitwise_count(self._root).sum()) + 1, 3), np.int64),
            decisions=np.empty((len(domains), DECISION_COLUMNS), np.int64),
            queue=np.empty(1 << number.bit_length(), np.uint32),
            is_queued=np.empty(number, np.uint8),
            weights=rules.first_weights.copy(),
            value_weights=np.zeros(MOST_VALUES, np.int64),
            scratch=np.empty(3 * len(rules.variables) + 3, np.int64),
        )
        # It gives plain ints, which is quicker than indexing the array.
        self._counters = self._state.counters.data
        self._explore = Caller(kernels.explore)
        self._begin()

    def restart(self, purpose: int, literals: Iterable[Literal]) -> None:
        """Be as a new walk that lists or counts, with the first domains narrowed to these literals."""
        self._purpose = purpose
        state, root = self._state, self._root
        root[:] = self._widest
        domains = root.data
        for variable, mask in literals:
            domains[variable] &= mask
        state.domains[:] = root
        state.weights[:] = self._rules.first_weights
        state.counters.fill(0)
        state.value_weights.fill(0)
        self._begin()

    def _begin(self) -> None:
        self.effort = 0
        self.is_hopeful = True
        self._has_found = False
        self._interval = self._next_review = float(_FIRST_REVIEW)
        self._left_at_review = 1.0
        self._stalls = 0

    @property
    def nodes(self) -> int:
        return self._counters[NODES]

    @property
    def is_done(self) -> bool:
        return bool(self._counters[IS_DONE])

    def count(self, budget: Budget, limit: float = math.inf) -> int:
        total = 0
        while not self.is_done:
            self._advance(budget, limit, self._root[None])
            total += self._counters[FOUND]
            if self.effort >= limit and not self.is_done:
                raise GaveUp
        return total

    def batches(self, budget: Budget, patience: float = math.inf, if_hopeful: float = 0) -> Iterator[Words]:
        """The values of the solutions. Raises `GaveUp` after an effort of `patience` with none.

        While it is hopeful, it has that much more patience. After giving up, it can be asked again.
        """
        # Two at once tell in one call whether a solution is the only one.
        size = 2 if self._purpose == kernels.LIST else 1
        since = self.effort
        while not self.is_done:
            if self.effort >= self._next_review:
                self._review()
            deadline = since + patience + (if_hopeful if self.is_hopeful else 0)
            if self.effort >= deadline:
                raise GaveUp
            solutions = np.empty((size, len(self._root)), np.int64)
            self._advance(budget, min(self._next_review, deadline), solutions)
            if found := self._counters[FOUND]:
                self._has_found, since = True, self.effort
                yield np.bitwise_count(solutions[:found] - 1).astype(np.int64)
                if found == size and self._purpose == kernels.LIST:
                    size = min(2 * size, _MOST_BATCH_WORDS // len(self._root) + 1)

    def first_choice(self, budget: Budget) -> tuple[int, int] | None:
        """The decisive variable that the walk branches on first, and its domain by then, if there is one."""
        self._advance(budget, 0, self._root[None])
        variable, _, length, is_decisive, _ = self._state.decisions[0].tolist()
        if self.is_done or not is_decisive:
            return None
        return variable, int(self._state.trail[length, BEFORE])

    def _advance(self, budget: Budget, until: float, solutions: Words) -> None:
        budget.check()
        effort = _INTERPRETED_SLICE if seconds_to_ready(kernels.explore) else _SLICE
        effort = math.ceil(min(effort, until - self.effort))
        self.effort += self._explore(self._rules, self._state, self._purpose, effort, solutions)

    def _review(self) -> None:
        """A walk that is stuck before its first solution restarts, and keeps its weights."""
        left = self._share_left()
        has_gained = left < self._left_at_review * (1 - _HOPEFUL_SHARE)
        self._stalls = 0 if has_gained else self._stalls + 1
        self.is_hopeful = self._stalls <= (_STALLS_OF_A_LONG_WALK if self.effort > _LONG_WALK else 0)
        if not (self.is_hopeful or self._has_found):
            self._state.domains[:] = self._root
            self._state.counters[DEPTH : TRAIL_READ + 1] = 0
            left = 1.0
        self._left_at_review = left
        self._interval *= _REVIEW_GROWTH
        self._next_review = self.effort + self._interval

    def _share_left(self) -> float:
        """Of the tree, if the two sides of each branch were alike."""
        counters = self._state.counters
        waiting = self._state.decisions[: counters[DEPTH], BRANCHES_ABOVE].tolist()
        return sum(0.5 ** (above + 1) for above in waiting) + 0.5 ** int(counters[LEVEL])
