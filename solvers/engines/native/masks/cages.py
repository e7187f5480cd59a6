"""Cages: variables that are all different and have a known sum, which few sets of values can make."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from solvers.engines.native.network import BY_VALUE, Distinct, Rule, Sum, values_in

_MOST_SETS_TO_TRY = 15_000
_MOST_SETS = 64
# In a larger cage, reasoning on the sum itself takes longer than it saves.
_LARGEST_WITH_ITS_SUM = 3

# Some variables, and the total of their values.
_Total = tuple[frozenset[int], int]


def with_cages(
    rules: Sequence[Rule], domains: Sequence[int]
) -> tuple[list[Rule], list[tuple[Distinct, tuple[int, ...]]]]:
    """The rules that are still needed, and the cages, each with the sets of values that it may hold."""
    totals = {place: found for place, rule in enumerate(rules) if (found := _total_of(rule))}
    if not totals:
        return list(rules), []
    groups = [rule for rule in rules if isinstance(rule, Distinct) and not any(rule.shifts)]
    inside = _inside(groups, list(totals.values()))
    stated = dict.fromkeys(total for own in inside for total in own)
    implied = [total for total in _left_over(groups, inside, domains) if total not in stated]
    cages, caged = [], set()
    kept: list[Rule] = []
    for variables, total in [*stated, *implied]:
        cage = Distinct(tuple(sorted(variables)), (0,) * len(variables))
        if sets := _sets_with_sum(cage.values(domains), len(variables), total):
            cages.append((cage, sets))
            caged.add((variables, total))
        if not sets or len(variables) <= _LARGEST_WITH_ITS_SUM:
            kept.append(Sum(tuple((variable, BY_VALUE, 1) for variable in cage.variables), total, total))
    members = {variables for variables, _ in caged}
    for place, rule in enumerate(rules):
        is_a_cage = isinstance(rule, Distinct) and not any(rule.shifts) and _members(rule) in members
        if not is_a_cage and totals.get(place) not in stated:
            kept.append(rule)
    return kept, cages


def _members(rule: Distinct) -> frozenset[int] | None:
    members = frozenset(rule.variables)
    return members if len(members) == len(rule.variables) else None


def _total_of(rule: Rule) -> _Total | None:
    """If the rule says just that the values of some variables add up to a number."""
    if not isinstance(rule, Sum) or rule.low != rule.high or not rule.is_plain:
        return None
    variables = frozenset(rule.variables)
    weights = {term[1:] for term in rule.terms}
    if len(variables) < len(rule.terms) or weights not in ({(BY_VALUE, 1)}, {(BY_VALUE, -1)}):
        return None
    return variables, rule.low * rule.terms[0][2]


def _inside(groups: Sequence[Distinct], totals: Sequence[_Total]) -> list[list[_Total]]:
    """For each group, the totals of its variables alone."""
    groups_of: dict[int, set[int]] = {}
    for index, group in enumerate(groups):
        for variable in group.variables:
            groups_of.setdefault(variable, set()).add(index)
    inside: list[list[_Total]] = [[] for _ in groups]
    for total in totals:
        for index in set.intersection(*(groups_of.get(variable, set()) for variable in total[0])):
            inside[index].append(total)
    return inside


def _left_over(
    groups: Sequence[Distinct], inside: list[list[_Total]], domains: Sequence[int]
) -> Iterator[_Total]:
    """Where a group takes all of its values, what its cages leave of it is a cage too."""
    for group, own in zip(groups, inside, strict=True):
        rest, values = frozenset(group.variables), group.values(domains)
        if own and values.bit_count() == len(rest):
            total = sum(values_in(values))
            for variables, part in own:
                if variables <= rest:
                    rest, total = rest - variables, total - part
            if rest:
                yield rest, total


def _sets_with_sum(values: int, size: int, total: int) -> tuple[int, ...]:
    """There are none if there would be too many."""
    if math.comb(values.bit_count(), size) > _MOST_SETS_TO_TRY:
        return ()
    sets = _sets_by_sum(values, size).get(total, [])
    return tuple(sets) if len(sets) <= _MOST_SETS else ()


@lru_cache(maxsize=256)
def _sets_by_sum(values: int, size: int) -> dict[int, list[int]]:
    sets: dict[int, list[int]] = {}
    for chosen in combinations(values_in(values), size):
        sets.setdefault(sum(chosen), []).append(sum(1 << value for value in chosen))
    return sets
