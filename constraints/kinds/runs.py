"""Each run of literals holds from its start up to some point, and `number` literals hold in all.

A run is already a number in unary, so their sum takes far fewer clauses than a count of the same literals.
"""

from dataclasses import dataclass
from itertools import pairwise

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf
from constraints.lowering.integers import IntegerFormula
from constraints.lowering.sums import require_unary_sum, totalizer


@dataclass(frozen=True, slots=True)
class Runs(Constraint):
    KEY = "runs"

    runs: tuple[tuple[int, ...], ...]
    number: int

    def satisfied(self, values: Assignment) -> bool:
        truths = [list(map(values.holds, run)) for run in self.runs]
        return (
            all(run == sorted(run, reverse=True) for run in truths) and sum(map(sum, truths)) == self.number
        )

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        number = sum(map(values.holds, self.mentioned()))
        return "a run has a gap" if number == self.number else f"the runs come to {number}, not {self.number}"

    def lower(self, formula: IntegerFormula) -> None:
        if not 0 <= self.number <= sum(map(len, self.runs)):
            formula.add([])
            return
        with formula.shared():
            for run in self.runs:
                formula.clauses += [(earlier, -later) for earlier, later in pairwise(run)]
            runs = [run for run in self.runs if run]
            halves = runs[: len(runs) // 2], runs[len(runs) // 2 :]
            left, right = (totalizer(formula, half, self.number + 1) for half in halves)
        require_unary_sum(formula, left, right, self.number, self.number)

    def mentioned(self) -> list[int]:
        return [literal for run in self.runs for literal in run]
