"""Exact cover on the native engine."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing

from puzzles.cover import Cover, ExactCover
from solvers.covers.forest import Forest
from solvers.covers.matrix import Matrix
from solvers.covers.tree import Prefix, Tree
from solvers.engines.search import ANY_COST, Costs, Question, Search
from solvers.runtime.run import Run


class NativeCovers(Search[Cover]):
    engine = "native"

    def __init__(self, cover: ExactCover, question: Question, run: Run) -> None:
        with run.timing("encode_seconds"):
            tree = Tree(Matrix.of(cover), counting=question.aim == "count")
        run.stats |= {"items": len(cover.items), "options": len(cover.options)}
        self._forest = Forest(tree, [Prefix(question.given.options if question.given else ())], run)
        self._split = question.aim not in ("first", "best", "few")

    def solutions(self, costs: Costs = ANY_COST) -> Iterator[Cover]:
        with closing(self._forest.solutions(self._split)) as batches:
            for batch in batches:
                for row in batch.tolist():
                    yield Cover(tuple(sorted(option for option in row if option >= 0)))

    def count(self, costs: Costs = ANY_COST) -> int:
        return self._forest.count()
