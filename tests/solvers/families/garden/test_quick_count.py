import pytest

import solvers
from puzzles.garden import Garden
from solvers.families.garden.sweep.quick_count import QuickCounter
from tests.support.gardens import brute_cases


def test_one_gauge_reads_garden_after_garden_as_brute_force_does():
    gauges = {}
    for garden, rakings in brute_cases(1, 150):
        size, costs = (garden.rows, garden.columns), list(rakings.values())
        par = min(costs, default=None)
        assert gauges.setdefault(size, QuickCounter(*size)).read(garden) == (
            len(costs),
            par,
            costs.count(par),
        )


def test_it_makes_room_as_it_needs_to():
    assert QuickCounter(9, 9).read(Garden.empty(9, 9)) == (54_986_690_944, 16, 504)


def test_counts_stop_at_the_cap_but_par_stays_exact():
    assert QuickCounter(6, 60).read(Garden.empty(6, 60)) == (2**62 - 1, 11, 66)


def test_a_wide_garden_is_refused():
    with pytest.raises(solvers.Unsupported, match="at most 12"):
        QuickCounter(13, 13)
