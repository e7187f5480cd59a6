"""Rules of two variables with few values, as tables of the values that each allows the other."""

from collections.abc import Sequence
from functools import lru_cache

from solvers.engines.native.network import Rows, Rule, Sum, amount

_MOST_VALUES = 16

# For each value of one variable, the values that the other may have beside it.
Arc = tuple[int, ...]


def arcs_of(rule: Rule, domains: Sequence[int]) -> tuple[Arc, Arc] | None:
    """From the rule's first variable to its second, and back. None if it is no such rule."""
    if not isinstance(rule, Rows | Sum):
        return None
    variables = rule.variables
    if len(variables) != 2 or variables[0] == variables[1]:
        return None
    sizes = domains[variables[0]].bit_length(), domains[variables[1]].bit_length()
    if max(sizes) > _MOST_VALUES:
        return None
    if isinstance(rule, Rows):
        return _of_rows(rule.rows, *sizes)
    if not rule.is_plain:
        return None
    return _of_sum(rule.terms[0][1:], rule.terms[1][1:], rule.low, rule.high, *sizes)


@lru_cache(maxsize=256)
def _of_sum(
    term: tuple[int, int], other_term: tuple[int, int], low: int, high: int, size: int, other_size: int
) -> tuple[Arc, Arc]:
    rows = tuple(
        (value, other)
        for value in range(size)
        for other in range(other_size)
        if low <= amount(*term, value) + amount(*other_term, other) <= high
    )
    return _of_rows(rows, size, other_size)


@lru_cache(maxsize=256)
def _of_rows(rows: tuple[tuple[int, ...], ...], size: int, other_size: int) -> tuple[Arc, Arc]:
    forth, back = [0] * size, [0] * other_size
    for value, other in rows:
        if value < size and other < other_size:
            forth[value] |= 1 << other
            back[other] |= 1 << value
    return tuple(forth), tuple(back)
