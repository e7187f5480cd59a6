"""A portfolio for a tree too large to finish: searches take turns until one finds a solution."""

import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain

from solvers.engines.exact_cover.matrix import Ints, Prefix
from solvers.engines.exact_cover.planning import may_be_huge
from solvers.engines.exact_cover.tree import Tree
from solvers.engines.exact_cover.walker import GaveUp, Slice
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

# Past this, the whole search is out of the question, and all that matters is to come upon solutions.
_ENDLESS_SECONDS = 1e6
_WORTH_RACING_SECONDS, _RACING_SHARE, _LONGEST_RACE = 1.0, 0.1, 10.0
_HEAD_START_SECONDS = 0.2
_FIRST_RESTART_NODES, _RESTART_GROWTH = 600, 1.03


def racing_seconds(tree: Tree, roots: Sequence[Prefix], wants_one: bool, budget: Budget) -> float:
    """How long to race before searching in order: for ever, if that search might never end."""
    samples = [tree.sample(root, tree.few_trips(len(roots)), 0, budget) for root in roots]
    seconds = sum(sample.seconds for sample in samples)
    if seconds > _ENDLESS_SECONDS or may_be_huge(tree, samples):
        return math.inf
    if wants_one and seconds > _WORTH_RACING_SECONDS:
        return min(_RACING_SHARE * seconds, _LONGEST_RACE)
    return 0.0


class Race:
    """The first tree has a head start. Then the others join, and so does a search that learns and restarts.

    Each is a whole search, so the winner goes on alone. Turns go by work done, not by the clock.
    """

    def __init__(self, trees: Iterable[Tree], root: Prefix, run: Run) -> None:
        self._root, self._run = root, run
        self._later = iter(trees)
        self._first = next(self._later)
        self._racers = [self._first.solutions(root, run.budget)]
        self._spent = [0.0]
        self._winner: Iterator[Slice] | None = None

    def is_decided(self, seconds: float) -> bool:
        """Race on until so much work has been done in all, or a search has found a solution or ended."""
        while self._winner is None and sum(self._spent) < seconds:
            turn = self._whose_turn()
            found = next(self._racers[turn], None)
            if found is None:
                self._winner = iter(())
            elif len(found.solutions):
                self._winner = chain([found], self._racers[turn])
            else:
                self._run.add("nodes", found.nodes)
                self._spent[turn] += found.seconds
        return self._winner is not None

    def solutions(self) -> Generator[Ints, None, None]:
        assert self._winner is not None
        self._racers.clear()
        for found in self._winner:
            self._run.add("nodes", found.nodes)
            if len(found.solutions):
                yield found.solutions

    def _whose_turn(self) -> int:
        """The learner is last, and has two thirds of the time."""
        spent, budget = self._spent, self._run.budget
        if len(spent) == 1 and spent[0] > _HEAD_START_SECONDS:
            self._racers += [tree.solutions(self._root, budget) for tree in self._later]
            self._racers.append(_restarting(Tree(self._first.matrix, learning=True), self._root, budget))
            spent += [0.0] * (len(self._racers) - 1)
        return len(spent) - 1 if 3 * spent[-1] < 2 * sum(spent) else spent.index(min(spent))


def _restarting(tree: Tree, root: Prefix, budget: Budget) -> Iterator[Slice]:
    """It starts afresh after ever more nodes, with what it has learnt, until it has found a solution."""
    patience = float(_FIRST_RESTART_NODES)
    while True:
        try:
            yield from tree.solutions(root, budget, tree.matrix.depth + int(patience))
            return
        except GaveUp:
            patience *= _RESTART_GROWTH
