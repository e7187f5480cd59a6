"""The constraints over Boolean variables. Each checks an assignment by itself, and lowers itself to CNF."""

from collections.abc import Container
from dataclasses import dataclass

from constraints.arithmetic import IntegerFormula
from constraints.sums import require_count, require_sum
from constraints.values import Assignment, holds

# Solvers that work in floating point round a sum past this.
LARGEST_EXACT = 2**53


@dataclass(frozen=True, slots=True)
class Clause:
    literals: tuple[int, ...]

    def satisfied(self, values: Assignment) -> bool:
        return any(map(values.holds, self.literals))

    def lower(self, formula: IntegerFormula) -> None:
        formula.add(self.literals)


@dataclass(frozen=True, slots=True)
class Cardinality:
    """From `low` to `high` of the literals hold. One that is listed twice counts twice."""

    literals: tuple[int, ...]
    low: int
    high: int

    def satisfied(self, values: Assignment) -> bool:
        return self.low <= sum(map(values.holds, self.literals)) <= self.high

    def lower(self, formula: IntegerFormula) -> None:
        require_count(formula, self.literals, self.low, self.high)


@dataclass(frozen=True, slots=True)
class Linear:
    """The weights of the literals that hold, in (weight, literal) `terms`, sum to `low` to `high`."""

    terms: tuple[tuple[int, int], ...]
    low: int
    high: int

    def satisfied(self, values: Assignment) -> bool:
        return self.low <= weighted_sum(self.terms, values.true) <= self.high

    def lower(self, formula: IntegerFormula) -> None:
        require_sum(formula, self.terms, self.low, self.high)


def weighted_sum(terms: tuple[tuple[int, int], ...], true: Container[int]) -> int:
    return sum(weight for weight, literal in terms if holds(literal, true))


def sum_range(terms: tuple[tuple[int, int], ...]) -> tuple[int, int]:
    """Bounds on a weighted sum."""
    return sum(min(weight, 0) for weight, _ in terms), sum(max(weight, 0) for weight, _ in terms)
