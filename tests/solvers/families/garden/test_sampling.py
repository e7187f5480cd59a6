import statistics

import pytest

import solvers
from solvers.families.garden.sweep import estimating
from tests.support.gardens import scattered


@pytest.fixture
def few_states(monkeypatch):
    monkeypatch.setattr(estimating, "_STATES_IN_A_SWEEP", 0)
    monkeypatch.setattr(estimating, "_FEWEST_STATES", 100)


def test_a_garden_that_fits_in_one_sample_is_estimated_exactly():
    result = solvers.count("garden-7x7", estimate=True)
    assert (result.count, result.estimate[:3]) == (None, (1_510_446,) * 3)


def test_the_seed_fixes_an_estimate_on_any_number_of_workers(few_states):
    one, two, other = (
        solvers.count("garden-7x7", estimate=True, seed=seed, workers=workers).estimate
        for seed, workers in ((1, 1), (1, 2), (2, 1))
    )
    assert one == two != other
    assert one.low < 1_510_446 < one.high < 2 * one.low


@pytest.mark.slow
@pytest.mark.parametrize("garden", ["garden-9x9", scattered(1, 11, 11, 4)], ids=["empty", "stones"])
def test_estimates_are_unbiased_and_their_intervals_hold(garden, few_states):
    count = solvers.count(garden).count
    found = [solvers.count(garden, estimate=True, seed=seed, workers=1).estimate for seed in range(60)]
    assert statistics.fmean(estimate.mean for estimate in found) == pytest.approx(count, rel=0.1)
    assert sum(estimate.low <= count <= estimate.high for estimate in found) >= 52


def test_samples_that_all_fail_do_not_claim_that_there_is_no_raking(monkeypatch):
    monkeypatch.setattr(estimating, "_sample", lambda *_: (0.0, False))
    result = solvers.count("garden-6x6", estimate=True)
    assert (result.status, result.estimate) == ("stopped", None)


def test_a_garden_with_no_raking_is_estimated_at_none():
    assert solvers.count(scattered(1, 18, 18, 30), estimate=True).estimate.high == 0


@pytest.mark.parametrize(
    ("garden", "options", "cause"),
    [
        ("garden-6x6", {"max_cost": 12}, "no bound"),
        ("garden-4x900", {}, "goes up to"),
        ("garden-40x40", {}, "too wide"),
    ],
)
def test_what_cannot_be_estimated_is_refused(garden, options, cause):
    with pytest.raises(solvers.Unsupported, match=cause):
        solvers.count(garden, estimate=True, **options)
