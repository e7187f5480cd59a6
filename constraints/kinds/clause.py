"""At least one of some literals holds."""

from dataclasses import dataclass

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf, literals_in_words
from constraints.lowering.integers import IntegerFormula


@dataclass(slots=True, unsafe_hash=True)
class Clause(Constraint):
    KEY = "clause"

    literals: tuple[int, ...]

    def satisfied(self, values: Assignment) -> bool:
        return any(map(values.holds, self.literals))

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return f"none of {literals_in_words(self.literals, name_of)} holds"

    def lower(self, formula: IntegerFormula) -> None:
        formula.add(self.literals)

    def mentioned(self) -> tuple[int, ...]:
        return self.literals
