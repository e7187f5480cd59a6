"""The weights of the literals that hold sum to `low` to `high`."""

from dataclasses import dataclass

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf, range_in_words
from constraints.lowering.integers import IntegerFormula
from constraints.lowering.sums import require_sum
from constraints.terms import Total


@dataclass(frozen=True, slots=True)
class Linear(Constraint):
    KEY = "sum"

    # Each is a weight and a literal.
    terms: tuple[tuple[int, int], ...]
    low: int
    high: int

    @property
    def total(self) -> Total:
        return Total((), self.terms)

    def satisfied(self, values: Assignment) -> bool:
        return self.low <= values.total(self.total) <= self.high

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return f"the sum is {values.total(self.total)}, not {range_in_words(self.low, self.high)}"

    def lower(self, formula: IntegerFormula) -> None:
        require_sum(formula, self.terms, self.low, self.high)

    def mentioned(self) -> list[int]:
        return [literal for _, literal in self.terms]

    def totals(self) -> list[Total]:
        return [self.total]
