"""What users stored with a release opens whole, and means what it meant.

Each `stored` folder was written by its release. In expected.json, the counts of models and plans are from
brute force. The solutions, and the counts of pencil puzzles, are the release's own.
"""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest

import solvers
from solvers.families import family_of
from solvers.web.drafts import Drafts
from solvers.web.folder import Folder
from solvers.web.sheets import sheet
from tests.support.encoders import change_encoder

STORED = Path(__file__).parent / "1.1.0" / "stored"
EXPECTED = json.loads((STORED / "expected.json").read_text(encoding="utf-8"))


def each_of(kind):
    return pytest.mark.parametrize(("name", "expected"), EXPECTED[kind].items(), ids=list(EXPECTED[kind]))


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    with zipfile.ZipFile(STORED / "certificates.zip") as archive:
        archive.extractall(folder)
    return folder


@each_of("certificates")
def test_a_certificate_verifies(name, expected, certificates):
    result = solvers.verify(certificates / name)
    assert (result.valid, result.reason, result.claim) == (True, None, expected["claim"])


@pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")
@each_of("certificates")
def test_a_certificate_outlives_its_encoder(name, expected, certificates, monkeypatch):
    folder = certificates / name
    change_encoder(monkeypatch, family_of(solvers.load(next(folder.glob("puzzle.*")))))
    result = solvers.verify(folder)
    assert (result.valid, result.reason, result.claim) == (True, None, expected["claim"])
    assert result.proved_afresh or not (folder / "formula.cnf").exists()


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
@each_of("models")
def test_a_model_has_the_solutions_that_it_had(name, expected, engine):
    model = solvers.load(STORED / "models" / name)
    result = solvers.count(model, by_cost=expected["by_cost"] is not None, engine=engine).to_json()
    assert (result["count"], result["by_cost"]) == (expected["count"], expected["by_cost"])
    assert solvers.check(model, expected["solution"]).valid


@each_of("planning")
def test_a_planning_problem_has_the_plans_that_it_had(name, expected):
    problem = solvers.load(STORED / "planning" / name)
    result = solvers.count(problem, max_cost=expected["max_cost"], by_cost=True).to_json()
    assert result["by_cost"] == expected["by_cost"]
    assert solvers.check(problem, expected["solution"]).valid


@each_of("pencil")
def test_a_pencil_file_has_the_solutions_that_it_had(name, expected):
    puzzle = solvers.load(STORED / "pencil" / name)
    assert (puzzle.name, solvers.count(puzzle).count) == (expected["name"], expected["count"])
    assert solvers.check(puzzle, expected["solution"]).valid


@each_of("checkpoints")
def test_a_half_finished_count_continues(name, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED / "checkpoints", tmp_path / "checkpoints"))
    change_encoder(monkeypatch, family_of(solvers.load(expected["puzzle"])))
    result = solvers.count(expected["puzzle"], checkpoint=name, **expected["options"])
    assert result.count == expected["count"]
    assert result.stats.get("cells_resumed", result.stats["tasks_resumed"]) > 1


@pytest.mark.parametrize(
    "origin",
    [{}, {"version": 1}, {"version": 3, "release": solvers.__version__}, {"version": 3, "release": "99.0.0"}],
)
def test_a_false_certificate_that_a_release_accepted_is_rejected(origin, certificates, tmp_path):
    """Two cells that are given one label, but are not neighbours, lie in two regions of its solution."""
    folder = shutil.copytree(certificates / "false-given-regions", tmp_path / "false")
    claim = json.loads((folder / "claim.json").read_text()) | origin
    if origin:
        del claim["revision"]
    (folder / "claim.json").write_text(json.dumps(claim))
    result = solvers.verify(folder)
    assert (result.valid, result.reason) == (False, "the solution does not complete the given part")


@each_of("drafts")
def test_a_draft_is_drawn_and_saves_the_puzzle_that_it_held(name, expected, tmp_path):
    folder = Folder(shutil.copytree(STORED / "editor", tmp_path / "editor"))
    (work,) = (each["work"] for each in Drafts(folder).listed() if each["draft"]["id"] == name)
    assert work["file"] == expected["file"]
    # A pencil puzzle's spots depend on the tool, so its sheet only says where they go.
    assert re.search("data-(spot|grid)", sheet(work["drawing"], 0)["sheet"])
    if expected["text"] is None:
        return
    assert folder.save("saved", work["drawing"], None, [])["file"] == expected["saves_as"]
    saved, meant = solvers.load(folder.root / expected["saves_as"]), solvers.loads(expected["text"])
    assert (saved, saved.name) == (meant, meant.name)
