import random

import pytest

import solvers
from tests.support import brute_sliding
from tests.support.random_planning import RandomPlanning


def test_the_published_numbers_of_positions():
    assert solvers.explore("klotski").positions == 25_955
    report = solvers.explore("rush-hour")
    assert (report.positions, report.cost, report.farthest_cost) == (2_332, 60, 60)


def test_the_report_is_that_of_plain_search():
    for seed in range(30):
        source = RandomPlanning(random.Random(seed))
        distances = source.distances()
        costs = [cost for cost in distances.values() if cost is not None]
        report = solvers.explore(source.problem)
        assert (report.positions, report.solvable) == (len(distances), len(costs)), seed
        assert (report.by_cost or {}) == {cost: costs.count(cost) for cost in costs}, seed
        if costs:
            assert distances[report.farthest.start] == report.farthest_cost == max(costs), seed


@pytest.mark.parametrize("draw", [brute_sliding.random_tray, brute_sliding.random_level])
def test_the_farthest_start_is_written_and_takes_as_long_as_is_said(draw, tmp_path):
    for seed in range(10):
        report = solvers.explore(draw(random.Random(seed), 4), output=tmp_path / "farthest", force=True)
        if report.solvable:
            assert solvers.solve(tmp_path / "farthest").cost == report.farthest_cost


def test_explore_overwrites_nothing_and_is_only_for_planning(tmp_path):
    (tmp_path / "mine").write_text("mine")
    with pytest.raises(solvers.PuzzleError, match="--force"):
        solvers.explore("storeroom", output=tmp_path / "mine")
    with pytest.raises(solvers.Unsupported, match="explore is for"):
        solvers.explore("soma")


@pytest.mark.parametrize(
    "generate",
    [
        lambda **options: solvers.generate_rushhour(moves=7, **options),
        lambda **options: solvers.generate_blocks("4x4", moves=7, metric="paths", **options),
    ],
)
def test_generated_puzzles_have_the_length_that_was_asked_for(generate, tmp_path):
    made = generate(count=2, out=tmp_path, workers=1)
    assert [solvers.load(file) for file in made.files] == list(made.trays) and len(set(made.trays)) == 2
    assert [solvers.solve(file, engine="sat").cost for file in made.files] == [7, 7]
    assert generate(workers=1).trays[0] == made.trays[0]


def test_a_generator_gives_up():
    result = solvers.generate_blocks("3x3", moves=500, patience=0.2, workers=1)
    assert result.status == "stopped" and "gave up" in result.reason
