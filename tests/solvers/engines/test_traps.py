"""The ways in which CP-SAT and PySAT mislead a caller who is not careful."""

import signal
import threading
import time
from itertools import combinations, product

import pytest

from constraints import Model
from encoders import garden
from puzzles.errors import PuzzleError, Unsupported
from puzzles.garden.samon import read_garden
from solvers.engines import cpsat, sat
from solvers.runtime.budget import Stopped
from solvers.runtime.options import Options
from solvers.runtime.run import Run

both_engines = pytest.mark.parametrize("engine", ["sat", "cpsat"])


def search(model, engine, **options):
    return {"sat": sat, "cpsat": cpsat}[engine].open_search(
        model.flat, Run(Options(engine=engine, **options))
    )


def queens(size):
    model = Model()
    squares = product(range(size), repeat=2)
    lines = {(r, c): [("row", r), ("column", c), ("up", r + c), ("down", r - c)] for r, c in squares}
    return model, model.exact_cover(lines, product(("row", "column"), range(size)))


def endless():
    """Two multiples of big numbers that must be equal: too hard for either engine in a test's time."""
    model = Model()
    bits = model.variables(range(70)).values()
    for base in (3, 5, 7):
        terms = [(pow(base, 40 + bit.number, 2**31 - 1), bit) for bit in bits]
        half = sum(weight for weight, _ in terms) // 2
        model.linear(terms, half, half)
    return model


@pytest.mark.parametrize("options", [{"workers": 4}, {"params": {"num_workers": 4}}])
def test_cpsat_counts_exactly_whatever_the_workers(options):
    assert search(queens(8)[0], "cpsat", **options).count() == 92


@both_engines
def test_free_helpers_do_not_repeat_a_solution(engine):
    model, _ = queens(5)
    model.variables(range(40), answer=False)
    assert search(model, engine).count() == 10


@both_engines
def test_the_entries_of_an_element_may_share_a_variable(engine):
    model = Model()
    index, x = model.integer(0, 1), model.integer(0, 3)
    model.require(model.element(index, [x, x]) == x + 1)
    assert search(model, engine).count() == 0


@both_engines
def test_the_result_of_an_element_may_depend_on_an_entry(engine):
    model = Model()
    index, x = model.integer(0, 3), model.integer(-2, 1)
    model.require(model.element(index, [2, x + 2]) == x + 1)
    assert search(model, engine).count() == 1


@both_engines
def test_an_objective_does_not_hide_the_dearer_solutions(engine):
    model = Model()
    model.minimize(model.variables(range(4)).values())
    assert search(model, engine).histogram() == {0: 1, 1: 4, 2: 6, 3: 4, 4: 1}


@both_engines
@pytest.mark.parametrize("seconds", [0, 0.2])
def test_a_time_limit_is_never_taken_for_an_answer(engine, seconds):
    threads = threading.active_count()
    with pytest.raises(Stopped, match="time limit"):
        search(endless(), engine, time_limit=seconds).count()
    assert threading.active_count() == threads


def test_a_limit_of_cpsats_own_is_never_taken_for_an_answer():
    with pytest.raises(Stopped):
        search(endless(), "cpsat", params={"max_time_in_seconds": 0.05}).first()
    with pytest.raises(Stopped):
        search(queens(6)[0], "cpsat", params={"stop_after_first_solution": True}).count()


def test_a_stop_that_comes_before_cpsat_starts_is_not_lost(monkeypatch):
    from ortools.sat.python.cp_model import CpSolver

    solve = CpSolver.solve
    monkeypatch.setattr(CpSolver, "solve", lambda *arguments: time.sleep(0.3) or solve(*arguments))
    with pytest.raises(Stopped):
        search(endless(), "cpsat", time_limit=0.1).first()


@both_engines
def test_ctrl_c_is_heard_every_time_and_leaves_no_thread(engine):
    threads = threading.active_count()
    for _ in range(2):
        hard = search(endless(), engine, time_limit=60)
        timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            hard.first()
        timer.join()
    assert threading.active_count() == threads
    assert search(queens(5)[0], engine).count() == 10


@both_engines
def test_an_abandoned_iterator_leaves_no_thread(engine):
    threads = threading.active_count()
    model = Model()
    model.variables(range(60))
    solutions = search(model, engine).solutions()
    next(solutions)
    del solutions
    assert threading.active_count() == threads


@both_engines
def test_fewest_turns_is_proved_on_a_garden_with_stones(engine):
    model = garden.encode(read_garden(".......\n.......\n.......\n.......\n.......\n.......\nG......")).model
    assert list(search(model, engine, time_limit=120).improve())[-1].best.cost == 12


def test_helpers_of_different_constraints_never_share_a_number():
    model = Model()
    bits = list(model.variables(range(11)).values())
    model.exactly(3, bits[:10])
    model.exactly(4, bits[1:])
    expected = sum(0 not in some and 10 in some for some in combinations(range(11), 4))
    assert search(model, "sat").count() == expected == 84


@pytest.mark.parametrize("solver", ["cadical", "glucose4", "minisat22", "MapleChrono", "cd153"])
def test_other_sat_solvers_count_the_same(solver):
    assert search(queens(6)[0], "sat", solver=solver).count() == 4


@pytest.mark.parametrize(
    ("engine", "options", "cause"),
    [
        ("sat", {"solver": "kissat404"}, "does not work in slices"),
        ("sat", {"solver": "glucos4"}, "did you mean 'glucose4'"),
        ("sat", {"solver": "glucose4", "params": {"phase": 0}}, "takes no --param"),
        ("sat", {"params": {"phase": "up"}}, "whole number"),
        ("cpsat", {"solver": "glucose4"}, "does not apply to cpsat"),
        ("cpsat", {"params": {"sed": 1}}, "no parameter 'sed'"),
        ("cpsat", {"params": {"random_seed": "x"}}, "not a value"),
    ],
)
def test_a_solver_or_parameter_that_will_not_do_is_refused_before_the_search(engine, options, cause):
    with pytest.raises(PuzzleError, match=cause):
        search(queens(4)[0], engine, **options)


def test_weights_past_cpsats_precision_are_refused_there_and_solved_by_sat():
    model = Model()
    a, b = model.variables("ab").values()
    model.clause([a, b])
    model.minimize([(2**70 + 1, a), (2**70, b)])
    with pytest.raises(Unsupported, match="--engine sat"):
        search(model, "cpsat")
    assert list(search(model, "sat").improve())[-1].best.cost == 2**70
