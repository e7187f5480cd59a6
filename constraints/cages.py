"""Cages: small integers that are all different and have a known sum.

Listing the sets of values that make the sum propagates far better than adding them up.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from constraints.kinds import AllDifferent, Constraint, Within
from constraints.lowering.formula import Formula
from constraints.terms import Span

_MOST_VALUES = 12


class Cages:
    """Tells which sums are those of cages. A switch is a literal without which a constraint need not hold."""

    def __init__(self) -> None:
        # For an integer and a switch, or 0 for none: the groups in which it differs from all the others.
        self._groups: dict[tuple[Span, int], list[frozenset[Span]]] = {}

    def note(self, different: AllDifferent, switch: int = 0) -> None:
        group = frozenset(different.integers)
        for span in group:
            self._groups.setdefault((span, switch), []).append(group)

    def lower(self, constraint: Constraint, formula: Formula, switch: int = 0) -> bool:
        """Add the constraint's clauses if it is the sum of a cage. Returns whether it is."""
        if type(constraint) is not Within or constraint.when is not True or constraint.low != constraint.high:
            return False
        weights = {weight for weight, _ in constraint.total.integers}
        spans = tuple([span for _, span in constraint.total.integers])
        if constraint.total.literals or weights not in ({1}, {-1}) or not self._differ(spans, switch):
            return False
        low, high = min(span.low for span in spans), max(span.high for span in spans)
        if high - low >= _MOST_VALUES:
            return False
        sets = _sets_by_sum(low, high, len(spans)).get(constraint.low * weights.pop(), [])
        _require_one_of(formula, spans, sets)
        return True

    def _differ(self, spans: tuple[Span, ...], switch: int) -> bool:
        """Whether the integers are all different whenever the switch holds."""
        groups = self._groups.get((spans[0], 0), []) + self._groups.get((spans[0], switch), [])
        return len(set(spans)) == len(spans) and any(group.issuperset(spans) for group in groups)


def _require_one_of(formula: Formula, spans: tuple[Span, ...], sets: Iterable[tuple[int, ...]]) -> None:
    """The values that the integers take are just those of one of the sets."""
    takers = AllDifferent(spans).takers()
    chosen = {formula.variable(): values for values in sets if takers.keys() >= set(values)}
    formula.add(chosen)
    for value, variables in takers.items():
        taken = formula.any_of(variables)
        formula.add([-taken, *(literal for literal, values in chosen.items() if value in values)])
        formula.clauses += [
            [-literal, taken if value in values else -taken] for literal, values in chosen.items()
        ]


@lru_cache(maxsize=64)
def _sets_by_sum(low: int, high: int, size: int) -> dict[int, list[tuple[int, ...]]]:
    sets: dict[int, list[tuple[int, ...]]] = {}
    for values in combinations(range(low, high + 1), size):
        sets.setdefault(sum(values), []).append(values)
    return sets
