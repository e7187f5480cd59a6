"""What a verb may ask of any engine."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from puzzles.errors import Unsupported
from puzzles.solution import Solution
from solvers.runtime.threads import Stream

S = TypeVar("S", bound=Solution)

Aim = Literal["first", "best", "few", "all", "count", "histogram", "estimate"]


class Costs(NamedTuple):
    """The costs that a solution may have. None leaves that side open."""

    low: int | None = None
    high: int | None = None

    def allows(self, cost: int | None) -> bool:
        if cost is None:
            return True
        return (self.low is None or self.low <= cost) and (self.high is None or cost <= self.high)


ANY_COST = Costs()


@dataclass(frozen=True)
class Question:
    """Which solutions are meant, and what the verb wants of them, so that `auto` can pick an engine.

    Checkpoints depend on the names of the fields. If `optimal`, the verb calls `improve` first and then
    asks again at that one cost. A family with more to ask adds fields in a subclass: see `Family.question`.
    """

    aim: Aim = "all"
    costs: Costs = ANY_COST
    optimal: bool = False
    given: Any = None
    symmetry: str | None = None


@dataclass(frozen=True)
class Bounds(Generic[S]):
    """What is known part-way to the cheapest solution."""

    best: S | None
    lower_bound: int | None


class Estimate(NamedTuple):
    """A count by sampling, with a 95% interval."""

    mean: float
    low: float
    high: float
    samples: int


class Search(ABC, Generic[S]):
    """One puzzle and one question on one engine. Any method may raise `Stopped`."""

    engine: str

    @abstractmethod
    def solutions(self, costs: Costs = ANY_COST) -> Stream[S]:
        """Each solution once, lazily. Closing the iterator ends the search."""

    def first(self, costs: Costs = ANY_COST) -> S | None:
        with closing(self.solutions(costs)) as solutions:
            return next(solutions, None)

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[S]]:
        """Ever tighter bounds. If it runs to its end, the last `best` is the cheapest, or there is none."""
        while (best := self.first(costs)) is not None:
            yield Bounds(best, costs.low)
            if best.cost is None or best.cost == costs.low:
                return
            costs = Costs(costs.low, best.cost - 1)

    def count(self, costs: Costs = ANY_COST) -> int:
        return sum(1 for _ in self.solutions(costs))

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        """How many solutions have each cost. No cost has a zero."""
        return dict(Counter(solution.cost or 0 for solution in self.solutions(costs)))

    def estimate(self, costs: Costs = ANY_COST) -> Iterator[Estimate]:
        """Estimates from ever more samples, ending by itself after a number that the seed fixes."""
        raise Unsupported(f"--estimate does not apply to this puzzle on the {self.engine} engine")
