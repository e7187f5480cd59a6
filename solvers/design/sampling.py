"""Random gardens, and what is measured of each."""

from __future__ import annotations

import random
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

from puzzles.garden.obstacles import obstacle, parity
from puzzles.garden.values import Garden
from solvers.engines.search import Question
from solvers.gardens.gauge import Gauge
from solvers.gardens.search import open_search
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

# Up to this size a gauge is quick, and its counts cannot reach their ceiling.
_GAUGED_CELLS = 100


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
    gauge = Gauge(rows, columns) if rows * columns <= _GAUGED_CELLS else None

    @cache
    def rakings(garden: Garden) -> int:
        budget.check()
        if gauge:
            return gauge.read(garden).rakings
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
