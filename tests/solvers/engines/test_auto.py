"""What `auto` does with a model."""

import math
import subprocess
import sys
import threading
from itertools import islice

import pytest

import solvers
from constraints import Model
from solvers.engines import auto, contest
from solvers.engines.native import search
from tests.support import grid_models as grids
from tests.support import native_methods


def test_a_small_model_with_no_all_different_loads_nothing_native():
    program = (
        "import sys, solvers; from constraints import Model; model = Model(); model.variables(range(2));"
        "result = solvers.count(model);"
        "print(result.count, result.engine, 'llvmlite' in sys.modules,"
        "'solvers.engines.native.search' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "4 sat False False\n"


def test_a_count_of_many_solutions_goes_to_the_native_engine():
    threads = threading.active_count()
    result = solvers.count(grids.hamiltonian_cycles(8))
    assert (result.count, result.engine, result.stats["method"]) == (4_638_576, "native", "sweep")
    assert threading.active_count() == threads


def test_a_sweep_refutes_what_clauses_cannot():
    mutilated = grids.dominoes(16, holes=[(0, 0), (15, 15)])
    assert solvers.unique(mutilated).verdict == "none"


def test_a_sweep_finds_an_optimum_that_clauses_do_not(monkeypatch):
    monkeypatch.setattr(contest, "_PATIENCE_SECONDS", 0.1)
    result = solvers.solve(grids.non_adjacent_sets(14))
    assert (result.cost, result.cheapest, result.engine) == (-98, True, "native")


def test_the_general_engine_goes_on_if_the_native_one_runs_out_of_memory(monkeypatch):
    def fail(*_):
        raise solvers.Stopped("the sweep would outgrow the memory limit")

    monkeypatch.setattr(search.NativeSearch, "count", fail)
    with native_methods.applied(native_methods.impatient_auto()):
        result = solvers.count(grids.hamiltonian_cycles(6))
    assert (result.count, result.engine) == (1072, "sat")


def test_a_fault_in_the_native_engine_is_not_hidden(monkeypatch):
    monkeypatch.setattr(search.NativeSearch, "count", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        solvers.count(grids.hamiltonian_cycles(8))


def test_a_limit_stops_both_engines():
    threads = threading.active_count()
    result = solvers.count(grids.cycles(18), time_limit=1)
    assert (result.status, result.count) == ("stopped", None)
    assert threading.active_count() <= threads + solvers.runtime.threads.is_compiling()


@pytest.mark.parametrize("model", [grids.queens(8), grids.non_adjacent_sets(6)], ids=["dense", "with a cost"])
def test_the_solutions_that_are_shown_do_not_depend_on_the_clock(model, monkeypatch):
    monkeypatch.setattr(auto, "_is_worth_a_glance", lambda: True)
    with native_methods.applied(native_methods.impatient_auto(patience=math.inf)):
        assert solvers.solve(model).solution == solvers.solve(model, engine="sat").solution
        assert solvers.unique(model).solutions == solvers.unique(model, engine="sat").solutions


def test_a_long_listing_changes_engine_and_repeats_nothing(monkeypatch):
    monkeypatch.setattr(auto, "_LISTED_BEFORE_CHANGING", 50)
    model = grids.hamiltonian_cycles(6)
    listing = solvers.all(model)
    solutions = list(listing)
    assert len(solutions) == len(set(solutions)) == 1072
    assert solutions[:50] == list(islice(solvers.all(model, engine="sat"), 50))
    assert listing.result.engine == "native"


def test_the_solutions_of_a_glance_are_shown_once_the_general_engine_has_taken_long(monkeypatch):
    monkeypatch.setattr(auto, "_is_worth_a_glance", lambda: True)
    monkeypatch.setattr(contest, "_PATIENCE_SECONDS", 0)
    result = solvers.unique(grids.queens(8))
    assert (result.verdict, result.engine) == ("multiple", "native")


def test_the_native_engine_goes_on_from_its_glance_at_a_dense_model(monkeypatch):
    monkeypatch.setattr(auto, "_is_worth_a_glance", lambda: True)
    monkeypatch.setattr(search.NativeSearch, "glance", lambda self: self._masks(1))
    search.readied_within(math.inf)
    solvers.count(grids.queens(4), engine="native")
    # Each sum is easy, and only together do they clash with the permutation. That is hard for clauses.
    model = Model()
    numbers = list(model.integers(range(18), 1, 18).values())
    model.all_different(numbers)
    model.require(sum(numbers[start : start + 3]) == 29 for start in range(0, 18, 3))
    result = solvers.unique(model, time_limit=60)
    assert (result.verdict, result.engine) == ("none", "native")
