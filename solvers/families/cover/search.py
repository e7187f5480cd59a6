"""Exact cover on the native engine."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice

from puzzles.cover import Cover, ExactCover
from solvers.core.search import ANY_COST, Costs, Estimate, Question, Search
from solvers.engines.exact_cover import tasks
from solvers.engines.exact_cover.bands import count_along
from solvers.engines.exact_cover.estimating import estimates
from solvers.engines.exact_cover.matrix import Ints, Matrix, Prefix
from solvers.engines.exact_cover.planning import candidates, quickest
from solvers.engines.exact_cover.racing import Race, racing_seconds
from solvers.engines.exact_cover.tree import Tree
from solvers.families.cover.automorphisms import Orbits, find_orbits
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

_WORTH_SYMMETRY_SECONDS = 0.02
_SYMMETRY_SHARE = 0.2
_LONGEST_SYMMETRY_SEARCH = 1.0


class NativeCovers(Search[Cover]):
    engine = "native"

    def __init__(self, cover: ExactCover, question: Question, run: Run) -> None:
        self._run = run
        self._wants_one = question.aim in ("first", "best")
        self._tree = Tree(Matrix.of(cover))
        self._root = Prefix(question.given.options if question.given else ())
        run.stats |= {"items": len(cover.items), "options": len(cover.options)}

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Cover]:
        with closing(self._batches()) as batches:
            for batch in batches:
                for row in batch.tolist():
                    yield Cover(tuple(sorted(option for option in row if option >= 0)))

    def count(self, costs: Costs = ANY_COST) -> int:
        tree, budget = self._tree, self._run.budget
        if not self._run.options.checkpoint:
            number = count_along(tree.matrix, self._root, budget)
            if number is not None:
                return number
        orbits = Orbits([self._root], [1])
        seconds = tree.sample(self._root, tree.few_trips(), 0, budget).seconds
        if seconds > _WORTH_SYMMETRY_SECONDS and not self._root.chosen:
            orbits = find_orbits(
                tree.matrix, min(_SYMMETRY_SHARE * seconds, _LONGEST_SYMMETRY_SEARCH), budget
            )
        offered = candidates(tree, orbits.roots, budget, orbits.pivot)
        strategy = quickest(offered, counting=True, budget=budget)
        return tasks.counted(strategy, self._run, orbits.weights)

    def estimate(self, costs: Costs = ANY_COST) -> Iterator[Estimate]:
        return estimates(self._tree, self._root, self._run)

    def _batches(self) -> Generator[Ints, None, None]:
        tree = self._tree
        roots = [self._root]
        run = self._run
        first_two = islice(candidates(tree, roots, run.budget), 2)
        race = Race((candidate for candidate, _ in first_two), self._root, run)
        if race.is_decided(racing_seconds(tree, roots, self._wants_one, run.budget)):
            return race.solutions()
        strategy = quickest(candidates(tree, roots, run.budget), counting=False, budget=run.budget)
        return tasks.listed(strategy, run)
