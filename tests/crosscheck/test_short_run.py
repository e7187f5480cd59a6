import pytest

from solvers.families.garden.sweep import search as native
from solvers.families.model.hints import StartedAssignment
from tests.crosscheck.campaign import FAMILIES, Campaign

CASES = {"garden": 250, "cover": 200, "packing": 120, "tangle": 40, "board": 80, "model": 150}
CASES |= {"integers": 150, "planning": 60, "pencil": 300}
_MOST_CASES = 1_500


def short_run(name, folder):
    """It stops at a failure, and goes on past its cases while a feature has not been reached."""
    campaign, family = Campaign(0, folder), FAMILIES[name]
    for number in range(_MOST_CASES):
        campaign.try_case(family, number)
        if campaign.failures or (number >= CASES[name] and all(campaign.corners(family).values())):
            break
    return campaign


@pytest.mark.parametrize("name", FAMILIES)
def test_every_claim_holds_and_no_corner_is_empty(name, tmp_path):
    campaign = short_run(name, tmp_path)
    assert campaign.failures == []
    assert [feature for feature, cases in campaign.corners(FAMILIES[name]).items() if not cases] == []


def test_a_hint_that_drops_false_values_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(StartedAssignment, "steps_of", lambda self, solution: sorted(solution.answer))
    (failure,) = short_run("model", tmp_path).failures
    assert "a hint on" in failure


def test_a_miscount_is_caught_and_shrunk_to_a_file(tmp_path, monkeypatch):
    count = native.SweepSearch.count
    monkeypatch.setattr(native.SweepSearch, "count", lambda *arguments: min(count(*arguments), 1))
    campaign = Campaign(0, tmp_path)
    for number in range(12):
        campaign.try_case(FAMILIES["garden"], number)
    assert "the count on native is 1, not" in campaign.failures[0]
    assert min(len(path.read_text()) for path in tmp_path.glob("*.samon")) <= len("...\n.G.\n")
