"""A certificate that one release wrote verifies in every later one."""

import json

import pytest

from solvers import verify
from solvers.proofs.formulas import VERSIONS
from solvers.proofs.rejection import Rejected
from tests.solvers.proofs.frozen import FIXTURES, fingerprint
from tests.support.outside import outside_checker_accepts

ADVICE = """
This change would strand the certificates that people already hold. Do not redo the fixtures.
`verify` must go on deriving the same formula, clause for clause, from the same puzzle file and claim.
That depends on the readers, encoders/, the order of placements, and constraints/{model,cnf,sums,formula}.py.
Either undo the change, or add a version:
  1. keep a copy of the code as it was, and make the old version in solvers/proofs/formulas.py call that;
  2. add the next number to VERSIONS there, for the new code;
  3. run `python -m tests.solvers.proofs.frozen` to record the new version beside the old.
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


@pytest.mark.parametrize("version", VERSIONS)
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
