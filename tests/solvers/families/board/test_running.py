"""Boards under limits, on several workers, and in several processes."""

import random

import pytest

import solvers
from puzzles.board import Board
from puzzles.board.rules import fault
from solvers.families.board.generator import random_board
from tests.support.brute_boards import scrambled
from tests.support.cli import finish, run_cli, start_cli

EIGHT = Board.of([[8, 6, 7], [2, 5, 4], [3, 0, 1]], "blank-last")


def out_of_reach(side):
    return random_board(scrambled(random.Random(0), side, side, 0), random.Random(0))


def interrupt_at(label, done):
    def listen(progress):
        if progress.label.startswith(label) and progress.done >= done:
            raise KeyboardInterrupt

    return listen


@pytest.mark.parametrize(("engine", "side"), [("native", 7), ("sat", 5), ("cpsat", 5)])
def test_a_time_limit_gives_the_best_plan_so_far_and_a_bound(engine, side):
    result = solvers.solve(board := out_of_reach(side), engine=engine, time_limit=0.5)
    assert (result.status, result.cheapest, fault(board, result.solution)) == ("stopped", False, None)
    assert board.manhattan <= result.lower_bound < result.cost


def test_ctrl_c_gives_the_same_and_leaves_no_thread(no_threads_left):
    with pytest.raises(solvers.Interrupted) as caught:
        solvers.solve(board := out_of_reach(5), workers=2, progress=interrupt_at("Trying plans", 5))
    result = caught.value.result
    assert (result.status, fault(board, result.solution)) == ("stopped", None)
    assert board.manhattan < result.lower_bound < result.cost


def test_a_model_that_is_too_large_stops_with_a_plan_and_advice():
    result = solvers.solve(out_of_reach(18), engine="sat")
    assert (result.status, result.solution is not None) == ("stopped", True)
    assert "--engine native" in result.reason


def test_plans_too_long_for_memory_stop_with_advice():
    result = solvers.count(EIGHT, cost=10**15 + 1)
    assert (result.status, result.count) == ("stopped", None)
    assert "--memory-limit" in result.reason


def test_plans_and_their_order_do_not_depend_on_the_workers():
    alone, shared = (list(solvers.all_solutions(EIGHT, cost=33, workers=workers)) for workers in (1, 3))
    assert alone == shared
    assert len(set(alone)) == solvers.count(EIGHT, cost=33, workers=2).count > 40


def test_a_count_continues_from_its_checkpoint(tmp_path):
    question = {"max_cost": 33, "by_cost": True, "checkpoint": tmp_path / "count.json"}
    with pytest.raises(solvers.Interrupted):
        solvers.count(EIGHT, **question, progress=interrupt_at("Counting plans of 33", 50))
    resumed = solvers.count(EIGHT, **question, workers=2)
    assert resumed.by_cost == solvers.count(EIGHT, max_cost=33, by_cost=True).by_cost
    assert resumed.stats["tasks_resumed"] >= 50


@pytest.mark.parametrize(
    "arguments", [["--estimate"], ["--symmetry", "fixed"], ["--engine", "sat", "--checkpoint", "unused"]]
)
def test_what_does_not_apply_is_refused(arguments):
    assert run_cli("count", "eight", *arguments).code == 2


@pytest.mark.slow
def test_a_cluster_gives_the_same_count_and_plans():
    pytest.importorskip("distributed")
    options = {"cost": 33, "cluster": "local", "workers": 2}
    plans = list(solvers.all_solutions(EIGHT, cost=33))
    assert solvers.count(EIGHT, **options).count == len(plans)
    assert list(solvers.all_solutions(EIGHT, **options)) == plans


@pytest.mark.slow
def test_two_first_runs_at_once(tmp_path):
    environment = {"PUZZLEPROOF_CACHE": str(tmp_path)}
    processes = [start_cli("solve", "fifteen", "--json", environment=environment) for _ in range(2)]
    assert [finish(process).json["cost"] for process in processes] == [57, 57]
    assert {path.suffix for path in tmp_path.rglob("*.*")} <= {".table", ".slides", ".lock"}
    assert len(list(tmp_path.rglob("*.table"))) == 3
