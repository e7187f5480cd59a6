"""One attempt: a chain anneals alone, or several do and the worst keep starting again from the best.

An attempt is measured in work and never in time, so its offers depend on the seed and its number alone.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from solvers.interlocking.annealer import COOL, HOT, MOST_CELLS_A_ROUND
from solvers.interlocking.blank import Blank
from solvers.interlocking.founding import found
from solvers.runtime.budget import Budget


class Offer(NamedTuple):
    """The best cut since the attempt's last offer, and how many were judged. With no cut the level is 0."""

    attempt: int
    level: int = 0
    cut: bytes = b""
    evaluations: int = 0


# Attempts take these lengths in turn, and share them among their chains.
_ROUNDS = (384, 384, 768, 768)
# Every other attempt is cool and has rival chains, except that a small shape does better with a lone one.
_RIVALS = 8
_SMALL_SHAPE_CELLS = 100
_CHAINS_A_REPLACEMENT = 4
# Shares of an attempt, few enough that a worker which is ahead of its turn need not wait to be read.
_REPORTS = (1 / 48, 1 / 16, 1 / 6, 2 / 6, 3 / 6, 4 / 6, 5 / 6, 1)


def attempt(blank: Blank, goal: int, seed: int, number: int, budget: Budget) -> Iterator[Offer]:
    """An offer after each round that reaches `goal`, and a few others. The goal does not steer the search."""
    chance = random.Random(f"{seed} {number}")
    best = Offer(number)
    if (founder := found(blank, chance, budget)) is None:
        yield best
        return
    size = len(blank.cells)
    temperature = COOL if number % 2 else HOT
    width = _RIVALS if temperature == COOL and size > _SMALL_SHAPE_CELLS else 1
    chains = [founder.offshoot(chance.getrandbits(64), budget) for _ in range(width)]
    rounds = _ROUNDS[number % len(_ROUNDS)] // width * math.ceil(size / MOST_CELLS_A_ROUND)
    reports = {round(share * rounds) for share in _REPORTS}
    for done in range(1, rounds + 1):
        for chain in chains:
            budget.check()
            level, cut, evaluations = chain.advance(temperature)
            best = best._replace(evaluations=best.evaluations + evaluations)
            if level > best.level:
                best = best._replace(level=level, cut=cut)
        if best.level >= goal or done in reports:
            yield best
            best = Offer(number)
        chains.sort(key=lambda chain: chain.score)
        for rank in range(width // _CHAINS_A_REPLACEMENT):
            chains[rank] = chains[-1 - rank].offshoot(chance.getrandbits(64), budget)
