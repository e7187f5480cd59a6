"""Inputs that once got a wrong answer, or a wrong refusal, each with the right one."""

import gzip
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import solvers
from constraints import Model
from solvers import EngineFault, PuzzleError, PuzzleWarning, load, loads
from solvers.families.garden.sweep.quick_count import QuickCounter
from solvers.families.garden.sweep.search import SweepSearch
from tests.support.cli import ROOT, finish, run_cli, start_cli
from tests.support.samples import GARDEN, PACKING

FAULTS = Path(__file__).parent / "faults"
ENGINES = ["native", "sat", "cpsat"]


@pytest.fixture(autouse=True)
def among_the_inputs(monkeypatch):
    monkeypatch.chdir(FAULTS)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("name", "rakings"),
    [("wrong-count", 9), ("false-unsolvable", 6), ("false-unique", 2), ("remark_on_north_row", 52)],
)
def test_gardens(name, rakings, engine):
    garden = load(f"{name}.samon")
    assert solvers.count(garden, engine=engine).count == rakings
    assert solvers.unique(garden, engine=engine).verdict == "multiple"
    assert QuickCounter(garden.rows, garden.columns).read(garden).rakings == rakings


@pytest.mark.parametrize("engine", ENGINES)
def test_par_with_three_ripple_stones(engine):
    result = solvers.count("false-par.samon", optimal=True, engine=engine)
    assert (result.cost, result.count) == (28, 3)
    assert solvers.unique("false-par.samon", engine=engine).verdict == "multiple"


@pytest.mark.parametrize(
    ("arguments", "key", "values"),
    [
        ("solve two_boards.txt", "cost", [14, 9]),
        ("solve remark_on_first_board.slide", "cost", [8, 9, 10]),
        ("solve size_line.txt --goal blank-last", "cost", [8]),
        ("solve snail.slide", "cost", [13]),
        ("solve snail.slide --goal spiral", "cost", [13]),
        ("solve numbered_list.txt", "cost", [9, 10, 11]),
        ("solve packed_digits.txt", "cost", [10]),
        ("count matrix.csv", "count", [2]),
        ("count small.cnf", "count", [4]),
        ("count slash_comments.dlx", "count", [2]),
    ],
)
def test_files(arguments, key, values):
    ran = run_cli(*arguments.split(), "--json")
    assert (ran.code, [line[key] for line in ran.lines]) == (0, values)


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ("solve start_then_goal.txt", 2, "write 'goal:'"),
        (
            "solve numbered_sixteen.txt",
            1,
            "write 'size: RxC' above it if it has several rows, or remove any extra",
        ),
        ("check ways_board.slide ways.txt", 0, "read as moves of the tiles"),
        ("solve two_corners.def", 2, "no kind of puzzle that we read"),
        ("unique no-assembly.burr --separable", 1, "a full search finds no assembly"),
        ("disassemble no-assembly.burr --separable", 1, "a full search finds no assembly"),
        ("solve five-stones --engine sat --param nosuch=1", 2, "no parameter 'nosuch'"),
    ],
)
def test_causes(arguments, code, said):
    ran = run_cli(*arguments.split())
    assert ran.code == code and said in ran.out + ran.err


@pytest.mark.parametrize(
    ("text", "extension", "count"),
    [
        ("p cnf 2 1\n1 2 0\n", "cnf", 3),
        ("p cnf 2 1\n1 2 0\n", "txt", 3),
        ("c p show 1 0\np cnf 2 1\n1\n2 0\n%\n0\n", "slide", 2),
        ("# a rota\nam pm\nam\n# the rest\npm\nam pm\n", "dlx", 2),
        ("# am pm\nam pm\nam\npm\n", "", 1),
        ("#0 #1\n#0\n#1\n#1 #0\n", "dlx", 2),
        ("Rota\nam;pm\n1;0\n0;1\n;\n1;1\n", "csv", 2),
        ("1.0e+00 0.0e+00 0.0e+00\n0.0e+00 1.0e+00 1.0e+00\n", "txt", 1),
        ("[[1, 0],\n [0, 1]]", "", 1),
        ("genre: garden\n... // north\nG.. ; south\n", "dlx", 3),
    ],
)
def test_further_forms(text, extension, count):
    assert solvers.count(loads(text, extension)).count == count


