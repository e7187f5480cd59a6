import os
import shutil
import subprocess
import sys

import pytest

from tests.support.cli import ROOT

HELPER = "from solvers.runtime.kernel import inlined\n\n@inlined\ndef factor():\n    return {}\n"
KERNELS = """import numpy as np
from solvers.helper import factor
from solvers.runtime.kernel import kernel

INTERPRETABLE = True

@kernel
def scaled(number):
    return number * factor()

@kernel
def counted(size):
    if size < 0:
        raise ValueError("no such size")
    return np.arange(size)
"""


@pytest.fixture
def run(written, tmp_path):
    """Prints an expression in a new process, and whether that process compiled."""
    for package in ("solvers/runtime", "puzzles"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    written("solvers/__init__.py", "")
    written("solvers/sample.py", KERNELS)
    written("solvers/helper.py", HELPER.format(2))

    def run(expression, before="", **variables):
        program = f"import sys\nfrom solvers.sample import *\n{before}\n"
        program += f"print({expression}, 'solvers.runtime.compiler' in sys.modules)"
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "kept"), "PYTHONPATH": ""} | variables
        command = [sys.executable, "-B", "-c", program]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    return run


def test_a_stored_kernel_runs_without_numba(run):
    assert run("scaled(10)") == "20 True"
    assert run("scaled(10), 'numba' in sys.modules") == "20 False False"


@pytest.mark.slow
def test_a_kernel_is_kept_until_its_helper_changes_or_its_entry_is_damaged(run, written, tmp_path):
    assert run("scaled(10)") == "20 True"
    written("solvers/helper.py", HELPER.format(3))
    assert run("scaled(10)") == "30 True"
    (entry,) = (tmp_path / "kept").rglob("*.nbc")
    for damaged in (entry.read_bytes()[:-100], b""):
        entry.write_bytes(damaged)
        assert [run("scaled(10)"), run("scaled(10)")] == ["30 True", "30 False"]


@pytest.mark.slow
def test_a_program_that_outlives_an_upgrade_stores_no_old_code_for_the_new_source(run):
    upgrade = f"import pathlib; pathlib.Path('solvers/helper.py').write_text({HELPER.format(3)!r})"
    assert run("scaled(10)", upgrade) == "20 True"
    assert run("scaled(10)") == "30 True"


@pytest.mark.slow
def test_code_is_not_used_for_other_types_or_another_processor(run):
    assert run("scaled(10)") == "20 True"
    assert run("scaled(10), scaled(0.25), scaled(10)") == "20 0.5 20 True"
    assert run("scaled(0.25), scaled(10)") == "0.5 20 False"
    assert run("scaled(10)", NUMBA_CPU_NAME="generic") == "20 True"


@pytest.mark.slow
def test_stored_code_allocates_and_raises(run):
    refusal = "try: counted(-1)\nexcept ValueError as error: print(error)"
    assert run("counted(3)", refusal) == "no such size\n[0 1 2] True"
    assert run("counted(3)", refusal) == "no such size\n[0 1 2] False"


@pytest.mark.slow
def test_kernels_run_where_nothing_can_be_written(run, written):
    blocked = str(written("a-file", "") / "kept")
    assert [run("scaled(10)", NUMBA_CACHE_DIR=blocked) for _ in range(2)] == ["20 True"] * 2


@pytest.mark.slow
def test_a_kernel_that_was_slow_to_interpret_is_compiled_by_the_next_run(run):
    all_slow = "from solvers.runtime import interpreter as i; i.Kernel.interprets = True; i._SLOW_SECONDS = 0"
    assert [run("scaled(10)", all_slow) for _ in range(3)] == ["20 False", "20 True", "20 False"]
