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

# A search that is estimated to take longer than this will never finish, so only finding solutions matters.
_ENDLESS_SECONDS = 1e6
_WORTH_RACING_SECONDS = 1.0
_RACING_SHARE = 0.1
_LONGEST_RACE = 10.0
_HEAD_START_SECONDS = 0.2
_FIRST_RESTART_NODES = 600
_RESTART_GROWTH = 1.03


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
    """Searches that take turns. Turns are measured in work, not by the clock, so a race is repeatable.

    The first tree has a head start. Then the others join, with a search that learns from dead ends and
    restarts. Each is a complete search, so the winner can go on alone to list every solution.
    """

    def __init__(self, trees: Iterable[Tree], root: Prefix, run: Run) -> None:
        self._root, self._run = root, run
        self._later = iter(trees)
        self._first = next(self._later)
        self._racers = [self._first.solutions(root, run.budget)]
        self._spent = [0.0]
        self._winner: Iterator[Slice] | None = None

    def is_decided(self, seconds: float) -> bool:
        """Race until `seconds` of work have been done in all. Returns whether a search has won by then.

        A search wins by finding a solution, or by ending without one.
        """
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
        """The learning search, which is last, gets two thirds of the time. The others share the rest."""
        spent, budget = self._spent, self._run.budget
        if len(spent) == 1 and spent[0] > _HEAD_START_SECONDS:
            self._racers += [tree.solutions(self._root, budget) for tree in self._later]
            self._racers.append(_restarting(Tree(self._first.matrix, learning=True), self._root, budget))
            spent += [0.0] * (len(self._racers) - 1)
        if 3 * spent[-1] < 2 * sum(spent):
            return len(spent) - 1
        return spent.index(min(spent))


def _restarting(tree: Tree, root: Prefix, budget: Budget) -> Iterator[Slice]:
    """Search with restarts, at growing intervals, until the first solution. The tree keeps what it learns."""
    patience = float(_FIRST_RESTART_NODES)
    while True:
        try:
            yield from tree.solutions(root, budget, tree.matrix.depth + int(patience))
            return
        except GaveUp:
            patience *= _RESTART_GROWTH
