import multiprocessing

import pytest

import solvers
from solvers import PuzzleWarning
from solvers.runtime.run import Run
from tests.support.cli import run_cli


def test_processes_give_the_same_results_in_the_same_order(written, no_threads_left):
    sources = [f"garden-{rows}x3" for rows in range(1, 8)]
    sources += [written("bad.samon", "..\n.."), written("lone.dlx", "a | x\na\nx\n"), "no-such-thing"]

    def outline(workers):
        with pytest.warns(PuzzleWarning, match="lone.dlx"):
            results = list(solvers.each(solvers.count, sources, engine="sat", workers=workers))
        return [(result.puzzle, result.status, result.to_json().get("count")) for result in results], results

    (alone, _), (shared, results) = outline(1), outline(2)
    assert shared == alone
    assert [status for _, status, _ in shared[-3:]] == ["error", "solved", "error"]
    assert results[0].stats["workers"] == 1
    assert not multiprocessing.active_children()


def test_an_abandoned_batch_leaves_no_process(no_threads_left):
    results = solvers.each(solvers.count, ["garden-2x2"] + ["garden-9x9"] * 8, engine="sat", workers=2)
    assert next(results).count == 2
    results.close()
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("levels", [50, pytest.param(10_000, marks=pytest.mark.slow)])
def test_one_bad_file_in_a_folder_spoils_no_other(levels, written, tmp_path):
    for number in range(levels):
        written(f"庭/{number:05}.samon", "...\n.." if number == 17 else "...\n.#.\nG.#")
    ran = run_cli("unique", tmp_path / "庭", "--json")
    assert ran.code == 2
    assert [line.get("verdict") for line in ran.lines] == ["none"] * 17 + [None] + ["none"] * (levels - 18)
    assert "00017.samon, line 2" in ran.err


@pytest.mark.slow
def test_quick_puzzles_that_go_in_portions_keep_their_order():
    sources = [f"garden-{1 + number % 3}x{2 + number % 2}" for number in range(300)]
    alone, shared = (solvers.each(solvers.count, sources, engine="sat", workers=each) for each in (1, 2))
    assert [(each.puzzle, each.count) for each in shared] == [(each.puzzle, each.count) for each in alone]


@pytest.mark.slow
def test_a_long_list_gives_what_its_puzzles_give_alone(written, monkeypatch):
    monkeypatch.setattr(Run, "is_one_of_many", False)
    example = solvers.load("sudoku")
    whole = "".join(example.clues.get(cell, ".") for cell in example.cells)
    lines = [whole, "." * 27 + whole[27:], "11" + whole[2:], whole.translate(str.maketrans("12", "21"))]
    alone = [solvers.unique(solvers.loads(line), engine="sat").to_json() for line in lines]
    assert [result["verdict"] for result in alone] == ["unique", "multiple", "none", "unique"]
    file = written("list.sdm", "\n".join(lines * 25))
    listed = run_cli("unique", file, "--json", "--workers", "1").lines
    assert [result["solutions"] for result in listed] == [result["solutions"] for result in alone] * 25
