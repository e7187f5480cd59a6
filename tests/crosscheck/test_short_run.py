import re
from dataclasses import replace

import pytest

from puzzles.cover import Cover
from solvers.engines import deducing
from solvers.engines.explaining import citing
from solvers.exports import dlx, formats
from solvers.families.cover.family import Covers
from solvers.families.garden.sweep import search as native
from solvers.families.model.hints import StartedAssignment
from solvers.verbs.hint import Finisher
from tests.crosscheck.campaign import FAMILIES, Campaign

CASES = {"garden": 250, "cover": 200, "packing": 120, "tangle": 40, "board": 80, "model": 150}
CASES |= {"integers": 150, "planning": 60, "blocks": 30, "sokoban": 30, "pencil": 300}
_MOST_CASES = 1_500


def short_run(name, folder):
    """It stops at a failure, and goes on past its cases while a feature has not been reached."""
    campaign, family = Campaign(0, folder), FAMILIES[name]
    for number in range(_MOST_CASES):
        campaign.try_case(family, number)
        if campaign.failures or (number >= CASES[name] and not campaign.unreached(family)):
            break
    return campaign


@pytest.mark.parametrize("name", FAMILIES)
def test_every_claim_holds_and_no_corner_is_empty(name, tmp_path):
    campaign = short_run(name, tmp_path)
    assert campaign.failures == []
    assert campaign.unreached(FAMILIES[name]) == set()


@pytest.mark.parametrize(
    ("name", "owner", "attribute", "faulty", "report"),
    [
        ("model", StartedAssignment, "steps_of", lambda self, part: sorted(part.answer), "a hint on"),
        ("cover", Finisher, "salvaged", lambda self, finish: finish, "could stay"),
        ("cover", Covers, "from_text", lambda self, problem, text: Cover(()), " as "),
        ("cover", Covers, "fault", lambda self, problem, cover: None, "is called complete|valid is True"),
        ("cover", deducing, "backbone", lambda *arguments: set(), "forced"),
        ("cover", deducing, "minimal_conflict", lambda model, names, *rest: list(names), "conflict|clash"),
        ("model", citing, "trimmed", lambda step, *rest: replace(step, premises=()), "does not force"),
        ("cover", formats, "to_dlx", lambda form: dlx.to_dlx(form._replace(given=None)), "exported to dlx"),
    ],
    ids=[
        "false values",
        "take back",
        "given text",
        "check",
        "forced",
        "conflict",
        "explanation",
        "export",
    ],
)
def test_a_false_claim_is_caught(name, owner, attribute, faulty, report, tmp_path, monkeypatch):
    monkeypatch.setattr(owner, attribute, faulty)
    monkeypatch.setattr("tests.crosscheck.campaign._SHRINKING_SECONDS", 0)
    (failure,) = short_run(name, tmp_path).failures
    assert re.search(report, failure)


def test_a_miscount_is_caught_and_shrunk_to_a_file(tmp_path, monkeypatch):
    count = native.SweepSearch.count
    monkeypatch.setattr(native.SweepSearch, "count", lambda *arguments: min(count(*arguments), 1))
    campaign = short_run("garden", tmp_path)
    assert "is 1, not" in campaign.failures[0]
    assert min(len(path.read_text()) for path in tmp_path.glob("*.samon")) <= len("...\n.G.\n")
