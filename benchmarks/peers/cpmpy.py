"""CPMpy with its default solver, CP-SAT, on one worker."""

from importlib import import_module
from typing import Any

from benchmarks import constraint_problems


class _Cpmpy:
    def __init__(self) -> None:
        self._library = import_module("cpmpy")
        self._model = self._library.Model()

    def integers(self, number: int, low: int, high: int) -> list[Any]:
        return [self._library.intvar(low, high) for _ in range(number)]

    def require(self, conditions: Any) -> None:
        self._model += conditions

    def all_different(self, values: list[Any]) -> None:
        self._model += self._library.AllDifferent(values)

    def solve(self, shown: list[Any]) -> list[int]:
        self._model.solve("ortools", num_workers=1)
        return [int(variable.value()) for variable in shown]

    def count(self) -> int:
        return int(self._model.solveAll("ortools", num_workers=1))

    def minimize(self, cost: Any) -> int:
        self._model.minimize(cost)
        return self.solve([cost])[0]


def run(problem: str) -> Any:
    return getattr(constraint_problems, problem)(_Cpmpy())
