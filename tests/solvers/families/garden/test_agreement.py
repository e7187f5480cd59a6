"""On seeded random gardens, every engine and every route through the native one agrees with brute force."""

import random

import pytest

from puzzles.garden import Raking
from solvers.core.search import Costs, Question
from solvers.families.garden import search
from solvers.families.garden.family import FAMILY
from solvers.families.garden.sweep import counting, layers, sweep, turn_bounds
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from tests.support import brute_gardens
from tests.support.gardens import brute_cases, garden_of, listed, scattered


def opened(garden, engine, aim="all", given=None):
    return FAMILY.search(garden, Question(aim, given=given), Run(Options(engine=engine)))


def cheapest(found_by, costs):
    """The cost that `improve` ends on. No bound on the way may pass it."""
    steps = list(found_by.improve(costs))
    cost = min((step.best.cost for step in steps if step.best), default=None)
    assert cost is None or all((step.lower_bound or 0) <= cost for step in steps)
    return cost


def assert_agrees(garden, rakings, engine, rng):
    assert listed(opened(garden, engine).solutions()) == rakings, garden
    assert cheapest(opened(garden, engine, "best"), Costs()) == min(rakings.values(), default=None), garden

    path = rng.choice(list(rakings) or [(garden.gate,)])
    start = path[: rng.randint(1, len(path))]
    if rng.random() < 0.3 and (ways := set(garden.neighbours[start[-1]]) - set(start)):
        start = (*start, min(ways))
    completions = {path: cost for path, cost in rakings.items() if path[: len(start)] == start}
    assert listed(opened(garden, engine, given=Raking(start)).solutions()) == completions, (garden, start)

    low, high = sorted(rng.choice([*rakings.values(), 3]) + rng.randint(-1, 1) for _ in range(2))
    costs = rng.choice([Costs(None, high), Costs(low, high), Costs(low, low), Costs(low, None)])
    within = {path: cost for path, cost in rakings.items() if costs.allows(cost)}
    assert listed(opened(garden, engine).solutions(costs)) == within, (garden, costs)
    assert cheapest(opened(garden, engine, "best"), costs) == min(within.values(), default=None), (
        garden,
        costs,
    )
    if engine not in ("sat", "cpsat"):
        counter = opened(garden, engine, "count")
        assert (counter.count(costs), counter.count()) == (len(within), len(rakings)), (garden, costs)
        assert counter.histogram(costs) == brute_gardens.by_cost(within), (garden, costs)
        assert counter.histogram() == brute_gardens.by_cost(rakings), garden


@pytest.fixture
def as_if_large(monkeypatch):
    """Send small gardens the way of large ones: stitched, pruned by sparse bounds, and swept in slices."""
    monkeypatch.setattr(search, "_INSTANT", 0)
    monkeypatch.setattr(sweep, "_NEVER_CROWDED", 0)
    monkeypatch.setattr(sweep, "_CROWD", 1)
    monkeypatch.setattr(sweep, "_BEAM", 3)
    monkeypatch.setattr(turn_bounds, "_ROOM", 500)
    monkeypatch.setattr(layers, "SLICE", 7)
    monkeypatch.setattr(counting, "LIMB_BITS", 2)
    monkeypatch.setattr(counting, "_CARRY_FROM", 8)


@pytest.mark.parametrize(("engine", "number"), [("native", 150), ("sat", 30), ("cpsat", 10)])
def test_engines(engine, number):
    rng = random.Random(engine)
    for garden, rakings in brute_cases(1, 150)[:number]:
        assert_agrees(garden, rakings, engine, rng)


def test_the_routes_of_large_gardens(as_if_large):
    rng = random.Random(2)
    for garden, rakings in brute_cases(1, 150):
        assert_agrees(garden, rakings, "native", rng)


def test_auto_handing_over_to_a_model(as_if_large, monkeypatch):
    monkeypatch.setattr(search, "_BRIEF", 0)
    monkeypatch.setattr(turn_bounds, "_WIDEST", 0)
    rng = random.Random(3)
    for garden, rakings in brute_cases(1, 150)[:30]:
        assert_agrees(garden, rakings, "auto", rng)


RINGS = [
    "...../.O.../...../...../G....",
    "...../.O.O./...../G....",
    "....../.O..../...O../....../G.....",
    "...../...../..O../...../.G...",
    "..../.OO./..../G...",
    "....../.O..O./....../..G...",
]


@pytest.mark.parametrize("rule", brute_gardens.RULES)
@pytest.mark.parametrize("engine", ["native", "sat"])
def test_closed_rings_which_random_gardens_seldom_have(engine, rule):
    for picture in RINGS:
        rakings = brute_gardens.rakings(picture.split("/"), rule)
        assert_agrees(garden_of(picture, rule), rakings, engine, random.Random(picture))


@pytest.mark.parametrize("seed", range(3))
def test_pruning_changes_no_answer_at_full_size(seed):
    garden = scattered(seed, 11, 11, 3, ripple_share=0.2)
    by_cost = opened(garden, "native", "histogram").histogram()
    par = min(by_cost, default=None)
    assert cheapest(opened(garden, "auto", "best"), Costs()) == par
    near = Costs(None, (par or 50) + 2)
    expected = {cost: count for cost, count in by_cost.items() if near.allows(cost)}
    assert opened(garden, "auto", "histogram").histogram(near) == expected


@pytest.mark.slow
@pytest.mark.parametrize(("engine", "number"), [("native", 1500), ("sat", 400), ("cpsat", 150)])
def test_many_more(engine, number):
    rng = random.Random(engine)
    for garden, rakings in brute_cases(4, 1500, 27)[:number]:
        assert_agrees(garden, rakings, engine, rng)


@pytest.mark.slow
def test_many_more_on_the_routes_of_large_gardens(as_if_large):
    rng = random.Random(5)
    for garden, rakings in brute_cases(4, 1500, 27):
        assert_agrees(garden, rakings, "native", rng)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_the_sweep_and_sat_agree_beyond_brute_force(seed):
    rule, stones = [("plain", 9), ("wide-rake", 3), ("plain", 5)][seed % 3]
    garden = scattered(seed, 8, 9, stones, rule, ripple_share=0.8 if seed % 3 == 2 else 0.1)
    par = cheapest(opened(garden, "sat", "best"), Costs())
    assert cheapest(opened(garden, "native", "best"), Costs()) == par
    near = Costs(None, None if par is None else par + 3)
    assert listed(opened(garden, "native").solutions(near)) == listed(opened(garden, "sat").solutions(near))
