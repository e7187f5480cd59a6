"""The modelling language beside CPMpy, with the building of each model included."""

import math
import random
from collections.abc import Iterator
from typing import Any

import solvers
from benchmarks import constraint_problems
from benchmarks.harness import Call, Case, Setup
from constraints import Model
from constraints.cnf import Lowering
from solvers.engines.native.search import readied_within

_HERE = "benchmarks.suites.modelling"


def cases(setup: Setup) -> Iterator[Case]:
    for problem, answer in constraint_problems.ANSWERS.items():
        name = problem.__name__
        ours = Call("ours", f"{_HERE}:run", [name], warm_up=[name, "auto", True])
        peer = Call("cpmpy", "benchmarks.peers.cpmpy:run", [name], [name], python=setup.python("cpmpy"))
        yield Case(name.replace("_", " "), ours, [peer], answer, group="Eight classic problems")
    yield Case("Build and lower 100,000 constraints", Call("ours", f"{_HERE}:build", [100_000]))


class _Ours:
    def __init__(self, engine: str) -> None:
        self._model = Model()
        self._engine = engine

    def integers(self, number: int, low: int, high: int) -> list[Any]:
        return list(self._model.integers(range(number), low, high).values())

    def require(self, conditions: Any) -> None:
        self._model.require(conditions)

    def all_different(self, values: list[Any]) -> None:
        self._model.all_different(values)

    def solve(self, shown: list[Any]) -> list[int]:
        solution = solvers.solve(self._model, engine=self._engine, workers=1).solution
        return [solution[variable] for variable in shown]

    def count(self) -> int:
        return solvers.count(self._model, engine=self._engine, workers=1).count or 0

    def minimize(self, cost: Any) -> int:
        self._model.minimize(cost)
        return self.solve([cost])[0]


def run(problem: str, engine: str = "auto", compiles: bool = False) -> Any:
    if compiles:  # Problems this small never earn the compiling of a kernel by themselves.
        readied_within(math.inf)
        constraint_problems.killer_sudoku(_Ours("native"))
    return getattr(constraint_problems, problem)(_Ours(engine))


def build(constraints: int) -> int:
    """Equal numbers of clauses, counts, and integers that differ. Returns the number of clauses."""
    model = Model()
    rng = random.Random(0)
    bits: list[Any] = list(model.variables(range(10_000)).values())
    colours: list[Any] = list(model.integers(range(10_000), 1, 4).values())
    for number in range(constraints):
        kind = number % 3
        a, b, c = rng.choices(colours if kind == 0 else bits, k=3)
        if kind == 0:
            model.require(a != b)
        elif kind == 1:
            model.require(a | ~b | c)
        else:
            model.require(a + b + c <= 2)
    return len(Lowering(model.flat).formula.clauses)
