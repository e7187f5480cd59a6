"""Each run of literals holds from its start up to some point, and `number` literals hold in all.

A run is already a number in unary, so their sum takes far fewer clauses than a count of the same literals.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf
from constraints.lowering.integers import IntegerFormula
from constraints.lowering.sums import unary_sum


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
                formula.clauses += [[earlier, -later] for earlier, later in pairwise(run)]
            halves = self._in_two_sums(formula)
        # Entry n of each says "n or more".
        left, right = ([formula.true, *half] + [-formula.true] * (self.number + 1) for half in halves)
        for n in range(self.number + 2):
            formula.add([-left[n], -right[self.number + 1 - n]])
            if 0 < n <= self.number:
                formula.add([left[n], right[self.number + 1 - n]])

    def _in_two_sums(self, formula: IntegerFormula) -> deque[Sequence[int]]:
        sums: deque[Sequence[int]] = deque([(), (), *self.runs])
        while len(sums) > 2:
            left, right = sums.popleft(), sums.popleft()
            total = left or right
            if left and right:
                total = [formula.variable() for _ in range(min(len(left) + len(right), self.number + 1))]
                formula.clauses += unary_sum(left, right, total)
            sums.append(total)
        return sums

    def mentioned(self) -> list[int]:
        return [literal for run in self.runs for literal in run]
