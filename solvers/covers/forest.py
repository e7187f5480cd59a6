"""The parts of a search tree that a question needs, split into tasks, run and merged."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from solvers.covers.matrix import Ints
from solvers.covers.tree import Prefix, Tree
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run
from solvers.runtime.threads import close

_TRIPS = 24
_SMALLEST_TASK_NODES = 40_000
_LONGEST_TASK_NODES = 20_000_000
_TASKS_WANTED = 128
_MOST_TASKS = 4096
# The nodes that splitting may visit. A deep tree gets fewer tasks for them.
_SPLITTING_NODES = 1_000_000


class Forest:
    """The solutions below some roots, no two of which share one."""

    def __init__(self, tree: Tree, roots: Sequence[Prefix], run: Run) -> None:
        self.tree = tree
        self.roots = roots
        self.run = run

    def tasks(self) -> list[tuple[int, Prefix, float]]:
        """Parts of about equal size, in the search's order, each with its root's index and its nodes."""
        tree, budget = self.tree, self.run.budget
        heap = [(-tree.size(root, _TRIPS, budget), (index,), root) for index, root in enumerate(self.roots)]
        heapq.heapify(heap)
        total = -sum(size for size, _, _ in heap)
        wanted = min(max(total / _TASKS_WANTED, _SMALLEST_TASK_NODES), _LONGEST_TASK_NODES)
        allowance = min(_MOST_TASKS, _SPLITTING_NODES // (_TRIPS * (tree.matrix.depth + 1)))
        while heap and -heap[0][0] > wanted and allowance > 0:
            _, path, prefix = heapq.heappop(heap)
            for index, branch in enumerate(tree.branches(prefix, budget)):
                heapq.heappush(heap, (-tree.size(branch, _TRIPS, budget), (*path, index), branch))
                allowance -= 1
        return [(path[0], prefix, -size) for size, path, prefix in sorted(heap, key=lambda part: part[1])]

    def solutions(self, split: bool = True) -> Iterator[Ints]:
        """Batches of solutions, padded with -1, in an order that does not depend on the workers."""
        tasks = [prefix for _, prefix, _ in self.tasks()] if split else self.roots
        slices = self.run.stream(self.tree.solutions, tasks)
        try:
            for found in slices:
                self.run.add("nodes", found.nodes)
                if len(found.solutions):
                    yield found.solutions
        finally:
            close(slices)

    def total(self, label: str, count: Callable[[int, Prefix, float, Budget], tuple[int, int]]) -> int:
        """The sum over all tasks of `count(root, prefix, nodes in all, budget)`, which also gives its nodes."""

        def split() -> list[Any]:
            tasks = self.tasks()
            size = sum(size for _, _, size in tasks)
            return [[root, list(prefix.chosen), list(prefix.banned), size] for root, prefix, _ in tasks]

        outcomes = self.run.gather(label, partial(_counted, count), split)
        self.run.add("nodes", sum(nodes for _, nodes in outcomes))
        return sum(int(number, 16) for number, _ in outcomes)

    def count(self, label: str = "counting") -> int:
        return self.total(label, partial(_plain_count, self.tree))


def _counted(
    count: Callable[[int, Prefix, float, Budget], tuple[int, int]], task: list[Any], budget: Budget
) -> list[Any]:
    root, chosen, banned, size = task
    number, nodes = count(root, Prefix(tuple(chosen), tuple(banned)), size, budget)
    # Python refuses to write very long integers in decimal.
    return [hex(number), nodes]


def _plain_count(tree: Tree, _root: int, prefix: Prefix, size: float, budget: Budget) -> tuple[int, int]:
    return tree.count(prefix, budget, size)
