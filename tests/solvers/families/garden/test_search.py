"""What `auto` does with gardens too large to sweep, and how the sweep keeps to its limits."""

from itertools import islice

import pytest

import solvers
from puzzles.garden import Garden, Raking
from solvers.families.garden.stitch_first import turns_needed
from solvers.runtime import machine
from tests.support.gardens import brute_cases, garden_of, listed, scattered


def corridor(side):
    """A square maze with one way through it."""
    walls = ["#" * (side - 1) + ".", "." + "#" * (side - 1)]
    rows = [walls[row // 2 % 2] if row % 2 else "." * side for row in range(side)][::-1]
    return garden_of([*rows[:-1], "G" + rows[-1][1:]])


@pytest.mark.parametrize(
    "garden",
    [
        Garden.empty(25, 25),
        Garden.empty(40, 70),
        scattered(1, 45, 45, 40),
        scattered(2, 30, 30, 12, ripple_share=0.4),
    ],
    ids=["empty", "too wide", "stones", "ripples"],
)
def test_first_rakings_of_a_large_garden_need_no_sweep(garden):
    first, two = solvers.solve(garden, any=True), solvers.unique(garden)
    assert (first.status, first.engine, two.verdict) == ("solved", "native", "multiple")
    assert "nodes" not in first.stats | two.stats
    assert len(listed(solvers.all(garden, limit=6))) == 6


def test_a_large_garden_is_finished_from_a_given_start():
    start = Raking(((39, 0), (39, 1), (39, 2), (38, 2), (37, 2), (37, 3)))
    assert solvers.solve("garden-40x40", any=True, given=start).solution.path[:6] == start.path


def test_a_large_garden_with_too_few_cells_of_one_colour_in_one_part_has_no_raking():
    # A wall with two gaps parts the garden. The stones on each side all stand on one colour.
    wall = {(20, column) for column in range(40) if column not in (10, 11)}
    stones = {(5, column) for column in range(3, 27, 4)} | {(30, column) for column in range(3, 27, 4)}
    garden = Garden(40, 40, (39, 0), frozenset(wall | stones))
    assert solvers.unique(garden).verdict == "none"
    assert (solvers.count(garden).count, solvers.count(garden).reason) == (0, "a full search finds no raking")


@pytest.mark.parametrize(("side", "engine"), [(29, "native"), (41, "sat")])
def test_a_large_maze_is_proved_unique(side, engine):
    result = solvers.unique(corridor(side))
    assert (result.verdict, result.engine) == ("unique", engine)
    assert solvers.count(corridor(side)).count == 1


def test_a_large_wide_rake_garden_goes_to_sat():
    result = solvers.solve(scattered(0, 24, 24, 2, "wide-rake"), any=True, time_limit=30)
    assert (result.engine, result.status) in {("sat", "solved"), ("sat", "unsolvable")}
    assert solvers.count("garden-14x14", rule="wide-rake").count == 14


@pytest.mark.parametrize(("size", "par"), [("30x30", 58), ("25x60", 49), ("24x61", 47), ("60x25", 48)])
def test_par_of_a_large_empty_garden(size, par):
    result = solvers.solve(f"garden-{size}", time_limit=30)
    assert (result.status, result.cost, result.lower_bound) == ("solved", par, par)


def test_par_of_a_large_stony_garden_and_of_a_long_one_is_found_by_pruning():
    for garden in (scattered(1, 16, 16, 6), scattered(1, 10, 100, 4)):
        result = solvers.solve(garden, time_limit=60)
        assert (result.status, result.engine) == ("solved", "native")
        assert result.stats["nodes"] < 20_000 * len(garden.sand)
        assert solvers.solve(garden, max_cost=result.cost - 1).status == "unsolvable"


def test_a_raking_with_far_more_turns_than_par_comes_from_sat():
    result = solvers.solve("garden-15x15", cost=120, time_limit=60)
    assert (result.status, result.engine, result.cost) == ("solved", "sat", 120)


def test_turns_needed_never_passes_par():
    gaps = [
        min(rakings.values()) - turns_needed(garden) for garden, rakings in brute_cases(1, 150) if rakings
    ]
    assert min(gaps) == 0


def test_par_and_the_count_at_par_visit_few_of_the_states():
    at_par, everything = solvers.count("garden-12x12", optimal=True), solvers.count("garden-12x12")
    assert (at_par.cost, at_par.count) == (22, 12_198)
    assert 3 * at_par.stats["nodes"] < everything.stats["nodes"]


def test_the_sweep_runs_along_the_longer_side():
    for size in ("6x60", "60x6"):
        assert solvers.count(f"garden-{size}").stats["frontier_width"] == 6


def test_a_garden_too_wide_for_the_sweep():
    for ask in (solvers.count, lambda *puzzle, **options: next(solvers.all(*puzzle, **options))):
        with pytest.raises(solvers.Unsupported, match="too wide"):
            ask("garden-40x40", engine="native")
    result = solvers.count("garden-40x40")
    assert (result.status, result.count) == ("stopped", None)
    assert "too wide" in result.reason


def interrupt_at(label):
    def listener(progress):
        if progress.label == label:
            raise solvers.Stopped("stopped by the test")

    return listener


def test_a_stopped_solve_keeps_its_best_raking_and_a_bound():
    garden = scattered(3, 14, 14, 4)
    stopped, par = (
        solvers.solve(garden, progress=interrupt_at("sweeping the garden")),
        solvers.solve(garden).cost,
    )
    assert stopped.status == "stopped"
    assert 0 < stopped.lower_bound <= par <= stopped.cost == stopped.solution.cost


def test_limits_stop_a_count_and_claim_nothing():
    memory_limit = machine.bytes_in_use() / 2**30 + 0.05
    for limit, word in (
        ({"time_limit": 0.2}, "time limit"),
        ({"memory_limit": memory_limit}, "--memory-limit"),
    ):
        result = solvers.count("garden-24x24", **limit)
        assert (result.status, result.count) == ("stopped", None)
        assert word in result.reason


def test_progress_counts_the_cells_swept():
    reports = []
    solvers.count("garden-5x7", progress=reports.append)
    assert [(report.done, report.total) for report in reports if report.done] == [
        (n, 35) for n in range(1, 36)
    ]


@pytest.mark.slow
def test_a_million_rakings_stream_in_constant_memory():
    with solvers.all("garden-7x7", engine="native") as rakings:
        assert sum(1 for _ in islice(rakings, 10_000)) == 10_000
        before = machine.bytes_in_use()
        assert sum(1 for _ in islice(rakings, 1_000_000)) == 1_000_000
        assert machine.bytes_in_use() - before < 2**24
