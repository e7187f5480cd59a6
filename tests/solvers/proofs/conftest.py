import shutil

import pytest

from solvers import unique, verify
from solvers.verbs.loading import loads
from tests.solvers.exports.samples import STONE
from tests.support.outside import outside_checker_accepts


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proof")
    assert unique(loads(STONE), optimal=True, engine="sat", proof=folder).verdict == "unique"
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "proof")


@pytest.fixture(params=["alone", pytest.param("with an outside checker", marks=pytest.mark.slow)])
def holds(request):
    def check(folder, claim):
        result = verify(folder)
        assert (result.valid, result.claim, result.reason) == (True, claim, None)
        if request.param == "with an outside checker" and (folder / "formula.cnf").exists():
            assert outside_checker_accepts(folder)
        return result

    return check
