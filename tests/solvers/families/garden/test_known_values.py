"""Published counts, and those that other programs found."""

from itertools import accumulate

import pytest

import solvers
from tests.support.gardens import garden_of, listed
from tests.support.reference import reference_cases, reference_json

# Rakings, par, at par, median turns, most turns, and rakings with the wide rake, as published at gwern.net.
SAMON_TABLE = {
    "3x3": (8, 4, 2, 5, 6, 2),
    "4x4": (52, 6, 4, 8, 13, 4),
    "5x5": (824, 8, 10, 13, 20, 4),
    "6x6": (22_144, 10, 24, 20, 31, 6),
    "7x7": (1_510_446, 12, 66, 27, 42, 6),
    "6x8": (899_432, 11, 66, 26, 42, 8),
}
A145157 = [
    *(1, 2, 8, 52, 824, 22144, 1510446, 180160012, 54986690944, 29805993260994, 41433610713353366),
    *(103271401574007978038, 660340630211753942588170, 7618229614763015717175450784),
]
MODEL_ENGINES = ["sat", "cpsat"]


def slow_if(slow, *values, name=None):
    return pytest.param(*values, marks=[pytest.mark.slow] * slow, id=name)


def reference_gardens():
    return list(enumerate(reference_json("gardens.json")))


@pytest.mark.parametrize("size", SAMON_TABLE)
def test_samon_table(size):
    name = f"garden-{size}"
    by_cost = solvers.count(name, by_cost=True, engine="native").by_cost
    total = solvers.count(name, engine="native").count
    median = next(
        cost for cost, upto in zip(by_cost, accumulate(by_cost.values()), strict=True) if 2 * upto > total
    )
    par = solvers.solve(name, engine="native").cost
    at_par = solvers.count(name, optimal=True, engine="native").count
    wide = solvers.count(name, rule="wide-rake", engine="native").count
    assert (total, par, at_par, median, max(by_cost), wide) == SAMON_TABLE[size]
    assert (sum(by_cost.values()), min(by_cost), by_cost[par]) == (total, par, at_par)


@pytest.mark.parametrize(
    ("size", "engine"),
    [
        slow_if(engine == "cpsat" and size > "6", size, engine)
        for size in SAMON_TABLE
        for engine in MODEL_ENGINES
    ],
)
def test_samon_table_from_the_model(size, engine):
    total, par, at_par, _, _, wide = SAMON_TABLE[size]
    name = f"garden-{size}"
    result = solvers.count(name, optimal=True, engine=engine)
    assert (result.engine, result.cost, result.count) == (engine, par, at_par)
    assert solvers.count(name, rule="wide-rake", engine=engine).count == wide
    if total < 2000:
        assert (
            solvers.count(name, by_cost=True, engine=engine).by_cost
            == solvers.count(name, by_cost=True).by_cost
        )


def test_a_gate_one_cell_east_leaves_no_raking():
    result = solvers.count(garden_of("...../...../...../...../.G..."))
    assert result.count == 0
    assert "parity" in result.reason


@pytest.mark.parametrize(
    ("side", "count"), [slow_if(side > 12, side, n) for side, n in enumerate(A145157, 1)]
)
def test_empty_squares(side, count):
    assert solvers.count(f"garden-{side}x{side}").count == count


@pytest.mark.parametrize(("sequence", "side"), [("A046994", 3), ("A046995", 4), ("A145156", 5)])
def test_empty_strips_either_way_round(sequence, side):
    for length, count in enumerate(reference_json("oeis.json")[sequence]["terms"], 1):
        assert solvers.count(f"garden-{side}x{length}").count == count
        assert solvers.count(f"garden-{length}x{side}").count == count


def test_counts_with_many_digits():
    # From its corner, a garden of two rows is raked in one way for each column.
    assert solvers.count("garden-2x3000").count == 3000
    # A046994's formula for an even length.
    assert solvers.count("garden-3x400").count == 11 * 2 ** (400 - 3) - 5 * 2 ** (400 // 2 - 2)
    by_cost = solvers.count("garden-6x60", by_cost=True).by_cost
    assert sum(by_cost.values()) == solvers.count("garden-60x6").count > 2**150


@pytest.mark.parametrize(("number", "case"), reference_cases(reference_gardens, 2))
def test_reference_gardens(number, case):
    garden = garden_of(case["rows"], case["rule"])
    by_cost = {int(cost): count for cost, count in case["by_cost"].items()}
    assert solvers.count(garden, engine="native").count == case["count"]
    assert solvers.count(garden, by_cost=True, engine="native").by_cost == by_cost
    assert solvers.solve(garden, engine="native").cost == min(by_cost, default=None)
    if case["count"] < 2000:
        assert len(listed(solvers.all(garden, engine="native"))) == case["count"]


def model_cases(is_slow, most):
    return [
        slow_if(is_slow(case, engine), case, engine, name=f"{number}-{engine}")
        for number, case in reference_gardens()
        for engine in MODEL_ENGINES
        if case["count"] < most
    ]


@pytest.mark.parametrize(
    ("case", "engine"), reference_cases(lambda: model_cases(lambda case, _: case["count"] > 140, 2000), 2)
)
def test_reference_rakings_from_the_model(case, engine):
    garden = garden_of(case["rows"], case["rule"])
    rakings = listed(solvers.all(garden, engine=engine))
    assert len(rakings) == case["count"]
    assert rakings == listed(solvers.all(garden, engine="native"))


@pytest.mark.parametrize(
    ("case", "engine"),
    reference_cases(
        lambda: model_cases(lambda case, engine: engine == "cpsat" and case["count"] > 140, 10**9), 2
    ),
)
def test_reference_par_from_the_model(case, engine):
    result = solvers.solve(garden_of(case["rows"], case["rule"]), engine=engine)
    assert result.cost == result.lower_bound == min(map(int, case["by_cost"]), default=None)
    assert result.status == ("solved" if case["count"] else "unsolvable")
