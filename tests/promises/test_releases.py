"""Programs and files from a release work in every later one.

Each folder here was written by the release that it is named for. Never edit one: add the next.
Certificates are in tests/solvers/proofs/fixtures, and more checkpoints in tests/solvers/runtime/checkpoints.
"""

import json
import shutil
from pathlib import Path

import pytest

import solvers
from tests.promises.interface import interface, key_paths
from tests.support.cli import run_cli
from tests.support.manual import run_examples

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/interface.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(request.param / "files", tmp_path / "files"))
    return request.param


def test_every_name_takes_the_arguments_that_it_took(release):
    today = interface()
    for name, promised in json.loads((release / "interface.json").read_text()).items():
        assert name in today
        in_order = [each for each in promised if not each.startswith("*")]
        for old, new in zip(in_order, today[name][: len(in_order)], strict=True):
            assert new in (old, f"{old}="), name
        offered = {each.lstrip("*") for each in today[name]}
        assert all({each.lstrip("*"), each.lstrip("*") + "="} & offered for each in promised), name
        required = {each.lstrip("*") for each in today[name] if not each.endswith("=")}
        assert not promised or required <= {each.lstrip("*") for each in promised}, name


@pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")
def test_the_programs_in_its_manual_run(release):
    run_examples(release / "programs.md")


def test_its_commands_on_its_files_give_the_same_json(release):
    for record in map(json.loads, (release / "commands.jsonl").read_text().splitlines()):
        ran = run_cli(*record["command"].split(), "--json")
        assert (ran.code, {key: ran.json[key] for key in record["values"]}) == (
            record["exit"],
            record["values"],
        )
        assert key_paths(ran.json) >= set(record["keys"]), record["command"]


@pytest.mark.parametrize("release", RELEASES[:1], indirect=True)
@pytest.mark.parametrize(
    ("name", "garden", "resumed"),
    [
        ("two-rings", "two-rings", False),
        ("two-rings-finished", "two-rings", False),
        ("one-ring", "one-ring", True),
    ],
)
def test_only_a_frontier_that_was_miscounted_is_counted_afresh(release, name, garden, resumed):
    result = solvers.count(f"{garden}.samon", checkpoint=f"{name}.checkpoint")
    assert result.count == solvers.count(f"{garden}.samon", engine="sat").count > 0
    assert (result.stats["cells_resumed"] > 0) == resumed
