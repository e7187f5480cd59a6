"""A total is from `low` to `high` just when the literal `when` holds. That may be True or False."""

from dataclasses import dataclass
from itertools import combinations

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf
from constraints.lowering.integers import IntegerFormula
from constraints.lowering.sums import count_by_subsets
from constraints.terms import Total

Clauses = list[list[int]]

_MOST_FOR_SUBSETS = 5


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
