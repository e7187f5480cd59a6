"""Exact cover on the native engine."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice

from puzzles.cover import Cover, ExactCover
from solvers.covers import tasks
from solvers.covers.automorphisms import Folding, folded
from solvers.covers.estimating import estimates
from solvers.covers.matrix import Ints, Matrix
from solvers.covers.planning import candidates, quickest
from solvers.covers.prefix import Prefix
from solvers.covers.racing import Race, racing_seconds
from solvers.covers.tree import Tree
from solvers.engines.search import ANY_COST, Costs, Estimate, Question, Search
from solvers.runtime.run import Run

_WORTH_FOLDING_SECONDS = 0.02
_FOLDING_SHARE, _LONGEST_FOLDING = 0.2, 1.0


class NativeCovers(Search[Cover]):
    engine = "native"

    def __init__(self, cover: ExactCover, question: Question, run: Run) -> None:
        self._run = run
        self._wants_one = question.aim in ("first", "best")
        self._tree = Tree(Matrix.of(cover))
        self._root = Prefix(question.given.options if question.given else ())
        run.stats |= {"items": len(cover.items), "options": len(cover.options)}

    def solutions(self, costs: Costs = ANY_COST) -> Iterator[Cover]:
        with closing(self._batches()) as batches:
            for batch in batches:
                for row in batch.tolist():
                    yield Cover(tuple(sorted(option for option in row if option >= 0)))

    def count(self, costs: Costs = ANY_COST) -> int:
        tree, budget = self._tree, self._run.budget
        folding = Folding([self._root], [1])
        seconds = tree.sample(self._root, tree.few_trips(), 0, budget).seconds
        if seconds > _WORTH_FOLDING_SECONDS and not self._root.chosen:
            folding = folded(tree.matrix, min(_FOLDING_SHARE * seconds, _LONGEST_FOLDING), budget)
        plan = quickest(candidates(tree, folding.roots, budget, folding.pivot), True, budget)
        return tasks.counted(plan, self._run, folding.weights)

    def estimate(self, costs: Costs = ANY_COST) -> Iterator[Estimate]:
        return estimates(self._tree, self._root, self._run)

    def _batches(self) -> Generator[Ints, None, None]:
        tree, roots, run = self._tree, [self._root], self._run
        race = Race((each for each, _ in islice(candidates(tree, roots, run.budget), 2)), self._root, run)
        if race.is_decided(racing_seconds(tree, roots, self._wants_one, run.budget)):
            return race.solutions()
        return tasks.listed(quickest(candidates(tree, roots, run.budget), False, run.budget), run)