@pytest.mark.parametrize(
    "text",
    [
        "250\n148\n367",
        "25_/148/367",
        "3 3\n2 5 0\n1 4 8\n3 6 7",
        "3x3\n2 5 0 1 4 8 3 6 7",
        "2 5 0 ; top\n1 4 8\n3 6 7",
    ],
)
def test_further_forms_of_a_board(text):
    assert loads(text) == load("packed_digits.txt")


def test_a_length_may_follow_each_board(written):
    with pytest.warns(PuzzleWarning, match="column 10"):
        boards = solvers.load_all(written("a.txt", "1 0 2 3 4 5 6 7 8 1\n1 2 0 3 4 5 6 7 8 2\n"))
    assert [solvers.solve(board).cost for board in boards] == [1, 2]


SUDOKU = "530070000 600195000 098000060 800060003 400803001 700020006 060000280 000419005 000080079"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".... north side\n....\nG...", "both words and a row"),
        ("north ....\n....\nG...", "before a title"),
        ("easy 1 0 2 3 4 5 6 7 8\n1 2 0 3 4 5 6 7 8", "both words and a row"),
        ("1 1 0 2 3 4 5 6 7 8", "column 1"),
        ("1 6 2 7 3 4 8 5 0\n3 1 5 6 2 4 7 0 7", "the board has"),
        ("p cnf 2 2\n1 2 0\n", "DIMACS"),
        ("#N/A,0,1\n0,1,0\n1,0,1\n1,1,0\n", "only 0 and 1"),
        ("#a b\n#a\n#c b\n", "no line of items"),
    ],
)
def test_nothing_is_guessed(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        loads(text, "txt")


@pytest.mark.parametrize(
    "text",
    [
        SUDOKU.replace(" ", ""),
        SUDOKU.replace(" ", "\n"),
        SUDOKU.replace(" ", "\n").replace("0", "."),
        "\n".join(map(" ".join, SUDOKU.split())),
    ],
)
def test_a_sudoku_is_taken_for_nothing_else(text):
    (solution,) = solvers.unique(loads(text, "txt")).solutions
    assert solution.to_json()["cells"][0] == [5, 3, 4, 6, 7, 8, 9, 1, 2]


@pytest.mark.parametrize(("ways", "who"), [("UL", "tiles"), ("d, r", "blank"), ("↓→", "blank")])
def test_directions_alone(ways, who, written):
    with pytest.warns(PuzzleWarning, match=f"moves of the {who}"):
        assert solvers.check("ways_board.slide", written("ways.txt", ways)).valid


def test_a_start_that_either_could_have_made_must_say_which(written):
    with pytest.raises(PuzzleError, match="'tiles:' or 'blank:'"):
        solvers.hint("ways_board.slide", written("ways.txt", "up"))
    assert solvers.hint("ways_board.slide", written("ways.txt", "blank: down")).next == 8


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Tom’s “best”", "cp1252"), ("Œuvre €5", "utf-8"), ("Сад 3×4", "utf-8"), ("枯山水の庭", "cp932")],
)
def test_a_title_is_read_whole(name, encoding):
    assert loads(GARDEN.replace("Garden", name).encode(encoding)).name == name


def test_burrtools_files_of_version_3_and_names_that_xml_forbids(tmp_path):
    path = tmp_path / "a.xmpuzzle"
    solvers.export(replace(load("soma"), name="a\ufffeb"), path)
    later = gzip.decompress(path.read_bytes()).replace(b'version="2"', b'version="3"')
    assert solvers.count(loads(later)).count == 240


def test_a_cost_that_free_helpers_can_reach_is_refused_a_certificate(tmp_path):
    model = Model()
    model.minimize([(2, model.variable()), (2, model.variable(answer=False))])
    assert solvers.unique(model, cost=2).verdict == "unique"
    with pytest.raises(solvers.Unsupported, match="--max-cost"):
        solvers.unique(model, cost=2, proof=tmp_path)


def test_a_key_of_a_given_part_is_never_ignored():
    model = Model()
    model.variable()
    assert solvers.count(model, given={"true": [], "false": [1]}).count == 1
    with pytest.raises(PuzzleError, match="'flase'"):
        solvers.count(model, given={"true": [], "flase": [1]})


