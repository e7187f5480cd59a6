"""The names, JSON keys and exit codes that scripts depend on."""

import subprocess
import sys

import pytest

import solvers
from solvers.core.inquiry import Inquiry
from solvers.families import extensions
from tests.support.cli import ROOT, run_cli

COMMON = {"puzzle", "status", "engine", "seconds", "stats"}


@pytest.mark.parametrize(
    ("arguments", "code", "expected"),
    [
        ("solve garden-3x3", 0, {"status": "solved", "cost": 4}),
        ("solve garden-3x3 --max-cost 3", 1, {"status": "unsolvable", "solution": None, "cost": None}),
        ("solve soma --any", 0, {"cost": None, "symmetry": "distinct"}),
        ("all garden-3x3", 0, {"listed": 8, "complete": True, "count": 8}),
        ("all garden-3x3 --limit 3", 0, {"status": "solved", "listed": 3, "complete": False, "count": None}),
        ("all garden-3x3 --cost 0", 1, {"status": "unsolvable", "listed": 0, "complete": True, "count": 0}),
        (
            "count garden-3x3 --by-cost",
            0,
            {"count": 8, "count_text": "8", "by_cost": {"4": 2, "5": 4, "6": 2}},
        ),
        ("count garden-3x3 --cost 0", 0, {"status": "unsolvable", "count": 0}),
        ("count garden-5x5 --rule wide-rake", 0, {"count": 4}),
        ("count soma --symmetry rotations", 0, {"count": 480, "symmetry": "rotations"}),
        ("unique five-stones", 0, {"status": "solved", "verdict": "unique"}),
        ("unique two-stones", 1, {"status": "solved", "verdict": "multiple"}),
        ("unique garden-3x3 --cost 0", 1, {"status": "unsolvable", "verdict": "none", "solutions": []}),
        ("unique heptiamonds --time-limit 0", 3, {"status": "stopped", "verdict": "unknown"}),
        ("count heptiamonds --memory-limit 0.001", 3, {"status": "stopped", "count": None}),
        ("solve garden-3x3 --solver glucose4", 0, {"engine": "sat", "cost": 4}),
        ("solve garden-3x3 --engine cpsat --param log_search_progress=false", 0, {"cost": 4}),
        ("solve no-such-file", 2, {"status": "error", "puzzle": "no-such-file"}),
        ("solve soma --rule plain", 2, {"status": "error"}),
        ("solve soma --engine fast", 2, {"status": "error"}),
        ("solve soma --param oops", 2, {"status": "error"}),
        ("solve soma --time-limit nan", 2, {"status": "error"}),
    ],
)
def test_json_and_exit_codes(arguments, code, expected):
    ran = run_cli(*arguments.split(), "--json")
    assert ran.code == code
    assert ran.json.items() >= expected.items()
    assert ran.json.keys() >= COMMON
    assert bool(ran.json.get("reason")) == (ran.json["status"] != "solved")
    assert ("error: " in ran.err) == (code == 2)
    assert run_cli(*arguments.split()).code == code


def test_a_crash_is_never_the_answer_no(monkeypatch):
    monkeypatch.delenv("PUZZLEPROOF_DEBUG")
    monkeypatch.setattr(Inquiry, "checked", lambda *_: 1 / 0)
    ran = run_cli("unique", "five-stones", "--json")
    assert (ran.code, ran.json["status"]) == (2, "error")
    assert "ZeroDivisionError" in ran.err and "Traceback" not in ran.err


def test_statistics():
    stats = run_cli("solve", "garden-3x3", "--engine", "sat", "--seed", 7, "--workers", 1, "--json").json[
        "stats"
    ]
    assert stats.keys() >= {"encode_seconds", "compile_seconds", "solve_seconds", "variables", "conflicts"}
    assert (stats["seed"], stats["workers"], stats["versions"]["puzzleproof"]) == (7, 1, solvers.__version__)


def test_all_prints_a_line_a_solution():
    *solutions, _ = run_cli("all", "garden-1x2", "--json").lines
    assert solutions == [{"solution": {"path": [[0, 0], [0, 1]]}, "cost": 1}]


def test_several_puzzles_are_all_tried_and_the_highest_code_wins():
    ran = run_cli("unique", "two-stones", "missing", "-", "--json", stdin="G.")
    assert [line["status"] for line in ran.lines] == ["solved", "error", "solved"]
    assert ran.code == 2


