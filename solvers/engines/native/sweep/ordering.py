"""The order in which to sweep the variables, and an estimate of how wide the frontier then grows.

Several orders of the ties are tried, and each tie brings in those of its variables that are still to come.
Most are read off distances from far-apart ties. On a grid those are corners: the distance from one corner
gives a sweep by diagonals, and the difference of the distances from two gives one by rows.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.engines.native.sweep.problem import Tie
from solvers.runtime.budget import Budget

Ints = NDArray[np.intp]

# Larger ties, and variables in more ties than this, say nothing of what lies near what.
_LARGEST_NEAR_TIE = 10
_MOST_TIES_OF_A_VARIABLE = 32
# Below this many bits, no other order could repay the search for it.
_NARROW_BITS = 4
_WORTH_GREEDY_BITS = 16
_MOST_BITS = 500


class Order(NamedTuple):
    """`widest` is the logarithm of the most states in a frontier, and `states` their sum. Both err high."""

    variables: list[int]
    # Whether some tie ends at each place.
    ends_a_tie: list[bool]
    widest: float
    states: float


def best_order(ties: Sequence[Tie], domains: Sequence[int], budget: Budget) -> Order:
    if not ties:
        return Order(list(range(len(domains))), [False] * len(domains), 0.0, float(len(domains)))
    layout = _Layout(ties, domains)
    as_written = layout.measured(layout.brought_in(np.arange(len(ties))))
    best = min(as_written, layout.measured(np.arange(len(domains))), key=_score)
    if best[1].widest <= _NARROW_BITS:
        return best[1]
    neighbours = _neighbours(ties)
    for ranks in _by_distances(neighbours, budget):
        best = min(best, layout.measured(layout.brought_in(ranks)), key=_score)
    if best[1].widest > _WORTH_GREEDY_BITS:
        best = min(best, layout.measured(layout.brought_in(_greedily(ties, budget))), key=_score)
    return best[1]


def _score(measured: tuple[float, Order]) -> float:
    return measured[0]


class _Layout:
    """The ties as arrays, with an entry for each variable of each."""

    def __init__(self, ties: Sequence[Tie], domains: Sequence[int]) -> None:
        sizes = np.array([len(tie.variables) for tie in ties])
        self._variables = np.fromiter(chain.from_iterable(tie.variables for tie in ties), np.intp)
        self._owners = np.repeat(np.arange(len(ties)), sizes)
        self._starts = np.cumsum(sizes) - sizes
        self._bits = np.array([tie.bits for tie in ties])
        self._is_near = sizes <= _LARGEST_NEAR_TIE
        self._is_local = self._is_near & np.array([tie.is_local for tie in ties])
        self._value_bits = np.log2([domain.bit_count() for domain in domains])

    def brought_in(self, ranks: Ints) -> Ints:
        """The variables, as the ties bring them in by rank. Large ties come last."""
        late = np.where(self._is_near, ranks, ranks + len(ranks))
        firsts = np.full(len(self._value_bits), 2 * len(ranks))
        np.minimum.at(firsts, self._variables, late[self._owners])
        return np.argsort(firsts, kind="stable")

    def measured(self, variables: Ints) -> tuple[float, Order]:
        """A score, of which less is better, and the order."""
        places = np.argsort(variables)
        entries = places[self._variables]
        firsts, lasts = np.minimum.reduceat(entries, self._starts), np.maximum.reduceat(entries, self._starts)
        by_ties = self._open_bits(firsts, lasts, self._bits)
        # Local ties that share variables hold no more than the values of those variables.
        needed_until = places.copy()
        np.maximum.at(needed_until, self._variables, (lasts * self._is_local)[self._owners])
        by_values = self._open_bits(places, needed_until, self._value_bits)
        by_values += self._open_bits(firsts, lasts, self._bits * ~self._is_local)
        bits = np.minimum(by_ties, by_values)
        # Each open tie also rules states out, which `by_values` cannot see.
        score = np.logaddexp2.reduce((bits + by_ties) / 2)
        ends = np.bincount(lasts, minlength=len(places)) > 0
        states = np.exp2(bits.clip(max=_MOST_BITS)).sum()
        return float(score), Order(variables.tolist(), ends.tolist(), float(bits.max()), float(states))

    def _open_bits(self, firsts: Ints, lasts: Ints, bits: NDArray[np.float64]) -> NDArray[np.float64]:
        size = len(self._value_bits)
        return np.cumsum(np.bincount(firsts, bits, size) - np.bincount(lasts, bits, size))


def _ties_of_variables(ties: Sequence[Tie]) -> dict[int, list[int]]:
    ties_of: dict[int, list[int]] = {}
    for index, tie in enumerate(ties):
        if len(tie.variables) <= _LARGEST_NEAR_TIE:
            for variable in tie.variables:
                ties_of.setdefault(variable, []).append(index)
    return {variable: own for variable, own in ties_of.items() if len(own) <= _MOST_TIES_OF_A_VARIABLE}


def _neighbours(ties: Sequence[Tie]) -> list[list[int]]:
    """For each tie, those that share a variable with it."""
    neighbours: list[list[int]] = [[] for _ in ties]
    for own in _ties_of_variables(ties).values():
        for index in own:
            neighbours[index] += own
    return neighbours


def _distances(neighbours: list[list[int]], start: int) -> dict[int, int]:
    """Nearest first."""
    distances, queue = {start: 0}, [start]
    for index in queue:
        further = distances[index] + 1
        for other in neighbours[index]:
            if other not in distances:
                distances[other] = further
                queue.append(other)
    return distances


def _by_distances(neighbours: list[list[int]], budget: Budget) -> Iterator[Ints]:
    """Some rankings of the ties. Each goes through one connected part after another."""
    rankings: list[list[int]] = [[] for _ in range(6)]
    seen: set[int] = set()
    for start in range(len(neighbours)):
        if start not in seen:
            budget.check()
            part = _distances(neighbours, start)
            seen.update(part)
            orders = [list(part)] * 6 if len(part) < 4 else _orders_of_part(neighbours, list(part))
            for ranking, order in zip(rankings, orders, strict=True):
                ranking += order
    for ranking in rankings:
        yield np.argsort(ranking)


def _orders_of_part(neighbours: list[list[int]], part: list[int]) -> list[list[int]]:
    """Six orders of a connected part, which is listed by distance from any one of its ties."""

    def distances_from(place: int | np.intp) -> Ints:
        found = _distances(neighbours, part[place])
        return np.array([found[index] for index in part])

    def furthest(*keys: Ints) -> np.intp:
        return np.lexsort(keys[::-1])[-1]  # type: ignore[no-any-return]

    end = distances_from(distances_from(-1).argmax())
    # The two ends of the line of ties that lie half way along, and the corners beyond those.
    is_half_way = (end == end.max() // 2).astype(np.intp)
    side = distances_from(furthest(is_half_way, distances_from(is_half_way.argmax())))
    other_side = distances_from(furthest(is_half_way, side))
    corner = distances_from(furthest(side - other_side, side))
    other_corner = distances_from(furthest(other_side - side, other_side))
    keys = [
        (end, side - other_side),
        (-end, side - other_side),
        (corner, end),
        (other_corner, end),
        (end - corner, end),
        (end - other_corner, end),
    ]
    return [np.array(part)[np.lexsort((minor, major))].tolist() for major, minor in keys]


def _greedily(ties: Sequence[Tie], budget: Budget) -> Ints:
    """Next comes the open tie with the fewest variables left, and of those the latest. It suits trees."""
    ties_of = _ties_of_variables(ties)
    left = [len(tie.variables) for tie in ties]
    unopened = _LARGEST_NEAR_TIE + 1
    waiting = [(unopened, index, index) for index in range(len(ties))]
    ranks: dict[int, int] = {}
    while waiting:
        index = heapq.heappop(waiting)[2]
        if index in ranks:
            continue
        ranks[index] = len(ranks)
        if len(ranks) % 1000 == 0:
            budget.check()
        if len(ties[index].variables) > _LARGEST_NEAR_TIE:
            continue
        for variable in ties[index].variables:
            for other in ties_of.pop(variable, ()):
                left[other] -= 1
                heapq.heappush(waiting, (left[other], -len(ranks), other))
    return np.array([ranks[index] for index in range(len(ties))])
