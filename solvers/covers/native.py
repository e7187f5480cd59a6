"""Exact cover on the native engine."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import islice

from puzzles.cover import Cover, ExactCover
from solvers.covers import tasks
from solvers.covers.estimating import estimates
from solvers.covers.matrix import Ints, Matrix
from solvers.covers.planning import Candidate, Plan, quickest, sweeps
from solvers.covers.prefix import Prefix
from solvers.covers.pruning import pruned
from solvers.covers.racing import Undecided, raced, racing_seconds
from solvers.covers.tree import Tree
from solvers.engines.search import ANY_COST, Costs, Estimate, Question, Search
from solvers.runtime.run import Run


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
        return tasks.counted(self._plan(counting=True), self._run)

    def estimate(self, costs: Costs = ANY_COST) -> Iterator[Estimate]:
        return estimates(self._tree, self._root, self._run)

    def _batches(self) -> Generator[Ints, None, None]:
        run = self._run
        if seconds := racing_seconds(self._tree, [self._root], self._wants_one, run.budget):
            with suppress(Undecided):
                yield from raced(self._racers(), self._root, seconds, run)
                return
        yield from tasks.listed(self._plan(counting=False), run)

    def _racers(self) -> Iterator[Tree]:
        yield self._tree
        yield from (tree for tree, _ in islice(sweeps(self._tree.matrix, [self._root], self._run.budget), 1))

    def _plan(self, counting: bool) -> Plan:
        return quickest(self._candidates(), counting, self._run.budget)

    def _candidates(self) -> Iterator[Candidate]:
        roots, budget = [self._root], self._run.budget
        yield self._tree, roots
        matrix = pruned(self._tree.matrix, budget)
        yield from sweeps(matrix, roots, budget)
        if len(matrix) < len(self._tree.matrix):
            yield Tree(matrix), roots