@pytest.mark.parametrize(
    ("puzzles", "piped"), [(["garden-1x2", "garden-1x2"], '{"path": [[0, 0]]}'), (["-"], "..\nG.")]
)
def test_standard_input_is_not_read_twice(puzzles, piped):
    ran = run_cli("count", *puzzles, "--given", "-", "--json", stdin=piped)
    assert ran.code == 2 and "read only once" in ran.lines[0]["reason"]


def test_a_view_of_several_puzzles_does_not_read_standard_input_twice(tmp_path):
    ran = run_cli("view", "garden-1x2", "garden-1x2", "--given", "-", "-o", tmp_path / "a.svg", stdin="{}")
    assert ran.code == 2 and "read only once" in ran.err


def test_several_puzzles_get_a_certificate_each(written, tmp_path):
    levels = [written(f"{folder}/level.samon", "G.") for folder in "ab"]
    ran = run_cli("unique", *levels, "--proof", tmp_path / "proofs", "--json")
    assert len({line["proof"] for line in ran.lines}) == 2
    assert all(solvers.verify(line["proof"]).valid for line in ran.lines)


def test_check_exits_by_its_verdict(written):
    assert run_cli("check", "garden-2x2", written("good", "NES")).code == 0
    ran = run_cli("check", "garden-2x2", written("short", "NE"), "--json")
    assert (ran.code, ran.json["status"], ran.json["valid"]) == (1, "solved", False)


def test_a_burr_is_counted_three_ways():
    rows = [line.split()[:2] for line in run_cli("count", "keyed-burr").out.splitlines()[1:]]
    assert rows == [["distinct", "1"], ["fixed", "12"], ["labelled", "192"]]


def test_the_histogram_has_a_bar_for_each_cost():
    bars = [line.count("█") for line in run_cli("count", "garden-3x3", "--by-cost").out.splitlines()[1:]]
    assert bars == [20, 40, 20]


def test_control_characters_never_reach_the_terminal(written):
    name = r"\u001b]0;owned\u0007\u009b2J"
    tray = f'target = "##"\n[[piece]]\nname = "{name}"\nshape = "#"\n[[piece]]\nname = "b"\nshape = "#"'
    for arguments in (["solve"], ["solve", "--json"], ["all"], ["count"]):
        ran = run_cli(*arguments, written("tray.toml", tray))
        assert "owned" in ran.err
        assert all(mark.isprintable() or mark == "\n" for mark in ran.out + ran.err)


def test_each_listed_example_loads_and_prints_as_a_file():
    names = [line["name"] for line in run_cli("examples", "--json").lines]
    assert {
        "blue-burr",
        "keyed-burr",
        "loves-dozen",
        "heptiamonds",
        "pentominoes-6x10",
        "soma",
        "fifteen",
    } < {*names}
    assert solvers.loads(run_cli("examples", "soma").out) == solvers.load("soma")


def test_version():
    assert run_cli("--version").out.strip() == f"puzzleproof {solvers.__version__}"


def imports_of(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "solvers.cli", *arguments]
    log = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stderr
    imported = {line.rsplit("|", 1)[-1].strip() for line in log.splitlines()}
    assert "typer" in imported
    return imported


@pytest.mark.parametrize("arguments", [["--help"], ["solve", "no-such-file"]])
def test_help_and_input_errors_import_nothing_heavy(arguments):
    assert not imports_of(*arguments) & {"numpy", "numba", "ortools", "pysat"}


def test_bad_files_load_no_engine(tmp_path):
    for extension in extensions():
        (tmp_path / f"bad.{extension}").write_text("! ?")
    assert not imports_of("solve", tmp_path, "--workers", "1") & {"numba", "ortools", "pysat"}


@pytest.mark.parametrize("arguments", [["--help"], ["examples"], ["solve", "eight"]])
def test_only_a_users_file_has_its_encoding_detected(arguments):
    assert not any(name.startswith("chardet") for name in imports_of(*arguments))


def test_a_native_count_loads_nothing_that_it_does_not_use():
    unused = {"loky", "filelock", "ortools", "pysat", "puzzles.packing"}
    assert not imports_of("count", "garden-3x3", "--workers", "1") & unused


def test_help_asks_nothing_of_the_machine():
    assert not imports_of("--help") & {"psutil", "platformdirs", "loky"}
