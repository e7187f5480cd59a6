import json
import math
import random
from itertools import islice

import pytest

import solvers
from benchmarks.classics import dominoes, langford, queens
from puzzles.cover import Cover, ExactCover, Item
from puzzles.cover.dlx import read_cover
from solvers.engines.exact_cover import tasks
from solvers.runtime import machine
from tests.support.brute_packings import covers, random_cover
from tests.support.reference import reference_cases, reference_json

ENGINES = ["native", "sat", "cpsat"]


@pytest.fixture
def small_tasks(monkeypatch):
    monkeypatch.setattr(tasks, "_SHORTEST_TASK_SECONDS", 1e-4)


@pytest.mark.parametrize("engine", ENGINES)
def test_random_covers_match_brute_force(engine):
    for seed in range(1000, 1040):
        problem = random_cover(random.Random(seed))
        expected = sorted(covers(problem))
        assert sorted(each.options for each in solvers.all_solutions(problem, engine=engine)) == expected, (
            seed
        )
        assert solvers.count(problem, engine=engine).count == len(expected), seed
        if expected and (given := expected[-1][:1]):
            completions = sum(given[0] in each for each in expected)
            assert solvers.count(problem, engine=engine, given=Cover(given)).count == completions, seed


@pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("case", reference_cases(lambda: reference_json("exact-cover.json")))
def test_reference_counts(case, engine):
    assert solvers.count(read_cover(case["text"]), engine=engine).count == case["count"]


def test_counts_too_large_to_list():
    any_of = ExactCover(
        tuple(Item(f"a{index}", 0, 1) for index in range(300)), tuple((index,) for index in range(300))
    )
    assert solvers.count(any_of, memory_limit=machine.bytes_in_use() / 2**30 + 1).count == 2**300
    assert solvers.count(dominoes(8, 8)).count == 12_988_816
    assert solvers.count(ExactCover((Item("a", 40, 40),), ((0,),) * 90)).count == math.comb(90, 40)


def test_there_is_no_cap_on_items():
    size = 10_000
    ring = ExactCover(
        tuple(Item(f"a{index}") for index in range(size)),
        tuple((index, (index + 1) % size) for index in range(size)),
    )
    assert solvers.count(ring, engine="native").count == 2


def test_workers_change_neither_the_count_nor_the_order(small_tasks):
    alone, shared = (list(solvers.all_solutions(queens(10), workers=workers)) for workers in (1, 3))
    assert alone == shared
    assert len(set(alone)) == solvers.count(queens(10), workers=3).count == 724


def test_progress_rises_to_the_whole(small_tasks):
    reports = []
    list(solvers.all_solutions(queens(10), progress=reports.append))
    shares = [report.done / report.total for report in reports if report.done is not None]
    assert len(shares) >= 10
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)


def test_a_count_goes_on_from_its_checkpoint(small_tasks, tmp_path):
    def interrupt(report):
        if report.done == 5:
            raise KeyboardInterrupt

    path = tmp_path / "count.json"
    with pytest.raises(KeyboardInterrupt):
        solvers.count(queens(10), checkpoint=path, progress=interrupt, workers=1)
    assert len(json.loads(path.read_text())["jobs"]["counting"]["tasks"]) >= 10
    result = solvers.count(queens(10), checkpoint=path, workers=2)
    assert (result.count, result.stats["tasks_resumed"]) == (724, 5)


def test_a_time_limit_gives_no_count():
    result = solvers.count(queens(30), time_limit=0.5)
    assert (result.status, result.count) == ("stopped", None)


def test_an_endless_search_lists_without_repeats():
    assert len(set(islice(solvers.all_solutions(queens(40)), 200))) == 200


def test_an_estimate_brackets_the_count_and_repeats_with_its_seed():
    first, again, other = (solvers.count(langford(12), estimate=True, seed=seed) for seed in (1, 1, 2))
    assert first.count is None
    assert first.estimate.low < 216_288 < first.estimate.high < 1.05 * first.estimate.low
    assert first.estimate == again.estimate != other.estimate
