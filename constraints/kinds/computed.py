"""`result` is a product, a quotient or a remainder of two integers, or the absolute value of one."""

import math
from dataclasses import dataclass
from itertools import product

from constraints import operators
from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf
from constraints.lowering.integers import IntegerFormula
from constraints.terms import MOST_VALUES, Span

_OPERANDS = {"*": 2, "//": 2, "%": 2, "abs": 1}


@dataclass(frozen=True)
class Computed(Constraint):
    KEY = "computed"

    operands: tuple[Span, ...]
    function: str
    result: Span

    def __post_init__(self) -> None:
        if len(self.operands) != _OPERANDS.get(self.function):
            raise ValueError("the function is *, // or % with two operands, or abs with one")
        if self.function in ("//", "%") and 0 in self.operands[1].values:
            raise ValueError("the divisor may be 0")
        self.require_few_pairs(self.operands)

    @staticmethod
    def require_few_pairs(operands: tuple[Span, ...]) -> None:
        sizes = {span.first: len(span.values) for span in operands}
        if math.prod(sizes.values()) > MOST_VALUES:
            raise ValueError(f"this product or division is past the limit of {MOST_VALUES:,} pairs of values")

    def satisfied(self, values: Assignment) -> bool:
        operands = tuple(map(values.value, self.operands))
        return operators.apply(self.function, operands) == values.value(self.result)

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return "a comparison does not hold"

    def lower(self, formula: IntegerFormula) -> None:
        # Both operands may be one integer, as in x * (x + 1).
        distinct = {span.first: span.variables for span in self.operands}
        outcomes = []
        for variables in product(*distinct.values()):
            chosen = dict(zip(distinct, variables, strict=True))
            operands = tuple(span.value_of(chosen[span.first]) for span in self.operands)
            clause = [-variable for variable in variables]
            if result := self.result.equals(operators.apply(self.function, operands)):
                clause.append(result)
                outcomes.append((result, variables))
            formula.add(clause)
        for place in range(len(distinct)):
            formula.require_support(self.result.variables, ((value, each[place]) for value, each in outcomes))
