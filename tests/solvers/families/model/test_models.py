"""A user's own model, through the verbs."""

import pytest

from constraints import Model
from constraints.serial import dumps
from puzzles.errors import PuzzleError
from solvers import check, count, hint, solve, unique
from tests.support.cli import run_cli

both_engines = pytest.mark.parametrize("engine", ["sat", "cpsat"])


@pytest.fixture
def model():
    """Two of three, with a fee for taking b, which a free helper may also charge for nothing."""
    model = Model("two of three")
    a, b, c = (model.variable(name) for name in "abc")
    fee = model.variable(answer=False)
    model.exactly(2, [a, b, c])
    model.implies(b, fee)
    model.minimize([(5, fee), c])
    return model


@both_engines
def test_a_solution_costs_the_least_that_its_helpers_allow(model, engine):
    assert count(model, by_cost=True, engine=engine).by_cost == {1: 1, 5: 1, 6: 1}
    assert count(model, cost=6, engine=engine).count == 1
    assert solve(model, engine=engine).solution.answer == {1, 3}
    assert unique(model, optimal=True, engine=engine).verdict == "unique"


@both_engines
def test_given_variables_must_hold(model, engine):
    assert count(model, given=[2], engine=engine).count == 2
    assert count(model, given=[1, 2, 3], engine=engine).count == 0
    assert count(model, engine=engine).count == 3


def test_check_finds_the_helpers_or_names_the_broken_constraint(model, tmp_path):
    (tmp_path / "answer").write_text("a, 2\n")
    assert check(model, tmp_path / "answer").cost == 5
    assert check(model, [1]).reason == "constraint 1 is broken: 1 of [a, b, c] hold, not 2"
    assert "none of [not b, 4] holds" in check(model, {"true": [1, 2], "auxiliary": []}).reason
    with pytest.raises(PuzzleError, match="no variable 9"):
        check(model, [9])


def test_auto_takes_cpsat_for_weights(model):
    assert (solve(model).engine, solve(Model()).engine) == ("cpsat", "sat")
    with pytest.raises(PuzzleError, match="has no cost"):
        count(Model(), optimal=True)


def test_a_model_in_a_file_goes_through_the_command_line(model, tmp_path):
    (path := tmp_path / "model.json").write_text(dumps(model))
    printed = run_cli("solve", path, "--engine", "sat", "--json")
    assert printed.json["solution"] == {"true": [1, 3], "auxiliary": []}
    assert run_cli("check", path, "-", stdin=printed.out).code == 0
    path.write_text(dumps(model).replace('"high": 2', '"high" 2'))
    ran = run_cli("solve", path)
    assert (ran.code, "line 12" in ran.err) == (2, True)


@pytest.mark.parametrize(("value", "number"), [(False, 3), (True, 1)])
def test_a_given_helper_is_heeded(value, number):
    model = Model()
    a, b, neither = model.variable("a"), model.variable("b"), model.variable("neither", answer=False)
    model.require(neither == ~(a | b))
    given = {"neither": value}
    assert [count(model, given=given, engine=each).count for each in ("sat", "cpsat")] == [number] * 2
    assert hint(model, given | {"a": True}).verdict == ("dead" if value else "finishable")
