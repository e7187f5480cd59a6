import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

import solvers
from solvers import PuzzleError
from tests.support.cli import ROOT
from tests.support.samples import queens

STORED = Path(__file__).parent / "checkpoints"
DIES_PART_WAY = """
import sys, psutil, solvers
from solvers.engines.exact_cover import tasks
from solvers.runtime import checkpoint

tasks._SHORTEST_TASK_SECONDS = 1e-6
checkpoint._SAVE_SECONDS = -1
record = checkpoint.TaskLog.record

def record_then_die(book, index, outcome):
    record(book, index, outcome)
    if len(book.outcomes) == 5:
        psutil.Process().kill()

checkpoint.TaskLog.record = record_then_die
solvers.count(sys.argv[1], checkpoint=sys.argv[2], workers=2)
"""


@pytest.mark.parametrize("workers", [1, 3])
def test_a_killed_count_continues_to_the_exact_total(workers, written, tmp_path):
    puzzle, checkpoint = written("queens.dlx", queens(12)), tmp_path / "count.json"
    assert subprocess.run([sys.executable, "-c", DIES_PART_WAY, puzzle, checkpoint], cwd=ROOT).returncode != 0
    result = solvers.count(puzzle, checkpoint=checkpoint, workers=workers)
    assert (result.count, result.stats["tasks_resumed"]) == (14_200, 5)


@pytest.mark.parametrize(
    ("name", "puzzle", "options", "count"),
    [
        ("soma-1.json", "soma", {}, 240),
        ("soma-fixed-1.json", "soma", {"symmetry": "fixed"}, 11_520),
        ("queens-1.json", solvers.loads(queens(9)), {}, 352),
        ("garden-1.json", "garden-5x5", {}, 824),
        ("board-1.json", "eight", {}, 40),
    ],
)
def test_half_finished_checkpoints_of_each_version_continue(name, puzzle, options, count, tmp_path):
    notices = []
    checkpoint = shutil.copy(STORED / name, tmp_path)
    result = solvers.count(puzzle, checkpoint=checkpoint, progress=notices.append, **options)
    assert result.count == count
    assert result.stats.get("cells_resumed", result.stats["tasks_resumed"]) > 0
    assert not any("again" in notice.label for notice in notices)


@pytest.fixture
def checkpoint(tmp_path):
    solvers.count("soma", checkpoint=tmp_path / "count.json")
    return tmp_path / "count.json"


@pytest.mark.parametrize(
    ("puzzle", "options"), [("soma", {"symmetry": "fixed"}), ("blue-burr", {}), ("garden-4x4", {})]
)
def test_another_puzzle_or_question_is_refused(checkpoint, puzzle, options):
    before = checkpoint.read_bytes()
    with pytest.raises(PuzzleError, match="another puzzle or question"):
        solvers.count(puzzle, checkpoint=checkpoint, **options)
    assert checkpoint.read_bytes() == before


def test_a_checkpoint_in_use_is_refused(checkpoint):
    with FileLock(f"{checkpoint}.lock"), pytest.raises(PuzzleError, match="another run"):
        solvers.count("soma", checkpoint=checkpoint)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda stored: json.dumps(stored)[:-20], "damaged"),
        (lambda stored: json.dumps(stored | {"jobs": {}}), "damaged"),
        (lambda stored: json.dumps(stored | {"version": 99}), "later release"),
        (lambda stored: "my thesis", "not a checkpoint"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_and_kept(checkpoint, damage, cause):
    checkpoint.write_text(text := damage(json.loads(checkpoint.read_text())))
    with pytest.raises(PuzzleError, match=cause):
        solvers.count("soma", checkpoint=checkpoint)
    assert checkpoint.read_text() == text
