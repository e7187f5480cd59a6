import math
import random

import pytest

import solvers
from benchmarks import declarations
from constraints import Planning
from solvers.engines.states import search, table, wave
from solvers.engines.states.derivation import derive
from solvers.engines.states.interchange import interchangeable_parts
from solvers.engines.states.system import System
from solvers.families.planning import turns
from solvers.runtime import machine
from solvers.runtime.budget import Budget
from tests.support.random_planning import KINDS, RandomPlanning


def derived(problem):
    return derive(System(problem, Budget()), problem.start, Budget())


def agrees_with_plain_search(source):
    problem, least = source.problem, source.distances().get(source.problem.start)
    assert solvers.solve(problem, engine="native").cost == least
    most = (least or 0) + 4
    histogram = source.histogram(most)
    assert (solvers.count(problem, engine="native", max_cost=most, by_cost=True).by_cost or {}) == histogram
    assert solvers.count(problem, engine="native").count == histogram.get(least, 0)
    if least is not None and histogram.get(least + 2, 0) < 40:
        plans = list(solvers.all(problem, engine="native", cost=least + 2))
        assert len(set(plans)) == len(plans) == histogram.get(least + 2, 0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("derives", [False, True])
def test_costs_counts_and_lists_are_those_of_plain_search(kind, derives, monkeypatch):
    monkeypatch.setattr(search, "_MOVES_A_GATE", -1 if derives else math.inf)
    monkeypatch.setattr(wave, "SLICE", 3)
    for seed in range(30):
        print("seed", seed)
        agrees_with_plain_search(RandomPlanning(random.Random(seed), kind))


@pytest.mark.parametrize(
    ("declare", "moves"),
    [
        (lambda: declarations.hanoi(8), 255),
        (lambda: declarations.hanoi_by_tops(7), 127),
        (lambda: declarations.hanoi(8, pegs=4), 33),
        (declarations.klotski, 116),
        (lambda: declarations.lights_out(5), 15),
        (lambda: declarations.lights_out(9), 25),
        (lambda: declarations.lights_out(10), 44),
        (declarations.peg_solitaire, 31),
        (lambda: declarations.tiles([8, 7, 6, 0, 4, 1, 2, 5, 3], 3), 31),
    ],
)
def test_published_lengths(declare, moves):
    result = solvers.solve(declare(), engine="native")
    assert (result.cost, result.lower_bound) == (moves, moves)


def test_plans_are_counted_without_listing_them():
    # Each of the two sets of four presses that solve it can be made in any order.
    assert solvers.count(declarations.lights_out(4)).count == 2 * math.factorial(4)
    assert solvers.count(declarations.hanoi(2), max_cost=200).count > 2**200


def test_parity_shows_at_once_that_there_is_no_plan():
    assert derived(declarations.peg_solitaire(corner=1)).lower_bound == math.inf
    assert derived(declarations.lights_out(9, [[0, 0]])).lower_bound == math.inf


def test_every_jump_takes_one_peg():
    assert derived(declarations.peg_solitaire())[1:3] == (31, True)


def test_blocks_of_one_shape_trade_places():
    groups = interchangeable_parts(System(declarations.klotski(), Budget()), Budget())
    assert sorted(groups) == [[(0, 1), (4, 5), (6, 7), (10, 11)], [(12, 13), (14, 15), (16, 17), (18, 19)]]
    assert interchangeable_parts(System(declarations.hanoi(4), Budget()), Budget()) == []


def test_the_memory_limit_stops_it_with_a_lower_bound():
    limit = (machine.bytes_in_use() + 100 * 2**20) / 2**30
    result = solvers.solve(declarations.hanoi(22, pegs=4), engine="native", memory_limit=limit)
    assert result.status == "stopped" and "memory limit" in result.reason
    assert 30 <= result.lower_bound <= 385


def wide_problem():
    """Nine of forty dials must be set, and the goal does not say which: too wide for a search of states."""
    problem = Planning()
    dials = problem.integers(dict.fromkeys(range(40), 0), 0, 1)
    for number, dial in dials.items():
        problem.move(f"set {number}", {dial: 1}, dial == 0)
        problem.move(f"clear {number}", {dial: 0}, dial == 1)
    problem.goal((dials[at] + dials[at + 1] + 2 * dials[at + 2] > dials[at + 3]) for at in range(0, 36, 4))
    return problem


def test_sat_goes_on_when_the_states_outgrow_the_memory(monkeypatch):
    monkeypatch.setattr(turns, "_NATIVE_SECONDS", 60)
    monkeypatch.setattr(table, "_MOST_SLOTS", 2**14)
    result = solvers.solve(wide_problem())
    assert (result.engine, result.cost) == ("sat", 9)


def test_sat_takes_turns_and_may_win(monkeypatch):
    monkeypatch.setattr(turns, "_NATIVE_SECONDS", -1)
    monkeypatch.setattr(turns, "_SAT_SECONDS", 60)
    for seed in range(12):
        source = RandomPlanning(random.Random(seed))
        if least := source.distances().get(source.problem.start):
            result = solvers.count(source.problem)
            assert (result.engine, result.cost, result.count) == (
                "sat",
                least,
                source.histogram(least)[least],
            )


def test_a_checkpoint_is_refused(tmp_path):
    with pytest.raises(solvers.PuzzleError, match="do not apply"):
        solvers.count(declarations.hanoi(2), checkpoint=tmp_path / "count.json")
