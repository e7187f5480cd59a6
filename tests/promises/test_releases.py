"""Programs that follow a release's manual work in every later one, but for what breaks.toml lists.

Each folder here holds what the release that it is named for offered and wrote. Never edit one: add the next.
"""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import solvers
from tests.promises.interface import key_paths, parameters_of
from tests.support.cli import ROOT, run_cli

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/interface.json"))
BREAKS = tomllib.loads((HERE / "breaks.toml").read_text(encoding="utf-8")).get("break", [])
BROKEN_NAMES = {name for each in BREAKS for name in each.get("names", [])}
REWRITES = [pair for each in BREAKS for pair in each.get("rewrite", [])]


def upgraded(path):
    text = path.read_text(encoding="utf-8")
    for old, new in REWRITES:
        text = text.replace(old, new)
    return text


def broken_names(release):
    promises = json.loads((release / "interface.json").read_text())
    for each in BREAKS:
        for command, flags in each.get("flags", {}).items():
            if command in promises:
                promises[command] = [flag for flag in promises[command] if flag.strip("*=") not in flags]
    return {name for name, promised in promises.items() if not takes(parameters_of(name), promised)}


def takes(today, promised):
    """Whether every call that suited the promised parameters suits today's."""
    if today is None:
        return False
    in_order = [each for each in promised if not each.startswith("*")]
    if len(today) < len(in_order):
        return False
    if any(new not in (old, f"{old}=") for old, new in zip(in_order, today, strict=False)):
        return False
    offered = {each.lstrip("*") for each in today}
    named = {each.lstrip("*") for each in promised}
    if any(each not in offered and f"{each}=" not in offered for each in named):
        return False
    required = {each for each in offered if not each.endswith("=")}
    return not promised or required <= named


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(request.param / "files", tmp_path / "files"))
    return request.param


def test_every_name_in_its_manual_takes_the_arguments_that_it_took(release):
    assert broken_names(release) - BROKEN_NAMES == set()


def test_each_listed_break_is_real_and_has_its_upgrade_step():
    sections = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").split("\n### ")
    steps = " ".join(word for each in sections if each.startswith("Upgrading") for word in each.split())
    assert [each["step"] for each in BREAKS if each["step"] not in steps] == []
    assert BROKEN_NAMES - set().union(*map(broken_names, RELEASES)) == set()
    stored = [release / name for release in RELEASES for name in ("programs.md", "commands.jsonl")]
    texts = "".join(path.read_text(encoding="utf-8") for path in stored)
    assert [old for old, _ in REWRITES if old not in texts] == []


def test_the_programs_in_its_manual_run(release, monkeypatch):
    """In a process of their own, since one of them registers a genre."""
    Path("programs.md").write_text(upgraded(release / "programs.md"), encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    script = "from tests.support.manual import Path, run_examples; run_examples(Path('programs.md'))"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr


def test_its_commands_on_its_files_give_the_same_json(release):
    for record in map(json.loads, upgraded(release / "commands.jsonl").splitlines()):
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
