"""A total is from `low` to `high` just when the literal `when` holds. That may be True or False."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf
from constraints.lowering.integers import IntegerFormula
from constraints.lowering.sums import Sum, count_by_subsets
from constraints.terms import Total

Clauses = Sequence[Sequence[int]]

_MOST_FOR_SUBSETS = 5
_MOST_FOR_LEVELS = 500


@dataclass(frozen=True, slots=True)
class Within(Constraint):
    KEY = "total"

    total: Total
    low: int
    high: int
    when: int | bool = True

    def __post_init__(self) -> None:
        if not all(weight for weight, _ in self.total.integers + self.total.literals):
            raise ValueError("a total has no weights of 0")

    def satisfied(self, values: Assignment) -> bool:
        when = self.when if isinstance(self.when, bool) else values.holds(self.when)
        return (self.low <= values.total(self.total) <= self.high) == when

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return "a comparison does not hold"

    def lower(self, formula: IntegerFormula) -> None:
        counted = self.total.as_count()
        if counted is not None and len(counted) <= _MOST_FOR_SUBSETS:
            inside, outside = self._by_subsets(counted)
        elif self.low == self.high and len(self.total.integers) == 2 and not self.total.literals:
            inside, outside = self._by_pairs()
        elif self._is_a_counter():
            inside, outside = self._by_levels(formula), []
        else:
            capped, short = formula.at_most(self.total, [self.high, self.low - 1])
            inside, outside = [[capped], [-short]], [[-capped, short]]
        if isinstance(self.when, bool):
            formula.clauses += inside if self.when else outside
        else:
            formula.clauses += [[-self.when, *clause] for clause in inside]
            formula.clauses += [[self.when, *clause] for clause in outside]

    def _by_subsets(self, literals: tuple[int, ...]) -> tuple[Clauses, Clauses]:
        """A count is in range if some `low` of the literals hold, and all but `high` others fail."""
        least = self.total.bounds[0]
        size = len(literals)
        low = max(self.low - least, 0)
        high = min(self.high - least, size)
        if low > high:
            return [[]], []
        outside = []
        for holding in combinations(range(size), low):
            others = [literal for place, literal in enumerate(literals) if place not in holding]
            for failing in combinations(others, size - high):
                outside.append([*(-literals[place] for place in holding), *failing])
        return count_by_subsets(literals, low, high), outside

    def _is_a_counter(self) -> bool:
        """Whether it makes an integer the number of some literals that hold, give or take a constant."""
        weights = {abs(weight) for weight, _ in self.total.integers + self.total.literals}
        is_equation = self.when is True and self.low == self.high
        is_small = 0 < len(self.total.literals) <= _MOST_FOR_LEVELS
        return is_equation and is_small and len(self.total.integers) == 1 and weights == {1}

    def _by_levels(self, formula: IntegerFormula) -> Clauses:
        """The count passes each level just when the integer does."""
        ((sign, span),) = self.total.integers
        count = Sum(formula, [(-sign * weight, literal) for weight, literal in self.total.literals])
        clauses = []
        for value in range(span.high + 1, span.low - 1, -1):
            one, other = count.at_least(value - sign * self.low), formula.at_least(span, value)
            clauses += [[-one, other], [one, -other]]
        return clauses

    def _by_pairs(self) -> tuple[Clauses, Clauses]:
        """In an equation of two integers, each value of one goes with at most one of the other."""
        (weight, one), (other_weight, other) = self.total.integers
        pairs = []
        for variable, value in enumerate(one.values, one.first):
            partner, remainder = divmod(self.low - weight * value, other_weight)
            if not remainder and other.low <= partner <= other.high:
                pairs.append((variable, other.first + partner - other.low))
        inside = []
        if self.when is not False:
            for span, partners in ((one, dict(pairs)), (other, {b: a for a, b in pairs})):
                inside += [[-a, partners[a]] if a in partners else [-a] for a in span.variables]
        return inside, [[-a, -b] for a, b in pairs]

    def mentioned(self) -> list[int]:
        literals = [literal for _, literal in self.total.literals]
        return literals if isinstance(self.when, bool) else [*literals, self.when]

    def totals(self) -> list[Total]:
        return [self.total]
