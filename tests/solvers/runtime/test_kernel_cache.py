import os
import shutil
import subprocess
import sys

import pytest

from tests.support.cli import ROOT

HELPER = "from solvers.runtime.kernel import inlined\n\n@inlined\ndef factor():\n    return {}\n"
KERNEL = """from solvers.helper import factor
from solvers.runtime.kernel import kernel

@kernel
def scaled(number):
    return number * factor()
"""
PROGRAM = "from solvers.sample import scaled; print(scaled(10), len(scaled.compiled.stats.cache_hits))"


@pytest.mark.slow
def test_a_kernel_is_kept_until_its_helper_changes_or_its_entry_is_damaged(written, tmp_path):
    for package in ("solvers", "puzzles"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    written("solvers/sample.py", KERNEL)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "kept"), "PYTHONPATH": ""}

    def answer_and_hits():
        command = [sys.executable, "-B", "-c", PROGRAM]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    written("solvers/helper.py", HELPER.format(2))
    assert [answer_and_hits(), answer_and_hits()] == ["20 0", "20 1"]
    written("solvers/helper.py", HELPER.format(3))
    assert answer_and_hits() == "30 0"
    (entry,) = (tmp_path / "kept").rglob("*.nbc")
    entry.write_bytes(entry.read_bytes()[:-100])
    assert [answer_and_hits(), answer_and_hits()] == ["30 0", "30 1"]