@pytest.mark.parametrize(
    "text",
    [
        "Stopped on time (no integer solution - continuous used) - objective value 0\n 0 x1 1 0\n",
        "Stopped on iterations - objective value 0.5\n 0 x1 0.5 0\n",
    ],
)
def test_a_relaxation_is_no_answer(text, written):
    ran = run_cli("decode", "garden-3x3", written("cbc.txt", text))
    assert ran.code == 2 and "holds no answer" in ran.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a" + ".a" * 16_000 + " = 1", "dots"),
        ("[a" + ' . "a"' * 9_000 + "]", "dots"),
        ("a\r" * 1_000_002, "lines"),
    ],
    ids=["dotted key", "dotted table", "lines that end in CR"],
)
def test_limits(text, cause):
    with pytest.raises(PuzzleError, match=f"too many {cause}"):
        loads(text, "toml" if cause == "dots" else "dlx")


def test_many_equal_pieces_get_a_short_warning():
    with pytest.warns(PuzzleWarning, match="and 494 more have the same shape") as caught:
        loads(PACKING + '[[piece]]\nshape = "#"\n' * 500)
    assert len(str(caught[0].message)) < 200


@pytest.mark.parametrize("puzzle", ["five-stones", "soma"])
def test_check_reads_what_solve_printed_on_a_japanese_console(puzzle, written):
    printed = finish(
        start_cli("solve", puzzle, "--engine", "sat", environment={"PYTHONIOENCODING": "cp932"})
    ).out
    assert printed.isascii()
    assert solvers.check(puzzle, written("printed.txt", printed)).valid


def test_a_refused_rename_is_tried_again(tmp_path, monkeypatch):
    refusals, rename = [PermissionError(13, "in use")] * 2, os.replace

    def reluctant(*paths):
        if refusals:
            raise refusals.pop()
        rename(*paths)

    monkeypatch.setattr(os, "replace", reluctant)
    assert solvers.count("garden-4x4", checkpoint=tmp_path / "count.json").count == 52
    assert not refusals


@pytest.mark.slow
def test_a_script_with_no_main_guard_starts_a_local_cluster(written):
    script = written(
        "job.py", 'import solvers\nprint(solvers.count("soma", cluster="local", workers=1).count)'
    )
    done = subprocess.run(
        [sys.executable, script], capture_output=True, env=os.environ | {"PYTHONPATH": str(ROOT)}
    )
    assert (done.stdout.split(), done.returncode) == ([b"240"], 0)


@pytest.mark.slow
def test_runs_that_are_too_short_to_compile_still_get_further(tmp_path):
    arguments = ("count", "garden-5x5", "--time-limit", 1.5, "--json")
    runs = (finish(start_cli(*arguments, environment={"NUMBA_CACHE_DIR": str(tmp_path)})) for _ in range(12))
    for ran in runs:
        assert "Traceback" not in ran.err and ran.code in (0, 3)
        if ran.code == 0:
            break
    assert ran.json["count"] == 824


@pytest.mark.parametrize(
    ("arguments", "second"),
    [
        ("unique five-stones", "sat"),
        ("unique blue-burr --engine sat", "native"),
        ("count garden-4x4 --by-cost --engine cpsat", "native"),
        ("solve snail.slide", "sat"),
        ("count small.cnf", "native"),
    ],
)
def test_a_cross_check_names_the_second_engine(arguments, second):
    ran = run_cli(*arguments.split(), "--cross-check", "--json")
    assert (ran.code, ran.json["cross_check"]) == (0, second)


@pytest.mark.parametrize("verb", [solvers.unique, solvers.count, solvers.solve])
def test_a_cross_check_fails_loudly(verb, monkeypatch):
    for method in ("solutions", "improve"):
        monkeypatch.setattr(SweepSearch, method, lambda *_: (nothing for nothing in ()))
    monkeypatch.setattr(SweepSearch, "count", lambda *_: 0)
    with pytest.raises(EngineFault, match=r"disagree.*on native.*on sat"):
        verb("five-stones", cross_check=True)


def test_a_stopped_cross_check_claims_nothing():
    def stop(progress):
        if progress.label.startswith("Cross-checking"):
            raise solvers.Stopped("enough")

    result = solvers.unique("five-stones", cross_check=True, progress=stop)
    assert (result.status, result.verdict, result.cross_check) == ("stopped", "unknown", None)
