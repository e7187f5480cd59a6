from itertools import islice

from puzzles.garden import Garden
from puzzles.garden.obstacles import obstacle
from solvers.families.garden.stitching import Stitcher
from solvers.runtime.budget import Budget
from tests.support.gardens import brute_cases, garden_of, scattered


def stitcher(garden, seed=0):
    return Stitcher(garden, None, seed, Budget())


def test_it_finds_only_true_rakings_and_some_for_each_plain_garden():
    for garden, rakings in brute_cases(1, 150):
        found = {raking.path for raking in stitcher(garden).rakings()}
        assert found <= set(rakings)
        assert not (rakings and stitcher(garden).impossible)
        if garden.rule == "plain":
            assert bool(found) == bool(rakings)


def test_a_garden_with_no_patchwork_is_impossible():
    garden = garden_of("..#../...../.##../G....")
    assert not obstacle(garden)
    assert stitcher(garden).impossible


def test_the_seed_fixes_the_rakings():
    garden = scattered(1, 12, 12, 4)
    once, again, other = (list(islice(stitcher(garden, seed).rakings(), 8)) for seed in (1, 1, 2))
    assert once == again != other


def test_only_a_roomy_garden_is_plentiful():
    assert stitcher(Garden.empty(20, 20)).plentiful
    assert not stitcher(Garden.empty(5, 5)).plentiful
