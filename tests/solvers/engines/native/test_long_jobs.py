"""Limits, refusals, workers and checkpoints of the native engine for models."""

import json

import pytest

import solvers
from constraints import Grid, Model
from solvers.engines.exact_cover import tasks
from solvers.engines.native import search
from solvers.engines.native.sweep import layers
from tests.support import grid_models as grids
from tests.support import native_methods


def count(model, **options):
    return solvers.count(model, engine="native", **options)


def test_running_out_of_memory_is_a_clean_stop():
    limit = solvers.runtime.machine.bytes_in_use() / 2**30 + 0.1
    with native_methods.applied(native_methods.only("sweep")):
        result = count(grids.dominoes(30), memory_limit=limit, workers=1)
    assert (result.status, result.count) == ("stopped", None)
    assert "memory limit" in result.reason


@pytest.mark.parametrize("method", native_methods.METHODS)
def test_a_time_limit_gives_no_count(method):
    with native_methods.applied(native_methods.only(method)):
        result = count(grids.queens(20), time_limit=0.2)
    assert (result.status, result.count) == ("stopped", None)


def test_what_no_method_takes_is_refused_by_name():
    model, grid = Model(), Grid(2, 2)
    model.regions(grid.cells, grid.edges)
    with pytest.raises(solvers.Unsupported, match="does not take 'regions' constraints; use sat or cpsat"):
        count(model)
    assert solvers.count(model).count == 12
    model = Model()
    model.integer(0, 5000)
    with pytest.raises(solvers.Unsupported, match="integers of more than 4,096 values"):
        count(model)


def test_workers_share_a_sweep(monkeypatch):
    monkeypatch.setattr(layers, "_WORTH_THREADS", 100)
    monkeypatch.setattr(layers, "_WORDS_IN_A_PIECE", 2000)
    assert count(grids.cycles(8), workers=3).count == 603_841_648_931


@pytest.mark.parametrize("method", native_methods.METHODS)
def test_a_stopped_count_goes_on_from_its_checkpoint(method, tmp_path, monkeypatch):
    monkeypatch.setattr(tasks, "_SHORTEST_TASK_SECONDS", 1e-6)
    path = tmp_path / "count.json"

    def stop(progress):
        if progress.done == 3:
            raise solvers.Stopped("the test stopped it")

    with native_methods.applied(native_methods.only(method)):
        assert count(grids.queens(9), checkpoint=path, progress=stop, workers=1).status == "stopped"
        assert len(json.loads(path.read_text())["jobs"]) == 1
        resumed = count(grids.queens(9), checkpoint=path, workers=2)
        assert resumed.count == 352
        assert resumed.stats["steps_resumed" if method == "sweep" else "tasks_resumed"] == 3
        with pytest.raises(solvers.PuzzleError, match="another puzzle"):
            count(grids.queens(8), checkpoint=path)


def test_a_cross_check_passes_over_a_long_native_search(monkeypatch):
    model = grids.queens(7)
    assert solvers.count(model, engine="sat", cross_check=True).cross_check == "native"
    for name in ("_GLANCE", "_TRIAL", "_NARROW_TO_COUNT"):
        monkeypatch.setattr(search, name, 1)
    assert solvers.count(model, engine="sat", cross_check=True).cross_check == "cpsat"


@pytest.mark.parametrize("engine", ["native", "auto"])
def test_a_pencil_puzzle_has_a_checkpoint_of_its_own(engine, tmp_path):
    blank, clued = (solvers.loads(f"genre: slitherlink\n{clue}...\n....\n....\n....") for clue in ".0")
    path = tmp_path / "count.checkpoint"
    assert solvers.count(blank, engine="native", checkpoint=path).count == 9349
    assert solvers.count(blank, engine=engine, checkpoint=path).count == 9349
    with pytest.raises(solvers.PuzzleError, match="another"):
        solvers.count(clued, engine="native", checkpoint=path)
