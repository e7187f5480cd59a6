import json
import random

import pytest

import solvers
from constraints import Model, Planning, all_different, any_of, maximum, minimum, table, where
from constraints.serial import dumps
from solvers.engines import sat
from solvers.families.planning import turns
from tests.support.random_planning import RandomPlanning


@pytest.mark.parametrize("engine", ["auto", "sat", "cpsat"])
def test_the_shortest_plan_or_none_with_no_horizon_given(engine, tmp_path):
    verdicts = set()
    for seed in range(6 if engine == "cpsat" else 20):
        source = RandomPlanning(random.Random(seed))
        problem = source.problem
        result = solvers.solve(solvers.loads(dumps(problem)), engine=engine)
        verdicts.add(result.status)
        assert source.distances().get(problem.start) == result.cost, seed
        if result.solution:
            assert solvers.verify(solvers.solve(problem, proof=tmp_path).proof).valid
    assert verdicts == {"solved", "unsolvable"}


def counter():
    problem = Planning()
    number = problem.integer(0, 20, 1)
    problem.move("add one", {number: number + 1})
    problem.move("double", {number: 2 * number})
    problem.goal(number == 11)
    return problem, number


def test_one_solver_serves_every_length(monkeypatch):
    made = []
    original = sat.ClauseSolver
    monkeypatch.setattr(sat, "ClauseSolver", lambda *given: made.append(1) or original(*given))
    assert solvers.solve(counter()[0], engine="sat").cost == 5
    assert solvers.solve("eight", engine="sat").cost == 31
    assert len(made) == 2


def test_check_and_hint_replay_the_moves():
    problem, _ = counter()
    assert solvers.check(problem, ["double"] * 5).reason == "move 5, 'double', cannot be made"
    assert solvers.check(problem, ["double"]).reason == "the plan ends short of the goal"
    assert solvers.hint(problem, ["double", "double"]).next == "add one"


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda problem, x: problem.move("double", {x: 1}), "name of its own"),
        (lambda problem, x: problem.move("m", {x + 1: 1}), "variables of the state"),
        (lambda problem, x: problem.goal(Model().integer(0, 1) == 1), "not a part of this state"),
        (lambda problem, x: problem.move("free", {x: 1}, cost=0), "cost must be from 1"),
        (lambda problem, x: problem.always(x), "not a condition"),
        (lambda problem, x: problem.integer(0, 3, 4), "start with"),
    ],
)
def test_a_mistake_is_refused_where_it_is_made(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake(*counter())


@pytest.mark.parametrize(
    "change", [{"version": 3}, {"gaol": []}, {"goal": [99]}, {"state": 3}, {"expressions": [["/", 0]]}]
)
def test_a_damaged_file_is_refused(change):
    with pytest.raises(solvers.PuzzleError):
        solvers.loads(json.dumps(json.loads(dumps(counter()[0])) | change))


def test_every_operator_works_in_a_move_and_is_stored():
    problem = Planning()
    x, y, lamp = problem.integer(-9, 20, 7), problem.integer(1, 3, 1), problem.variable(False, "lamp")
    problem.move("collatz", {x: where(x % 2 == 0, x // 2, minimum([3 * x + 1, 20])), lamp: ~lamp})
    problem.move("negate", {x: maximum([-x, -9]), y: y % 3 + 1}, all_different([x, y]) & ~table([y], [[3]]))
    problem.goal(x.isin([-5, 16]), any_of([lamp, abs(x) ** 2 > 30]))
    for each in (problem, solvers.loads(dumps(problem))):
        assert {plan.moves for plan in solvers.all(each)} == {
            ("collatz",) * 3 + (last,) for last in each.moves
        }


def test_the_cheapest_plan_need_not_be_the_shortest(tmp_path):
    problem, number = counter()
    problem.move("add ten", {number: number + 10}, cost=6)
    for engine in ("native", "sat", "cpsat"):
        result = solvers.solve(solvers.loads(dumps(problem)), engine=engine)
        assert (result.cost, len(result.solution.moves)) == (5, 5)
    assert solvers.check(problem, ["add ten"]).cost == 6
    assert solvers.verify(solvers.solve(problem, proof=tmp_path).proof).valid


def test_a_state_of_lists_and_arrays_can_be_read_along_a_plan():
    problem = Planning()
    low, high = problem.integers([1, 0], 0, 2)
    lamps = problem.variable_array([[True, False], [False, False]])
    digits = problem.integer_array([3, 1, 2], 1, 3)
    (done,) = problem.variables([False])
    problem.move("turn", dict(zip(lamps.flat, lamps[::-1].T.flat, strict=True)) | {high: high + low})
    problem.move("shift", dict(zip(digits, digits[[1, 2, 0]], strict=True)) | {done: True}, lamps[1, 1])
    problem.goal(digits == [1, 2, 3])
    states = solvers.solve(problem).solution.states
    assert [state[high + 1] for state in states] == [1, 2, 3, 3]
    assert [state[~done] for state in states] == [True, True, True, False]
    assert states[1][lamps].tolist() == [[False, True], [False, False]]


@pytest.mark.parametrize(("fare", "cost"), [(5, 5), (50, 50), (1_000_000, 60)])
def test_a_short_dear_plan_from_sat_does_not_end_the_search_of_states(fare, cost, monkeypatch):
    monkeypatch.setattr(turns, "_NATIVE_SECONDS", -1)
    monkeypatch.setattr(turns, "_SAT_SECONDS", 60)
    problem = Planning()
    place = problem.integer(0, 60, 0)
    problem.move("walk", {place: place + 1})
    problem.move("taxi", {place: 60}, cost=fare)
    problem.goal(place == 60)
    result = solvers.solve(problem, time_limit=60)
    assert (result.status, result.cost, result.lower_bound) == ("solved", cost, cost)
    assert solvers.count(problem, time_limit=60).count == 1
