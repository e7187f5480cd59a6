"""Random gardens, what is measured of each, and 95% confidence intervals for the results."""

import math
import random
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import product
from statistics import NormalDist
from typing import NamedTuple

from puzzles.garden.obstacles import obstacle, parity
from puzzles.garden.values import Garden
from solvers.core.search import Question
from solvers.families.garden.search import open_search
from solvers.families.garden.sweep.quick_count import QuickCounter
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

# Up to this size a `QuickCounter` is faster, and its counts cannot reach their ceiling.
_QUICK_COUNT_CELLS = 100


class Batch(NamedTuple):
    """`size` gardens of one row of a survey, numbered from `first`."""

    stones: int
    first: int
    size: int


class Sample(NamedTuple):
    """Whether a garden passes the parity test, and its rakings under each rule."""

    parity: bool
    plain: int = 0
    no_u_turn: int = 0
    wide_rake: int = 0


def measure(rows: int, columns: int, seed: int, task: Batch, budget: Budget) -> list[Sample]:
    chance = random.Random(f"{seed} {task.stones} {task.first}")
    counter = QuickCounter(rows, columns) if rows * columns <= _QUICK_COUNT_CELLS else None

    @cache
    def rakings(garden: Garden) -> int:
        budget.check()
        if counter:
            return counter.read(garden).rakings
        return 0 if obstacle(garden) else open_search(garden, Question("count"), Run.within(budget)).count()

    def sample() -> Sample:
        budget.check()
        garden = random_garden(rows, columns, task.stones, chance)
        if parity(garden):
            return Sample(parity=False)
        return Sample(
            True, *(rakings(replace(garden, rule=rule)) for rule in ("plain", "no-u-turn", "wide-rake"))
        )

    return [sample() for _ in range(task.size)]


def random_garden(rows: int, columns: int, stones: int, chance: random.Random) -> Garden:
    """The gate anywhere on the south wall, and then the stones anywhere else."""
    gate = (rows - 1, chance.randrange(columns))
    cells = [cell for cell in product(range(rows), range(columns)) if cell != gate]
    return Garden(rows, columns, gate, frozenset(chance.sample(cells, stones)))


_TAIL = 0.025
_Z = NormalDist().inv_cdf(1 - _TAIL)


class Share(NamedTuple):
    """A fraction of the sample, with its confidence interval and its number of `hits`."""

    value: float
    low: float
    high: float
    hits: int


class Median(NamedTuple):
    """The lower median and its interval. That needs six values, and the median needs one."""

    value: int | None
    low: int | None
    high: int | None


def share(hits: int, samples: int) -> Share:
    """A fraction with Wilson's score interval, which is still valid at 0% and 100%."""
    centre = hits + _Z**2 / 2
    spread = _Z * math.sqrt(hits * (samples - hits) / samples + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (samples + _Z**2) for sign in (-1, 1))
    return Share(hits / samples, low if hits else 0.0, high if hits < samples else 1.0, hits)


def median(sample: Iterable[int]) -> Median:
    """A median with an interval between two order statistics, which holds for any distribution."""
    values = sorted(sample)
    middle = values[(len(values) - 1) // 2] if values else None
    rank = _outer_rank(len(values))
    return Median(middle, values[rank - 1], values[-rank]) if rank else Median(middle, None, None)


def _outer_rank(size: int) -> int:
    """The greatest k such that fewer than k heads in `size` fair tosses has a chance of at most _TAIL."""
    chance = 0.0
    for heads in range(size):
        ways = math.lgamma(size + 1) - math.lgamma(heads + 1) - math.lgamma(size - heads + 1)
        chance += math.exp(ways - size * math.log(2))
        if chance > _TAIL:
            return heads
    return 0
