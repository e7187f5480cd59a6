"""One attempt: a few chains anneal side by side, and the worst keep starting again from the best.

An attempt is measured in work and never in time, so its offers depend on the seed and its number alone.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from solvers.interlocking.annealer import Annealer
from solvers.interlocking.blank import Blank
from solvers.interlocking.first_cut import first_cut
from solvers.runtime.budget import Budget

_CHAINS = 8
_REPLACED = 2
_ROUNDS = 30
# Attempts take turns to be this many times as long: small shapes gain from fresh starts, large from patience.
_STRETCHES = (1, 1, 2, 1, 2, 4)
_EFFORT_A_CELL = 64_000
# A larger shape gets more rounds, not longer ones, as the budget is consulted between them.
_MOST_CELLS_A_ROUND = 256
# Few enough that a worker which is ahead of its turn need not wait for them to be read.
_REPORTS = 6


class Offer(NamedTuple):
    """The best cut since the last offer, and how many were judged. Its level is 0 if there was none."""

    level: int
    cut: bytes
    evaluations: int


def attempt(blank: Blank, goal: int, seed: int, number: int, budget: Budget) -> Iterator[Offer]:
    """An offer after each round that reaches `goal`, and a few others. The goal does not steer the search."""
    chance = random.Random(f"{seed} {number}")
    cut = first_cut(blank, chance, budget)
    if cut is None:
        yield Offer(0, b"", 0)
        return
    founder = Annealer(blank, cut, budget)
    chains = [founder.offshoot(chance.getrandbits(64), budget) for _ in range(_CHAINS)]
    size = len(blank.cells)
    rounds = _ROUNDS * _STRETCHES[number % len(_STRETCHES)] * math.ceil(size / _MOST_CELLS_A_ROUND)
    best = Offer(0, b"", 0)
    for done in range(1, rounds + 1):
        for chain in chains:
            budget.check()
            level, found, evaluations = chain.advance(_EFFORT_A_CELL * min(size, _MOST_CELLS_A_ROUND))
            best = best._replace(evaluations=best.evaluations + evaluations)
            if level > best.level:
                best = best._replace(level=level, cut=found)
        if best.level >= goal or done in (1, 3) or done % (rounds // _REPORTS) == 0:
            yield best
            best = Offer(0, b"", 0)
        chains.sort(key=lambda chain: chain.score)
        for rank in range(_REPLACED):
            chains[rank] = chains[-1 - rank].offshoot(chance.getrandbits(64), budget)
