"""Problems that are large but easy."""

import pytest

import solvers
from benchmarks.classics import DOMINO, dominoes, rep_tile, tray
from puzzles.packing import Assembly, rules
from solvers.families.packing.slabs import Slabs
from solvers.runtime.budget import Budget


def fibonacci(number):
    last, this = 0, 1
    for _ in range(number):
        last, this = this, last + this
    return last


@pytest.mark.parametrize("length", [400, 401])
def test_a_strip_has_a_fibonacci_number_of_tilings(length):
    fixed, strip = fibonacci(length + 1), tray((2, length), DOMINO)
    # Each is its own image from top to bottom, and so many are from left to right.
    mirrored = fibonacci(length // 2 + (1 if length % 2 else 2))
    assert solvers.count(strip, symmetry="fixed").count == solvers.count(dominoes(2, length)).count == fixed
    assert solvers.count(strip).count == (fixed + mirrored) // 2


def test_a_cover_with_many_blocks_of_items_is_solved():
    cover = dominoes(2, 3000)
    assert len(solvers.solve(cover).solution.options) == 3000


@pytest.mark.parametrize(
    "picture, scale",
    [
        ("####/.#..", 20),
        ("####/#.#.", 9),
        ("#./##", 7),
        pytest.param("####/#.#.", 15, marks=pytest.mark.slow),
    ],
)
def test_slabs_and_what_is_left_tile_a_rep_tile(picture, scale):
    packing = rep_tile(picture, scale)
    assert rules.fault(packing, Assembly(tuple(sorted(Slabs(packing, Budget()).tiling())))) is None


def test_slabs_find_nothing_where_there_is_nothing():
    assert Slabs(rep_tile("####/#.#.", 5), Budget()).tiling() is None


@pytest.mark.parametrize("symmetry", ["distinct", "labelled"])
def test_solve_takes_the_slabs(symmetry):
    assert len(solvers.solve(rep_tile("####/.#..", 20), symmetry=symmetry).solution.pieces) == 400
