import threading
from pathlib import Path

import pytest

import solvers
from puzzles.errors import PuzzleError, PuzzleWarning
from solvers.core.inquiry import EngineFault
from solvers.families.packing.interlocking import search
from tests.support.brute_cuts import STEPS, distinct_assemblies, is_connected, level_of, moved
from tests.support.cli import run_cli

SMALL = ("generate", "interlocking", "--shape", "4x4x4", "--pieces", 3)
LETTER = "######\n######\n######\n..##..\n..##..\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_keeps_its_promises(packing, assembly, level, holes):
    target, pieces = set(packing.target), [placed.cells for placed in assembly.pieces]
    hidden = target.intersection(*(moved(target, step) for step in STEPS))
    assert hidden <= packing.optional
    assert len(target) - sum(map(len, pieces)) == holes
    assert all(map(is_connected, pieces))
    assert 3 * len(pieces) * min(map(len, pieces)) >= len(target) - holes
    assert level_of(pieces) == level
    assert distinct_assemblies(target, packing.optional, [piece.cells for piece in packing.pieces]) == 1


@pytest.mark.parametrize(
    ("shape", "pieces", "level", "holes"),
    [("4x4x4", 3, 6, 1), ("4x4x4", 4, 4, 3), ("3x4x5", 2, 2, 2), ("3x3x3", 4, 1, 0), ("3x3x3", 5, 1, 1)],
)
def test_brute_force_agrees_with_what_is_written(shape, pieces, level, holes):
    result = solvers.generate_interlocking(shape, pieces=pieces, level=level, holes=holes, out="cut.toml")
    assert (result.status, result.files, len(result.sizes)) == ("solved", ("cut.toml",), pieces)
    assert result.level >= level
    assert solvers.load("cut.toml") == result.subject
    assert_keeps_its_promises(result.subject, result.solution, result.level, holes)


def test_cuts_with_a_second_assembly_are_passed_over():
    result = solvers.generate_interlocking("3x3x3", pieces=6, level=1, holes=0)
    assert result.stats["ambiguous_cuts"] > 0
    assert solvers.count(result.subject, engine="sat").count == 1


def test_a_logo_is_cut_from_a_flat_picture():
    Path("letter.txt").write_text(LETTER)
    result = solvers.generate_interlocking("letter.txt", thickness=3, pieces=3, level=4)
    assert len(result.subject.target) == 3 * LETTER.count("#")
    assert_keeps_its_promises(result.subject, result.solution, result.level, 1)


@pytest.mark.slow
def test_a_large_shape_grows_from_a_mechanism_in_its_corner():
    result = solvers.generate_interlocking("9x9x9", pieces=4, level=6)
    assert result.level >= 6
    assert_keeps_its_promises(result.subject, result.solution, result.level, 1)


def test_holes_that_cannot_be_hidden_are_warned_of():
    with pytest.warns(PuzzleWarning, match="holes may show"):
        result = solvers.generate_interlocking("2x4x4", pieces=3, level=2)
    assert len(result.subject.optional) == 1
    assert_keeps_its_promises(result.subject, result.solution, result.level, 1)


def test_the_seed_alone_decides_the_file():
    def written(*options):
        assert run_cli(*SMALL, "--level", 6, "--out", "cut.toml", "--force", *options).code == 0
        return Path("cut.toml").read_text()

    assert (
        written("--seed", 5, "--workers", 1) == written("--seed", 5, "--workers", 3) != written("--seed", 6)
    )


@pytest.mark.slow
def test_later_attempts_give_the_same_puzzle_on_threads_and_on_a_cluster():
    pytest.importorskip("distributed")
    results = [
        solvers.generate_interlocking("4x4x4", pieces=3, level=9, seed=0, **where)
        for where in ({"workers": 1}, {"workers": 2}, {"workers": 2, "cluster": "local"})
    ]
    assert results[0].stats["attempts"] > 1
    assert results[0].subject == results[1].subject == results[2].subject


def test_the_best_so_far_is_saved_when_time_runs_out():
    solvers.generate_interlocking("4x4x4", pieces=3, level=2)  # Compiling must not use up the time.
    ran = run_cli(*SMALL, "--level", 99, "--time-limit", 2, "--workers", 1, "--out", "best.toml", "--json")
    assert (ran.code, ran.json["status"], ran.json["files"]) == (3, "stopped", ["best.toml"])
    assert f"level {ran.json['level']}, not 99" in ran.json["reason"]
    assert solvers.disassemble("best.toml").level == ran.json["level"]


def test_with_no_time_nothing_is_saved():
    ran = run_cli(*SMALL, "--level", 2, "--time-limit", 0, "--out", "cut.toml")
    assert ran.code == 3
    assert "no puzzle was found" in ran.out
    assert not Path("cut.toml").exists()


def test_an_interrupt_keeps_the_best_so_far_and_leaves_no_thread():
    def interrupt_once_saved(_progress):
        if Path("best.toml").exists() and threading.current_thread() is threading.main_thread():
            raise KeyboardInterrupt

    threads = threading.active_count()
    with pytest.raises(solvers.Interrupted) as interrupt:
        solvers.generate_interlocking(
            "4x4x4", pieces=3, level=99, out="best.toml", workers=2, progress=interrupt_once_saved
        )
    assert solvers.load("best.toml") == interrupt.value.result.subject
    assert threading.active_count() == threads


def test_a_level_that_the_disassembler_denies_is_never_written(monkeypatch):
    def boastful(*arguments, honest=search.attempt):
        return (candidate._replace(level=candidate.level + 1) for candidate in honest(*arguments))

    monkeypatch.setattr(search, "attempt", boastful)
    with pytest.raises(EngineFault, match="does not confirm"):
        solvers.generate_interlocking("4x4x4", pieces=3, level=2, out="cut.toml", workers=1)
    assert not Path("cut.toml").exists()


@pytest.mark.parametrize(
    ("shape", "holes", "advice"), [("4x4x4", 0, "--holes 1"), ("1x9x9", 1, "--thickness")]
)
def test_the_impossible_is_answered_at_once_with_what_to_relax(shape, holes, advice):
    ran = run_cli(*SMALL, "--shape", shape, "--holes", holes, "--level", 2, "--out", "cut.toml")
    assert ran.code == 1
    assert advice in ran.out
    assert not Path("cut.toml").exists()


def test_a_file_is_replaced_only_by_force():
    Path("mine.toml").write_text("precious")
    ran = run_cli(*SMALL, "--level", 2, "--out", "mine.toml")
    assert (ran.code, Path("mine.toml").read_text()) == (2, "precious")
    assert "--force" in ran.err


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"pieces": 1}, "from 2 to 20"),
        ({"pieces": 21}, "from 2 to 20"),
        ({"level": 0}, "1 or more"),
        ({"holes": -1}, "0 or more"),
        ({"holes": 62}, "no room"),
        ({"rule": "wide-rake"}, "does not apply"),
        ({"shape": "apart.txt"}, "2 separate parts"),
    ],
)
def test_a_bad_request_is_refused(settings, cause):
    Path("apart.txt").write_text("###.###")
    with pytest.raises(PuzzleError, match=cause):
        solvers.generate_interlocking(**{"shape": "4x4x4", "pieces": 3, "level": 2} | settings)
