"""Finding solutions in a tree too large to finish: searches take turns until one of them finds any."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain

from solvers.covers.matrix import Ints
from solvers.covers.prefix import Prefix
from solvers.covers.tree import Tree
from solvers.covers.walker import GaveUp, Slice
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

# Past this, the whole search is out of the question, and all that matters is to come upon solutions.
_ENDLESS_SECONDS = 1e6
_WORTH_RACING_SECONDS, _RACING_SHARE, _LONGEST_RACE = 1.0, 0.1, 10.0
_HEAD_START_SECONDS = 0.2
_FIRST_RESTART_NODES, _RESTART_GROWTH = 400, 1.1


class Undecided(Exception):
    """No search found a solution, or showed that there is none, in the time allowed."""


def racing_seconds(tree: Tree, roots: Sequence[Prefix], wants_one: bool, budget: Budget) -> float:
    """How long to race before searching in order: for ever, if that search could never end."""
    trips = tree.few_trips(len(roots) or 1)
    seconds = sum(tree.sample(root, trips, 0, budget).seconds for root in roots)
    if seconds > _ENDLESS_SECONDS:
        return math.inf
    return (
        min(_RACING_SHARE * seconds, _LONGEST_RACE) if wants_one and seconds > _WORTH_RACING_SECONDS else 0.0
    )


def raced(trees: Iterable[Tree], root: Prefix, seconds: float, run: Run) -> Generator[Ints, None, None]:
    """All solutions, from the first search to find one or to finish. The first tree has a head start."""
    later = iter(trees)
    first = next(later)
    racers: list[Iterator[Slice]] = [first.solutions(root, run.budget)]
    spent = [0.0]
    while sum(spent) < seconds:
        if len(racers) == 1 and spent[0] > _HEAD_START_SECONDS:
            racers += [tree.solutions(root, run.budget) for tree in later]
            racers.append(_restarting(Tree(first.matrix, learning=True), root, run))
            spent += [0.0] * (len(racers) - 1)
        # The learner is last, and has half of the time.
        turn = len(racers) - 1 if 2 * spent[-1] < sum(spent) else spent.index(min(spent))
        if (found := next(racers[turn], None)) is None:
            return
        if not len(found.solutions):
            run.add("nodes", found.nodes)
            spent[turn] += found.seconds
            continue
        for each in chain([found], racers[turn]):
            run.add("nodes", each.nodes)
            if len(each.solutions):
                yield each.solutions
        return
    raise Undecided


def _restarting(tree: Tree, root: Prefix, run: Run) -> Iterator[Slice]:
    """It starts afresh after ever more nodes, with what it has learnt, until it has found a solution."""
    patience = float(_FIRST_RESTART_NODES)
    while True:
        try:
            yield from tree.solutions(root, run.budget, tree.matrix.depth + int(patience))
            return
        except GaveUp:
            patience *= _RESTART_GROWTH
