"""A true claim that one release certified verifies in every other, and a false one in none.

The fixtures were written by the releases. Never edit them. There are more in tests/promises.
"""

import shutil
from pathlib import Path

import pytest

import solvers
from solvers import load, loads, solve, unique, verify
from solvers.families import family_of
from solvers.proofs import verifying
from tests.solvers.exports.samples import STONE
from tests.solvers.proofs.test_tampering import amend, rejection, rewrite
from tests.support.cli import run_cli
from tests.support.encoders import change_encoder
from tests.support.outside import outside_checker_accepts

CERTIFICATES = sorted(claim.parent for claim in Path(__file__).parent.glob("fixtures/*/*/claim.json"))
REFUTATIONS = [each for each in CERTIFICATES if (each / "proof.drat").exists()]
EARLIER = {"version": 2, "revision": 1, "release": None}
PARITY = ".....\n.....\n.G..."


def name_of(folder):
    return f"{folder.parent.name}/{folder.name}"


@pytest.mark.parametrize("stored", CERTIFICATES, ids=name_of)
def test_a_stored_certificate_verifies(stored):
    result = verify(stored)
    assert (result.valid, result.reason) == (True, None)


@pytest.mark.parametrize("stored", REFUTATIONS, ids=name_of)
def test_a_stored_certificate_outlives_its_encoder(stored, monkeypatch):
    change_encoder(monkeypatch, family_of(load(next(stored.glob("puzzle.*")))))
    result = verify(stored)
    assert (result.valid, result.reason, result.proved_afresh) == (True, None, True)


@pytest.mark.slow
@pytest.mark.parametrize("stored", REFUTATIONS, ids=name_of)
def test_a_stored_certificate_passes_an_outside_checker(stored):
    assert outside_checker_accepts(stored)


def test_todays_certificate_is_proved_afresh_only_by_another_release(folder, monkeypatch):
    written_by = solvers.__version__
    before = {path: path.read_bytes() for path in folder.iterdir()}
    change_encoder(monkeypatch, family_of(loads(STONE)))
    assert "formula.cnf" in rejection(folder)
    monkeypatch.setattr("solvers.runtime.version.RELEASE", "99.0.0")
    ran = run_cli("verify", folder)
    assert ran.code == 0
    assert f"proved afresh, since release {written_by}" in ran.out
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_the_stored_proof_is_checked_while_the_formula_is_todays(folder):
    amend(folder, **EARLIER)
    result = verify(folder)
    assert (result.valid, result.release, result.proved_afresh) == (True, "1.1.0", False)
    rewrite(folder / "proof.drat", lambda text: text[: len(text) // 2])
    assert "the proof" in rejection(folder)


def test_cuts_of_another_encoding_are_found_again(folder):
    amend(folder, **EARLIER, cuts=[{"circuit": 5, "inside": [900], "outside": 2}])
    result = verify(folder)
    assert (result.valid, result.proved_afresh) == (True, True)


@pytest.mark.parametrize("release", [EARLIER, {"version": 1, "release": None}, {"release": "99.0.0"}])
@pytest.mark.parametrize(
    "lie", [{"claim": "unique"}, {"claim": "unsolvable", "solution": None, "cost": None}]
)
def test_a_false_claim_gains_nothing_by_naming_another_release(folder, release, lie):
    amend(folder, **release, **lie)
    (folder / "formula.cnf").write_text("p cnf 1 2\n1 0\n-1 0\n")
    (folder / "proof.drat").write_text("0\n")
    assert "found a solution that the claim rules out" in rejection(folder)


def test_a_solver_that_lies_afresh_is_caught(folder, monkeypatch):
    amend(folder, **EARLIER, claim="unique")
    monkeypatch.setattr(verifying, "needed_cuts", lambda *_: ())
    monkeypatch.setattr(verifying, "refutation", lambda *_: [b"0\n"])
    assert "the proof" in rejection(folder)


def test_an_argument_that_this_release_lacks_is_replaced(tmp_path, monkeypatch):
    solve(loads(PARITY), proof=tmp_path)
    amend(tmp_path, argument={"kind": "colouring"})
    assert "does not hold" in rejection(tmp_path)
    amend(tmp_path, **EARLIER)
    assert "parity" in verify(tmp_path).grounds
    monkeypatch.setattr(type(family_of(loads(PARITY))), "obstacle", lambda *_: None)
    assert "a new proof" in verify(tmp_path).grounds
    (tmp_path / "puzzle.samon").write_text(".....\n.....\nG....")
    assert "found a solution" in rejection(tmp_path)


def test_a_limit_on_proving_afresh_gives_no_verdict(folder):
    amend(folder, **EARLIER, cuts=[{"circuit": 5, "inside": [900], "outside": 2}])
    result = verify(folder, time_limit=0)
    assert (result.status, result.valid) == ("stopped", None)


def test_a_genre_that_is_not_known_is_neither_accepted_nor_rejected(tmp_path):
    unique("akari", proof=tmp_path / "akari")
    own = shutil.copytree(tmp_path / "akari", tmp_path / "own")
    rewrite(own / "puzzle.pencil", lambda text: text.replace("genre: akari", "genre: lanterns"))
    ran = run_cli("verify", own)
    assert ran.code == 2
    assert "unknown genre 'lanterns'" in ran.err
