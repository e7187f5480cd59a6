"""What the search on bit masks derives from sums and permutations, against brute force and `sat`."""

import random
from functools import cache
from itertools import permutations

import pytest

import solvers
from constraints import Model
from solvers.engines.native import search
from solvers.engines.native.kernel_calls import stop_interpreting
from solvers.engines.native.masks import kernels
from solvers.engines.native.masks.implied import implied_equations
from solvers.engines.native.masks.joined import joined_sums
from solvers.engines.native.masks.peers import Peers, set_of
from solvers.engines.native.network import Distinct
from tests.support import native_methods
from tests.support.random_structures import random_square_of_sums

MOST_SOLUTIONS = 200


@cache
def latin_squares(values):
    squares = [()]
    for _ in values:
        squares = [
            (*square, row)
            for square in squares
            for row in permutations(values)
            if not any(a == b for above in square for a, b in zip(above, row, strict=True))
        ]
    return squares


def listed(model, grid, engine):
    solutions = solvers.all(model, engine=engine, limit=MOST_SOLUTIONS, workers=1)
    return sorted(tuple(map(tuple, solution[grid].tolist())) for solution in solutions)


def on_masks(model, grid, rng):
    stop_interpreting(kernels.explore)
    settings = native_methods.as_if_large(rng) if rng.random() < 0.3 else []
    with native_methods.applied(settings + native_methods.only("masks")):
        return listed(model, grid, "native")


def test_squares_with_sums_agree_with_brute_force():
    solvable = 0
    for seed in range(60):
        rng = random.Random(seed)
        model, grid, holds = random_square_of_sums(rng, 4)
        expected = sorted(filter(holds, latin_squares(grid[0, 0].span.values)))
        if len(expected) < MOST_SOLUTIONS:
            assert on_masks(model, grid, rng) == listed(model, grid, "sat") == expected, seed
            solvable += bool(expected)
    assert solvable > 40


@pytest.mark.slow
@pytest.mark.parametrize("size", [5, 6])
def test_larger_squares_with_sums_agree_with_sat(size):
    compared = 0
    for seed in range(60):
        rng = random.Random(seed)
        model, grid, _ = random_square_of_sums(rng, size)
        if len(found := on_masks(model, grid, rng)) < MOST_SOLUTIONS:
            assert found == listed(model, grid, "sat"), seed
            compared += bool(found)
    assert compared > 20


def test_an_innie_and_an_outie_are_derived():
    """Two houses of the values 0 to 3. A sum lies mostly in the first, and reaches into the second."""
    houses = [set_of([1, 2, 3, 4]), set_of([5, 6, 7, 8])]
    sums = {set_of([2, 3, 4, 5]): 7}
    assert implied_equations(houses, sums, [1] + [0b1111] * 8) == {
        (set_of([5]), set_of([1])): 1,
        (set_of([1, 6, 7, 8]), 0): 5,
    }


def test_sums_that_meet_the_same_houses_are_joined():
    """Two houses of the values 0 to 3. Each sum has a variable in both, so both cannot come to 6."""
    peers = Peers([Distinct((1, 2, 3, 4), (0,) * 4), Distinct((5, 6, 7, 8), (0,) * 4)], 9)
    domains = [1] + [0b1111] * 8
    assert joined_sums({set_of([1, 5]): 5, set_of([2, 6]): 5}, peers, domains) == {set_of([1, 2, 5, 6]): 10}
    assert joined_sums({set_of([1, 5]): 3, set_of([2, 6]): 3}, peers, domains) == {}
    assert joined_sums({set_of([1, 5]): 5, set_of([1, 6]): 5}, peers, domains) == {}


def test_a_sum_is_no_cage_once_its_all_different_is_dropped():
    model = Model()
    a, b = model.integers("ab", 1, 3).values()
    model.all_different([a, b], name="different")
    model.require(a + b == 4, name="sum")
    model.require(a == 2, name="two")
    assert {clue.name for clue in solvers.conflict(model).clues} == {"different", "sum", "two"}


def test_a_listing_that_gives_up_again_and_again_goes_on_where_it_was():
    for seed in range(20):
        model, grid, holds = random_square_of_sums(random.Random(seed), 4)
        expected = sorted(filter(holds, latin_squares(grid[0, 0].span.values)))
        with native_methods.applied([(search, "_GLANCE", 100 * seed + 1), (search, "_TRIAL", 200)]):
            assert listed(model, grid, "native") == expected or len(expected) >= MOST_SOLUTIONS
