"""`result` is the entry at `index`, from 0."""

from dataclasses import dataclass

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf
from constraints.lowering.integers import IntegerFormula
from constraints.terms import Span


@dataclass(frozen=True)
class Element(Constraint):
    KEY = "element"

    index: Span
    entries: tuple[Span, ...]
    result: Span

    def satisfied(self, values: Assignment) -> bool:
        index = values.value(self.index)
        if not 0 <= index < len(self.entries):
            return False
        return values.value(self.entries[index]) == values.value(self.result)

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return "the index is out of range, or names another value"

    def lower(self, formula: IntegerFormula) -> None:
        supports = []
        for here, index in enumerate(self.index.values, self.index.first):
            if not 0 <= index < len(self.entries):
                formula.add([-here])
                continue
            entry = self.entries[index]
            for variable, value in enumerate(entry.values, entry.first):
                if result := self.result.equals(value):
                    formula.clauses += [[-here, -variable, result], [-here, variable, -result]]
                    supports.append((result, here))
                else:
                    formula.add([-here, -variable])
        formula.require_support(self.result.variables, supports)
