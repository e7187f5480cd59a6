"""A kind of constraint needs only its own class, to work on each engine and in each export."""

from dataclasses import dataclass

import pytest

import solvers
from constraints import Model
from constraints.kinds import Constraint


@dataclass(frozen=True)
class Odd(Constraint):
    KEY = "odd"

    literals: tuple[int, ...]

    def satisfied(self, values):
        return sum(map(values.holds, self.literals)) % 2 == 1

    def cause(self, values, name_of):
        return "an even number hold"

    def lower(self, formula):
        odd, *others = self.literals
        for literal in others:
            odd = formula.differ(odd, literal)
        formula.add([odd])


@pytest.fixture
def model():
    model = Model()
    model.flat.post(Odd(tuple(each.number for each in model.variables(range(4)).values())), "parity")
    return model


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_on_each_engine(model, engine):
    assert solvers.count(model, engine=engine).count == 8


def test_in_an_export_and_a_check(model, tmp_path):
    solvers.export(model, tmp_path / "model.cnf")
    assert solvers.count(tmp_path / "model.cnf").count == 8
    assert (
        solvers.check(model, {"true": [1, 2]}).reason == "constraint 'parity' is broken: an even number hold"
    )
