"""One attempt: a chain anneals alone, or several do and the worst keep starting again from the best.

An attempt is measured in work and never in time, so its candidates depend on the seed and its number alone.
"""

import math
import random
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from puzzles.graphs import components
from puzzles.packing.lattice import difference
from puzzles.packing.values import extents
from solvers.families.packing.interlocking.annealer import (
    COOL,
    HOT,
    MOST_CELLS_A_ROUND,
    Annealer,
    rules_within,
)
from solvers.families.packing.interlocking.spec import CutSpec
from solvers.families.packing.question import Turning
from solvers.families.packing.turning.planner import take_apart_by_turns
from solvers.runtime.budget import Budget

_CORNER_CELLS = 128
_CORNER_CELLS_A_PIECE = 25
_CORNER_LEVEL = 6
_CORNER_ROUNDS = 24
_CORNERS = 5
_NEIGHBOURS = 12
# The last round of the search for turns that a design may need.
CHEAP_ROUND = 1


class Candidate(NamedTuple):
    """The best cut since the attempt's last report, and how many were judged. With no cut the level is 0."""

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


def attempt(spec: CutSpec, goal: int, seed: int, number: int, budget: Budget) -> Iterator[Candidate]:
    """A candidate after each round that reaches `goal`, and a few others. The goal does not steer it."""
    chance = random.Random(f"{seed} {number}")
    best = Candidate(number)
    if (root := first_chain(spec, chance, budget)) is None:
        yield best
        return
    size = len(spec.cells)
    temperature = COOL if number % 2 else HOT
    width = _RIVALS if temperature == COOL and size > _SMALL_SHAPE_CELLS else 1
    chains = [root.fork(chance.getrandbits(64), budget) for _ in range(width)]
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
            best = Candidate(number)
        chains.sort(key=lambda chain: chain.score)
        for rank in range(width // _CHAINS_A_REPLACEMENT):
            chains[rank] = chains[-1 - rank].fork(chance.getrandbits(64), budget)


def turning_attempt(
    spec: CutSpec, turning: Turning, seed: int, number: int, budget: Budget
) -> Iterator[Candidate]:
    """Cuts that slides leave stuck and a cheap turn frees. They are sought beside cuts of a high level."""
    chance = random.Random(f"{seed} {number}")
    chain = first_chain(spec, chance, budget)
    if chain is None:
        yield Candidate(number)
        return
    for _ in range(_ROUNDS[0]):
        best = Candidate(number, evaluations=chain.advance(HOT)[2])
        for cut in chain.stuck_neighbours(_NEIGHBOURS):
            found = take_apart_by_turns(
                spec.packing(cut), spec.assembly(cut), turning, seed, budget, CHEAP_ROUND
            )
            if found.turns and found.level:
                yield Candidate(number, found.level, cut)
        yield best
    yield Candidate(number)


def first_chain(spec: CutSpec, chance: random.Random, budget: Budget) -> Annealer | None:
    """The chain from which an attempt's chains branch, or None if no first cut turns up.

    Large pieces touch in too many places to fall into a mechanism by chance. So in a large shape one is
    first sought among small pieces in a corner, from which they then grow.
    """
    if spec.start is not None:
        return Annealer(spec, spec.start, chance.getrandbits(64), budget)
    everywhere = range(len(spec.cells))
    room = max(_CORNER_CELLS, _CORNER_CELLS_A_PIECE * spec.pieces)
    if len(everywhere) <= room or spec.why_only_level_one():
        return _start(spec, everywhere, chance, budget)
    for _ in range(_CORNERS):
        corner = _from_a_corner(spec, chance)[:room]
        if (first_chain := _start(spec, corner, chance, budget)) is None:
            return None
        first_chain.obey(rules_within(spec, corner))
        level = _climb(first_chain, budget)
        first_chain.obey(rules_within(spec, everywhere))
        if level > 1:
            break
    return first_chain


def _start(spec: CutSpec, zone: Collection[int], chance: random.Random, budget: Budget) -> Annealer | None:
    cut = _first_cut(spec, set(zone), chance, budget)
    return None if cut is None else Annealer(spec, cut, chance.getrandbits(64), budget)


def _from_a_corner(spec: CutSpec, chance: random.Random) -> list[int]:
    """The cells, nearest first to a random corner of the box around the shape."""
    corner = tuple(chance.choice((0, side - 1)) for side in extents(spec.cells))
    distances = [sum(step * step for step in difference(cell, corner)) for cell in spec.cells]
    return sorted(range(len(distances)), key=lambda cell: distances[cell])


def _climb(annealer: Annealer, budget: Budget) -> int:
    """Anneal for a short while. Returns the level of the last round."""
    for _ in range(_CORNER_ROUNDS):
        budget.check()
        level = annealer.advance()[0]
        if level >= _CORNER_LEVEL:
            break
    return level


def _first_cut(
    spec: CutSpec, zone: Collection[int], chance: random.Random, budget: Budget
) -> list[int] | None:
    """One body, and single cells that slide off it. None if the body would not hold together.

    The holes and the single cells are in `zone`, as far as there is room.
    """
    cut = [0] * len(spec.cells)
    body = set(range(len(spec.cells)))

    def take(choices: Iterable[int], owner: int) -> bool:
        cells = sorted(choices)
        chance.shuffle(cells)
        for cell in sorted(cells, key=lambda cell: cell not in zone):
            budget.check()
            if len(components(body - {cell}, lambda each: spec.neighbours[each])) == 1:
                body.remove(cell)
                cut[cell] = owner
                return True
        return False

    for _ in range(spec.holes):
        if not take(body.intersection(spec.hollows), spec.pieces):
            return None
    for piece in range(1, spec.pieces):
        if not take({line[end] for line in spec.lines(body) for end in (0, -1)}, piece):
            return None
    return cut
