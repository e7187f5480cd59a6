"""The search tree of a matrix: its solutions, counts, branches and samples below any prefix of choices."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from solvers.covers import kernels
from solvers.covers.kernels import FINISHED, Floats, Longs
from solvers.covers.layouts import Layout, layout
from solvers.covers.matrix import Ints, Matrix
from solvers.covers.memo import BYTES_A_SLOT, Memo, new_memo
from solvers.covers.prefix import Prefix
from solvers.runtime.budget import Budget

# Slices are measured in work, not by the clock, so that a run can be repeated.
_SLICE_STEPS = 20_000_000
_BATCH_ENTRIES = 2**16
_FEWEST_MEMO_SLOTS, _MOST_MEMO_SLOTS = 2**8, 2**22
_LARGEST_SIZE = 1e300
_NO_ROOM = np.zeros((0, 0), np.int32)


class Slice(NamedTuple):
    """What a moment's work found. Each row of `solutions` has a solution's options, padded with -1.

    In a sample each solution also has a weight, and the number of the trip that found it.
    """

    solutions: Ints
    nodes: int
    weights: Floats = np.zeros(0)
    trips: Longs = np.zeros(0, np.int64)


class _Walker:
    """One thread's arrays."""

    def __init__(self, layout: Layout, depth: int) -> None:
        self.layout = layout
        self.state = layout.new_state()
        self.frames = np.zeros((depth + 1, len(kernels.FRAME)), np.int64)
        self.odds = np.zeros((depth + 1, len(kernels.ODDS)))
        self.solutions = np.empty((_BATCH_ENTRIES // (depth + 1) + 1, depth), np.int32)
        self.weights = np.empty((len(self.solutions), 2))
        self.forgetful = self.memo = new_memo(0, depth, 0, 0)
        self.steps = _SLICE_STEPS // layout.node_steps + 1


class Tree:
    """Threads may share one. Options are numbered as in the problem, whichever of them the matrix keeps."""

    def __init__(self, matrix: Matrix, counting: bool = False) -> None:
        self.matrix = matrix
        self._counting = counting
        self._layout: Layout | None = None
        self._idle: list[_Walker] = []
        self._option_of = np.append(matrix.options, np.int32(-1))

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree, (self.matrix, self._counting)

    def solutions(self, prefix: Prefix, budget: Budget, limit: float = math.inf) -> Iterator[Slice]:
        """The solutions among the first `limit` nodes."""
        with self._walker(budget) as walker:
            for found, nodes in self._explore(
                walker, prefix, walker.forgetful, walker.solutions, budget, limit
            ):
                yield Slice(self._option_of[walker.solutions[:found]], nodes)

    def count(self, prefix: Prefix, budget: Budget, size: float, limit: float = math.inf) -> tuple[int, int]:
        """The solutions among the first `limit` nodes, and the nodes. The whole job has about `size` nodes."""
        with self._walker(budget) as walker:
            memo = self._memo(walker, size, budget)
            memo.restart()
            nodes = sum(nodes for _, nodes in self._explore(walker, prefix, memo, _NO_ROOM, budget, limit))
            return memo.counted(), nodes

    def branches(self, prefix: Prefix, budget: Budget) -> list[Prefix]:
        """Longer prefixes that share out this one's solutions; none if it is a dead end."""
        rows = np.empty(len(self.matrix), np.int32)
        with self._walker(budget) as walker:
            if self._enter(walker, prefix) is None:
                return []
            item, number = kernels.branches(walker.state, len(prefix.chosen), rows)
        options = tuple(self._option_of[rows[:number]].tolist())
        chosen, banned = prefix
        if item >= 0 and self.matrix.most[walker.layout.items[item]] == 1:
            return [Prefix((*chosen, option), banned) for option in options]
        parts = [Prefix((*chosen, option), banned + options[:index]) for index, option in enumerate(options)]
        return parts if item >= 0 else [Prefix(chosen, banned + options), *parts]

    def sample(
        self, prefix: Prefix, trips: int, seed: int, levels: Floats, budget: Budget
    ) -> Iterator[Slice]:
        """Random trips. Afterwards `levels` divided by `trips` estimates the nodes at each depth."""
        with self._walker(budget) as walker:
            if (rows := self._enter(walker, prefix)) is None:
                return
            fixed = (
                walker.state,
                walker.frames,
                walker.odds,
                levels,
                np.array([seed % 2**64], np.uint64),
                *rows,
            )
            depth, trip = len(prefix.chosen), 1
            while depth != FINISHED:
                budget.check()
                depth, trip, nodes, found = kernels.sample(
                    *fixed, depth, trip, trips, walker.steps, walker.solutions, walker.weights
                )
                weights, found_on = walker.weights[:found].T.copy()
                yield Slice(
                    self._option_of[walker.solutions[:found]], nodes, weights, found_on.astype(np.int64)
                )

    def size(self, prefix: Prefix, trips: int, budget: Budget) -> float:
        """An estimate of the nodes below a prefix, the same on every run."""
        levels = self.new_levels()
        for _ in self.sample(prefix, trips, hash(prefix.chosen) + trips, levels, budget):
            pass
        return float(np.minimum(levels, _LARGEST_SIZE).sum()) / trips

    def new_levels(self) -> Floats:
        return np.zeros(self.matrix.depth + 2)

    def _explore(
        self, walker: _Walker, prefix: Prefix, memo: Memo, solutions: Ints, budget: Budget, limit: float
    ) -> Iterator[tuple[int, int]]:
        base, clock = len(prefix.chosen), 0
        depth = FINISHED if self._enter(walker, prefix) is None else base
        while depth != FINISHED and clock < limit:
            budget.check()
            started, until = clock, int(min(clock + walker.steps, limit))
            depth, clock, found = kernels.explore(
                walker.state, walker.frames, memo, base, depth, clock, until, solutions
            )
            yield found, clock - started

    def _enter(self, walker: _Walker, prefix: Prefix) -> tuple[Ints, Ints] | None:
        chosen, banned = self._rows(prefix.chosen), self._rows(prefix.banned)
        possible = len(prefix.chosen) == len(chosen) <= self.matrix.depth
        return (
            (chosen, banned)
            if possible and kernels.enter(walker.state, walker.frames, chosen, banned)
            else None
        )

    def _rows(self, options: Sequence[int]) -> Ints:
        """The rows of those options that the matrix keeps."""
        wanted = np.array(options, np.int32)
        rows = self.matrix.options.searchsorted(wanted).astype(np.int32)
        return rows[self._option_of[rows] == wanted]

    @contextmanager
    def _walker(self, budget: Budget) -> Iterator[_Walker]:
        try:
            walker = self._idle.pop()
        except IndexError:
            self._layout = self._layout or layout(self.matrix, self._counting, budget)
            budget.reserve(self._layout.state_bytes, "the search")
            walker = _Walker(self._layout, self.matrix.depth)
        try:
            yield walker
        finally:
            self._idle.append(walker)

    def _memo(self, walker: _Walker, size: float, budget: Budget) -> Memo:
        """A walker keeps its memo from task to task. It is as large as the job can use and memory allows."""
        if walker.memo is walker.forgetful and walker.layout.key_length:
            slots = min(size / 16, _MOST_MEMO_SLOTS, budget.bytes_left / 16 / BYTES_A_SLOT)
            slots = 1 << int(max(slots, _FEWEST_MEMO_SLOTS)).bit_length() - 1
            rows, depth = len(self.matrix), self.matrix.depth
            walker.memo = new_memo(
                slots, depth, walker.layout.key_length, 1 + min(rows, depth * rows.bit_length())
            )
        return walker.memo
