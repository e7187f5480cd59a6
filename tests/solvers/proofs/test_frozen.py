"""A certificate that one release wrote verifies in every later one."""

import json

import pytest

from solvers import Unsupported, loads, unique, verify
from solvers.families.cover import FAMILY
from solvers.proofs.claim import Rejected
from tests.solvers.proofs.frozen import FIXTURES, fingerprint
from tests.support.outside import outside_checker_accepts

ADVICE = """
This change would strand the certificates that people already hold. Do not redo the fixtures.
`verify` must go on deriving the same formula, clause for clause, from the same puzzle file and claim.
That depends on the readers, encoders/, the order of placements, and constraints/.
To improve an encoder, keep its old form and append that to the family's `earlier_encoders`.
To change the lowering, raise `VERSION` in solvers/proofs/claim.py, have `derive` keep the old lowering for
older claims, and run `python -m tests.solvers.proofs.frozen` to record the new version beside the old.
An argument must keep its kind too, so a new cheap test goes after a family's other obstacles.
"""
CERTIFICATES = sorted(claim.parent for claim in FIXTURES.glob("*/*/claim.json"))


def name_of(folder):
    return f"{folder.parent.name}/{folder.name}"


@pytest.mark.parametrize("folder", CERTIFICATES, ids=name_of)
def test_a_stored_certificate_still_verifies(folder):
    result = verify(folder)
    assert result.valid, f"{result.reason}\n{ADVICE}"


@pytest.mark.slow
@pytest.mark.parametrize(
    "folder", [each for each in CERTIFICATES if (each / "proof.drat").exists()], ids=name_of
)
def test_a_stored_certificate_passes_an_outside_checker(folder):
    assert outside_checker_accepts(folder)


@pytest.mark.parametrize("version", [1, 2])
def test_what_verify_derives_has_not_changed(version, tmp_path):
    lines = (FIXTURES / f"version-{version}" / "fingerprints.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) > 50
    for number, record in enumerate(map(json.loads, lines), 1):
        (tmp_path / record["claim"]["puzzle"]).write_text(record["text"], encoding="utf-8")
        try:
            derived = fingerprint(record["claim"], tmp_path)
        except Rejected as rejection:
            derived = str(rejection)
        assert derived == record["fingerprint"], f"line {number}, a {record['claim']['puzzle']}\n{ADVICE}"


def test_a_certificate_outlives_its_encoder(tmp_path, monkeypatch):
    cover = loads("a b\na\nb\n", "dlx")
    unique(cover, proof=tmp_path / "old")
    first = FAMILY.encode

    def improved(problem, question):
        encoding = first(problem, question)
        encoding.model.clause([encoding.model.variable(answer=False)])
        return encoding

    with monkeypatch.context() as release:
        release.setattr(type(FAMILY), "encode", staticmethod(improved))
        assert not verify(tmp_path / "old").valid
        release.setattr(type(FAMILY), "earlier_encoders", [first])
        unique(cover, proof=tmp_path / "new")
        assert json.loads((tmp_path / "new" / "claim.json").read_text())["revision"] == 2
        assert verify(tmp_path / "old").valid
        assert verify(tmp_path / "new").valid
    with pytest.raises(Unsupported, match="revision 2"):
        verify(tmp_path / "new")
