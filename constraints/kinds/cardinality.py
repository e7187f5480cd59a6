"""From `low` to `high` of some literals hold. One that is listed twice counts twice."""

from dataclasses import dataclass

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf, literals_in_words, range_in_words
from constraints.lowering.integers import IntegerFormula
from constraints.lowering.sums import require_count


@dataclass(slots=True, unsafe_hash=True)
class Cardinality(Constraint):
    KEY = "count"

    literals: tuple[int, ...]
    low: int
    high: int

    def satisfied(self, values: Assignment) -> bool:
        return self.low <= sum(map(values.holds, self.literals)) <= self.high

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        number = sum(map(values.holds, self.literals))
        literals = literals_in_words(self.literals, name_of)
        return f"{number} of {literals} hold, not {range_in_words(self.low, self.high)}"

    def lower(self, formula: IntegerFormula) -> None:
        require_count(formula, self.literals, self.low, self.high)

    def mentioned(self) -> tuple[int, ...]:
        return self.literals
