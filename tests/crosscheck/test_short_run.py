import pytest

from solvers.families.garden.sweep import search as native
from tests.crosscheck.campaign import FAMILIES, Campaign

CASES = {"garden": 400, "cover": 300, "packing": 200, "tangle": 80, "board": 120, "model": 150}
CASES |= {"integers": 150, "planning": 100, "pencil": 400}


@pytest.mark.parametrize("name", FAMILIES)
def test_the_engines_agree_and_no_corner_is_empty(name, tmp_path):
    campaign = Campaign(0, tmp_path)
    for number in range(CASES[name]):
        campaign.try_case(FAMILIES[name], number)
        assert campaign.failures == []
    assert [feature for feature, cases in campaign.corners(FAMILIES[name]).items() if not cases] == []


def test_a_miscount_is_caught_and_shrunk_to_a_file(tmp_path, monkeypatch):
    count = native.SweepSearch.count
    monkeypatch.setattr(native.SweepSearch, "count", lambda *arguments: min(count(*arguments), 1))
    campaign = Campaign(0, tmp_path)
    for number in range(12):
        campaign.try_case(FAMILIES["garden"], number)
    assert "the count on native is 1, not" in campaign.failures[0]
    assert min(len(path.read_text()) for path in tmp_path.glob("*.samon")) <= len("...\n.G.\n")
