"""Cages: variables that are all different, and of which a sum or their pairs leave few sets of values."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, permutations

from solvers.engines.native.masks.arcs import Arc
from solvers.engines.native.network import values_in

_MOST_SETS_TO_TRY = 15_000
_MOST_SETS = 64


def values_of(variables: Iterable[int], domains: Sequence[int]) -> int:
    values = 0
    for variable in variables:
        values |= domains[variable]
    return values


def sets_with_sum(values: int, size: int, total: int) -> tuple[int, ...]:
    """There are none if there would be too many."""
    if math.comb(values.bit_count(), size) > _MOST_SETS_TO_TRY:
        return ()
    sets = _sets_by_sum(values, size).get(total, [])
    return tuple(sets) if len(sets) <= _MOST_SETS else ()


def sets_by_pairs(variables: Sequence[int], arcs: Mapping[tuple[int, int], Arc]) -> tuple[int, ...]:
    """If each two variables have an arc, the sets in which each two values are allowed by some arc.

    There are none if there would be too many.
    """
    if not all(pair in arcs for pair in permutations(variables, 2)):
        return ()
    own = {arcs[pair] for pair in permutations(variables, 2)}
    beside = [0] * max(map(len, own))
    for arc in own:
        for value, allowed in enumerate(arc):
            beside[value] |= allowed
    return _cliques(tuple(beside), len(variables))


@lru_cache(maxsize=256)
def _sets_by_sum(values: int, size: int) -> dict[int, list[int]]:
    sets: dict[int, list[int]] = {}
    for chosen in combinations(values_in(values), size):
        sets.setdefault(sum(chosen), []).append(sum(1 << value for value in chosen))
    return sets


@lru_cache(maxsize=64)
def _cliques(beside: Arc, size: int) -> tuple[int, ...]:
    if math.comb(len(beside), size) > _MOST_SETS_TO_TRY:
        return ()
    sets = [
        sum(1 << value for value in chosen)
        for chosen in combinations(range(len(beside)), size)
        if all(beside[one] >> other & 1 for one, other in combinations(chosen, 2))
    ]
    return tuple(sets) if len(sets) <= _MOST_SETS else ()
