"""A sweep in shards gives the published count, wherever the shards run."""

import pytest

import solvers
from solvers.families.garden.sweep import shards

# OEIS A145157.
NINE, THIRTEEN = 54_986_690_944, 660_340_630_211_753_942_588_170


@pytest.fixture
def small_shards(monkeypatch):
    for name, value in (("_WORTH_SHARDING", 0), ("_SHARD_STATES", 500), ("_KEY_EDGES", 5)):
        monkeypatch.setattr(shards, name, value)


@pytest.mark.parametrize(
    "place", [{"workers": 1}, {"workers": 3}, pytest.param({"cluster": "local"}, marks=pytest.mark.slow)]
)
def test_a_count_and_its_histogram(small_shards, place):
    result = solvers.count("garden-9x9", by_cost=True, **place)
    assert (result.count, min(result.by_cost)) == (NINE, 16)


def test_a_count_goes_on_from_its_checkpoint(small_shards, tmp_path):
    def interrupt(report):
        if report.done and report.done > 50:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solvers.count("garden-9x9", checkpoint=tmp_path / "count.json", progress=interrupt, workers=2)
    result = solvers.count("garden-9x9", checkpoint=tmp_path / "count.json", workers=2)
    assert (result.count, result.stats["cells_resumed"] > 40) == (NINE, True)


def test_a_garden_that_is_wide_enough_by_itself():
    assert solvers.count("garden-13x13", workers=2).count == THIRTEEN
