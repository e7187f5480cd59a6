"""Where annealing starts."""

from __future__ import annotations

import random
from collections.abc import Collection, Iterable

from puzzles.graphs import components
from puzzles.packing.lattice import difference
from puzzles.packing.values import extents
from solvers.interlocking.annealer import Annealer, rules_within
from solvers.interlocking.blank import Blank
from solvers.runtime.budget import Budget

_CORNER_CELLS = 128
_CORNER_CELLS_A_PIECE = 25
_CORNER_LEVEL = 6
_CORNER_ROUNDS = 24
_CORNERS = 5


def found(blank: Blank, chance: random.Random, budget: Budget) -> Annealer | None:
    """The chain from which an attempt's chains branch, or None if no first cut turns up.

    Large pieces touch in too many places to fall into a mechanism by chance. So in a large shape one is
    first sought among small pieces in a corner, from which they then grow.
    """
    everywhere = range(len(blank.cells))
    room = max(_CORNER_CELLS, _CORNER_CELLS_A_PIECE * blank.pieces)
    if len(everywhere) <= room or blank.why_only_level_one():
        return _start(blank, everywhere, chance, budget)
    for _ in range(_CORNERS):
        corner = _from_a_corner(blank, chance)[:room]
        if (founder := _start(blank, corner, chance, budget)) is None:
            return None
        founder.obey(rules_within(blank, corner))
        level = _climb(founder, budget)
        founder.obey(rules_within(blank, everywhere))
        if level > 1:
            break
    return founder


def _start(blank: Blank, zone: Collection[int], chance: random.Random, budget: Budget) -> Annealer | None:
    cut = _first_cut(blank, set(zone), chance, budget)
    return None if cut is None else Annealer(blank, cut, chance.getrandbits(64), budget)


def _from_a_corner(blank: Blank, chance: random.Random) -> list[int]:
    """The cells, nearest first to a random corner of the box around the shape."""
    corner = tuple(chance.choice((0, side - 1)) for side in extents(blank.cells))
    distances = [sum(step * step for step in difference(cell, corner)) for cell in blank.cells]
    return sorted(range(len(distances)), key=distances.__getitem__)


def _climb(annealer: Annealer, budget: Budget) -> int:
    """Anneal for a short while. Returns the level of the last round."""
    for _ in range(_CORNER_ROUNDS):
        budget.check()
        level = annealer.advance()[0]
        if level >= _CORNER_LEVEL:
            break
    return level


def _first_cut(
    blank: Blank, zone: Collection[int], chance: random.Random, budget: Budget
) -> list[int] | None:
    """One body, and single cells that slide off it. None if the body would not hold together.

    The holes and the single cells are in `zone`, as far as there is room.
    """
    cut = [0] * len(blank.cells)
    body = set(range(len(blank.cells)))

    def take(choices: Iterable[int], owner: int) -> bool:
        cells = sorted(choices)
        chance.shuffle(cells)
        for cell in sorted(cells, key=lambda cell: cell not in zone):
            budget.check()
            if len(components(body - {cell}, blank.neighbours.__getitem__)) == 1:
                body.remove(cell)
                cut[cell] = owner
                return True
        return False

    for _ in range(blank.holes):
        if not take(body.intersection(blank.hollows), blank.pieces):
            return None
    for piece in range(1, blank.pieces):
        if not take({line[end] for line in blank.lines(body) for end in (0, -1)}, piece):
            return None
    return cut
