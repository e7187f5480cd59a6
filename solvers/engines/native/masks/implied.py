"""Sums that follow from the stated ones and from houses, which are permutations and so have a known sum.

Take some houses that do not overlap, and subtract each stated sum that lies mostly within them. What is left
is the variables inside that no such sum has, less those outside that one does: killer sudoku's innies and
outies. A set of variables is a bit mask here.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from solvers.engines.native.masks.cages import values_of
from solvers.engines.native.masks.peers import set_of, variables_in
from solvers.engines.native.network import values_in

# The variables that an equation adds, and those that it subtracts.
Sides = tuple[int, int]
# For each set of variables, the total of their values.
Totals = Mapping[int, int]

_LONGEST = 8
_MOST_FOR_A_STATED_SUM = 1.5
# In sums and houses that are compared.
_MOST_WORK = 5_000_000
_NEVER = 2**14


def implied_equations(groups: Iterable[int], stated: Totals, domains: Sequence[int]) -> dict[Sides, int]:
    """Short equations, each with its total. `groups` are sets of variables that are all different."""
    fixed = set_of(variable for variable, domain in enumerate(domains) if not domain & domain - 1)
    houses = _without(fixed, _houses(groups, domains), domains)
    totals = _without(fixed, stated, domains)
    if not houses or not totals or len(houses) ** 2 * len(totals) > _MOST_WORK:
        return {}
    apart = _disjoint(totals)
    known = {(members, 0) for members in (0, *totals, *houses)}
    equations: dict[Sides, int] = {}
    for region, total in _regions(houses, apart):
        if len(equations) >= _MOST_FOR_A_STATED_SUM * len(totals):
            break
        sides, rest = _equation(region, total, apart)
        if sides not in known:
            equations[sides] = rest
    totals |= {added: total for (added, taken), total in equations.items() if not taken}
    return equations | {(rest, 0): total for rest, total in _left_over(houses, totals) if rest not in totals}


def _houses(groups: Iterable[int], domains: Sequence[int]) -> dict[int, int]:
    houses = {}
    for group in groups:
        values = values_of(variables_in(group), domains)
        if values.bit_count() == group.bit_count():
            houses[group] = sum(values_in(values))
    return houses


def _without(fixed: int, totals: Totals, domains: Sequence[int]) -> dict[int, int]:
    return {
        members & ~fixed: total
        - sum(domains[each].bit_length() - 1 for each in variables_in(members & fixed))
        for members, total in totals.items()
        if members & ~fixed
    }


def _disjoint(totals: Totals) -> dict[int, int]:
    chosen, covered = {}, 0
    for members, total in totals.items():
        if not members & covered:
            chosen[members] = total
            covered |= members
    return chosen


def _regions(houses: Totals, apart: Totals) -> list[tuple[int, int]]:
    """Unions of houses, with their totals, that leave short equations. The shortest come first.

    A region grows from each house, each time by the house that leaves the shortest equation.
    """
    parts = [*apart, ~sum(apart)]
    # For each sum, and last for the variables in none, how many it shares with each house.
    shares = np.array([[(house & part).bit_count() for house in houses] for part in parts], np.int16)
    sizes = np.array([*map(int.bit_count, apart), _NEVER], np.int16)[:, None]
    overlaps = np.array([[house & other != 0 for other in houses] for house in houses])
    listed = list(houses.items())
    regions, inside, barred = listed.copy(), shares.copy(), overlaps.copy()
    lengths = np.minimum(inside, sizes - inside).sum(axis=0)
    found: dict[tuple[int, int], int] = {}
    for _ in range(_MOST_WORK // (len(houses) * shares.size) + 1):
        for region, length in zip(regions, lengths.tolist(), strict=True):
            if length <= _LONGEST:
                found[region] = length
        if barred.all():
            break
        grown = inside[:, :, None] + shares[:, None]
        options = np.minimum(grown, sizes[:, None] - grown).sum(axis=0, dtype=np.int16)
        # A region that no house fits has all houses barred from then on, and so is never taken.
        options[barred] = _NEVER
        best, lengths = options.argmin(axis=1), options.min(axis=1)
        for row, house in enumerate(best.tolist()):
            regions[row] = regions[row][0] | listed[house][0], regions[row][1] + listed[house][1]
        inside += shares[:, best]
        barred |= overlaps[best]
    return sorted(found, key=lambda region: found[region])


def _equation(region: int, total: int, apart: Totals) -> tuple[Sides, int]:
    """The sides are put in order, so that an equation has one form, and an empty side is the second."""
    added, taken = region, 0
    for members, part in apart.items():
        if 2 * (members & region).bit_count() > members.bit_count():
            added, taken, total = added & ~members, taken | members & ~region, total - part
    return ((added, taken), total) if added > taken else ((taken, added), -total)


def _left_over(houses: Totals, totals: Totals) -> Iterator[tuple[int, int]]:
    """What the sums within a house leave of it."""
    for house, total in houses.items():
        rest = house
        for members, part in totals.items():
            if not members & ~rest:
                rest, total = rest ^ members, total - part
        if rest and rest != house:
            yield rest, total
