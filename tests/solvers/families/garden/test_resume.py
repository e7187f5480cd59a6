import json

import pytest

import solvers
from solvers.families.garden.sweep import resume
from tests.support.gardens import garden_of, scattered

QUESTIONS = [
    {},
    {"by_cost": True},
    {"optimal": True},
    {"max_cost": 30, "by_cost": True},
    {"rule": "wide-rake"},
]


def stop_at(cell, sweeps_before=0):
    passes = []

    def listener(progress):
        if progress.done == cell and progress.label.startswith("sweeping"):
            passes.append(cell)
            if len(passes) > sweeps_before:
                raise solvers.Stopped("stopped by the test")

    return listener


def answer(result):
    return result.count, result.by_cost, result.cost


@pytest.mark.parametrize("question", QUESTIONS, ids=str)
def test_a_stopped_count_goes_on_from_its_frontier(question, tmp_path):
    garden = scattered(5, 7, 8, 2, ripple_share=0.5) if "rule" not in question else "garden-8x8"
    whole = solvers.count(garden, **question)
    assert whole.count
    asked = question | {"checkpoint": tmp_path / "count.json"}
    # Par, and the raking that shows it, are found afresh before the count goes on.
    sweeps_before = 2 if "optimal" in question else int("max_cost" in question)
    resumed = []
    for cell in (9, 23, 40):
        stopped = solvers.count(garden, progress=stop_at(cell, sweeps_before), **asked)
        assert (stopped.status, stopped.count) == ("stopped", None)
        resumed.append(stopped.stats["cells_resumed"])
    assert resumed == [0, 8, 22]
    assert answer(solvers.count(garden, **asked)) == answer(whole)
    again = solvers.count(garden, **asked)
    assert (answer(again), again.stats["cells_resumed"]) == (answer(whole), len(whole.subject.sand))


def test_long_numbers_and_a_count_of_none_survive(tmp_path):
    for name, garden in (("long", "garden-6x40"), ("none", garden_of("..#../...../.##../G...."))):
        path = tmp_path / name
        solvers.count(garden, checkpoint=path, progress=stop_at(200))
        assert solvers.count(garden, checkpoint=path).count == solvers.count(garden).count


def test_the_frontier_is_saved_on_the_way_in_the_gardens_own_terms(tmp_path, monkeypatch):
    monkeypatch.setattr(resume, "_LEAST_SECONDS_BETWEEN", -1)
    path, seen = tmp_path / "count.json", []

    def look(progress):
        if progress.done == 2:
            (job,) = json.loads(path.read_text())["jobs"].values()
            seen.append(job["outcomes"][0][1])

    solvers.count("garden-3x3", checkpoint=path, progress=look)
    assert seen[0]["cells_swept"] == 1
    assert sorted(seen[0]["states"].split()) == ["()..0", ".|..1", "|...1"]


def test_a_frontier_of_another_layout_is_not_trusted(tmp_path, monkeypatch):
    path = tmp_path / "count.json"
    solvers.count("garden-6x6", checkpoint=path, progress=stop_at(20))
    monkeypatch.setattr(resume, "VERSION", resume.VERSION + 1)
    result = solvers.count("garden-6x6", checkpoint=path)
    assert (result.count, result.stats["cells_resumed"]) == (22_144, 0)
