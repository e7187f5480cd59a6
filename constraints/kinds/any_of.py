"""A gate: its result holds just when one of some literals does."""

from dataclasses import dataclass

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf, literals_in_words
from constraints.lowering.integers import IntegerFormula


@dataclass(slots=True, unsafe_hash=True)
class AnyOf(Constraint):
    KEY = "any_of"

    literals: tuple[int, ...]
    result: int

    def satisfied(self, values: Assignment) -> bool:
        return any(map(values.holds, self.literals)) == values.holds(self.result)

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return f"a helper does not say whether one of {literals_in_words(self.literals, name_of)} holds"

    def lower(self, formula: IntegerFormula) -> None:
        formula.define_any_of(self.literals, self.result)

    def mentioned(self) -> tuple[int, ...]:
        return (*self.literals, self.result)
