"""Certificates hold when they are true, and are rejected when any part of them is changed."""

import json
import random
import shutil
import subprocess
import sys

import pytest

from constraints import Model
from puzzles.errors import PuzzleError
from solvers import solve, unique, verify
from solvers.inquiry import EngineFault, Inquiry
from solvers.loading import loads
from solvers.proofs import refuting, writing
from solvers.proofs.prove import certify
from tests.solvers.exports.samples import DOMINOES, SAMPLES, sample
from tests.support.cli import ROOT, run_cli
from tests.support.outside import drat_trim_accepts
from tests.support.random_models import random_model, solutions_of
from tests.support.reference import reference_cases, reference_json

STONE = ".....\n.....\n.....\n...#.\n.G..."
BOARD_OF_26_MOVES = "7 2 4\n5 0 6\n8 3 1"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proof")
    assert unique(loads(STONE), optimal=True, engine="sat", proof=folder).verdict == "unique"
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "proof")


def amend(folder, **keys):
    claim = json.loads((folder / "claim.json").read_text())
    (folder / "claim.json").write_text(json.dumps(claim | keys))


def rewrite(path, change):
    path.write_text(change(path.read_text()), newline="")


def rejection(folder):
    result = verify(folder)
    assert (result.valid, result.status) == (False, "solved")
    return result.reason


@pytest.fixture(params=["alone", pytest.param("with drat-trim", marks=pytest.mark.slow)])
def holds(request):
    def check(folder, claim):
        result = verify(folder)
        assert (result.valid, result.claim, result.reason) == (True, claim, None)
        if request.param == "with drat-trim" and (folder / "formula.cnf").exists():
            assert drat_trim_accepts(folder)
        return result

    return check


def test_the_folder_holds_the_four_files(folder, holds):
    assert {path.name for path in folder.iterdir()} == {
        "puzzle.samon",
        "claim.json",
        "formula.cnf",
        "proof.drat",
    }
    statement = "the garden has exactly one raking with 8 turns, and no cheaper one"
    assert holds(folder, "unique-optimal").statement == statement


def test_verify_imports_no_solver(folder):
    script = "from sys import *; from solvers import verify; "
    script += "print(verify(argv[1]).valid, {'pysat', 'ortools'} & set(modules))"
    ran = subprocess.run([sys.executable, "-c", script, folder], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout == "True set()\n"


@pytest.mark.parametrize("garden", reference_cases(lambda: reference_json("gardens.json")))
def test_every_claim_about_the_reference_gardens(garden, tmp_path, holds):
    puzzle = loads("\n".join([f"rule: {garden['rule']}", *garden["rows"]]))
    par = min(map(int, garden.get("by_cost") or {}), default=None)
    assert solve(puzzle, engine="sat", proof=tmp_path).cost == par
    holds(tmp_path, "unsolvable" if par is None else "optimal")
    if garden["count"] <= 1:
        unique(puzzle, engine="sat", proof=tmp_path)
        holds(tmp_path, "unique" if garden["count"] else "unsolvable")
    if garden["count"] and garden["by_cost"][str(par)] == 1:
        unique(puzzle, optimal=True, engine="sat", proof=tmp_path)
        holds(tmp_path, "unique-optimal")


@pytest.mark.parametrize("name", SAMPLES)
def test_whatever_solve_answers_is_certified(name, tmp_path, holds):
    puzzle, options = sample(name)
    result = solve(puzzle, engine="sat", proof=tmp_path, **options)
    holds(tmp_path, "unsolvable" if not result.solution else "solvable" if result.cost is None else "optimal")


@pytest.mark.parametrize(
    ("text", "options", "claim"),
    [
        ("G", {}, "unique"),
        ("0 1\n2 3", {}, "unique-optimal"),
        ("1 2 5\n3 0 4", {}, "unique-optimal"),
        ("1 2 5\n3 0 4", {"max_cost": 3}, "unsolvable"),
        ("1 0\n2 3", {"cost": 11}, "unique"),
        ("..\nG.", {"given": {"path": [[1, 0], [0, 0]]}}, "unique"),
        ("p q | x\np x:r\nq x:r\nq x:g\nq x", {}, "unique"),
        ("2|a b\na\na b\nb", {}, "unique"),
        ('target = "##\\n##"\npiece = [{ shape = "##", count = 2 }]', {}, "unique"),
        ('target = "##\\n##"\npiece = [{ shape = "##", count = 2 }]', {"symmetry": "rotations"}, "unique"),
        (
            'target = "###\\n##."\nflip = false\npiece = [{ shape = "###\\n##." }]',
            {"symmetry": "labelled"},
            "unique",
        ),
    ],
)
def test_unique_is_certified_for_every_kind_of_puzzle(text, options, claim, tmp_path, holds):
    unique(loads(text), engine="sat", proof=tmp_path, **options)
    holds(tmp_path, claim)


@pytest.mark.slow
def test_the_blue_burr_and_a_board_of_26_moves(tmp_path, holds):
    assert unique("blue-burr", proof=tmp_path).verdict == "unique"
    assert holds(tmp_path, "unique").statement.endswith("counted as distinct")
    assert solve(loads(BOARD_OF_26_MOVES), proof=tmp_path).cost == 26
    holds(tmp_path, "optimal")


def test_a_users_models_are_certified_as_brute_force_judges_them(tmp_path, holds):
    claims = set()
    for seed in range(40):
        model = random_model(random.Random(seed))
        costs = list(solutions_of(model).values())
        optimal = model.objective is not None
        if unique(model, optimal=optimal, engine="sat").verdict == "multiple":
            claim = "optimal" if optimal else "solvable"
            solve(model, engine="sat", proof=tmp_path)
        else:
            assert (costs.count(min(costs, default=0)) if optimal else len(costs)) <= 1
            claim = "unsolvable" if not costs else "unique-optimal" if optimal else "unique"
            unique(model, optimal=optimal, engine="sat", proof=tmp_path)
        claims.add(holds(tmp_path, claim).claim)
    assert len(claims) >= 4


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (".....\n.....\n.G...", "parity"),
        ("2 1 3\n4 5 6\n7 8 0", "parity"),
        ("2 1 0", "order"),
        (DOMINOES.replace("count = 6", "count = 5"), "area"),
        ('target = ".###\\n####\\n####\\n###."\npiece = [{ shape = "##", count = 7 }]', "parity"),
    ],
)
def test_counting_is_an_argument_and_has_no_formula(text, kind, tmp_path, holds):
    solve(loads(text), proof=tmp_path)
    assert json.loads((tmp_path / "claim.json").read_text())["argument"]["kind"] == kind
    assert len(list(tmp_path.iterdir())) == 2
    holds(tmp_path, "unsolvable")


@pytest.mark.parametrize("text", [".#.\n##.\nG#.", "...#..\nG..#..", "a b\na"])
def test_another_obstacle_gets_a_formula_unless_that_is_hard_to_refute(text, tmp_path, monkeypatch, holds):
    solve(loads(text), proof=tmp_path)
    assert holds(tmp_path, "unsolvable").stats["clauses"]
    monkeypatch.setattr(writing, "_SLICES_BEFORE_ARGUING", -1)
    monkeypatch.setattr(refuting.ClauseSolver, "add", lambda *_: None)  # So that no empty clause ends it.
    solve(loads(text), proof=tmp_path)
    assert "clauses" not in holds(tmp_path, "unsolvable").stats


def test_an_argument_is_worked_out_again(tmp_path):
    solve(loads(".....\n.....\n.G..."), proof=tmp_path)
    (tmp_path / "puzzle.samon").write_text(".....\n.....\nG....")
    assert "argument from parity does not hold" in rejection(tmp_path)
    (tmp_path / "puzzle.samon").write_text(".....\n.....\n...G.")
    assert "another puzzle" in rejection(tmp_path)


def test_a_moved_stone_is_rejected(folder):
    rewrite(folder / "puzzle.samon", lambda text: text.replace("...#.", ".#..."))
    assert "the solution breaks a rule" in rejection(folder)


def test_a_moved_stone_is_rejected_where_there_is_no_solution_to_break(tmp_path):
    solve(loads(STONE), max_cost=7, engine="sat", proof=tmp_path)
    rewrite(tmp_path / "puzzle.samon", lambda text: text.replace("...#.", ".#..."))
    assert "formula.cnf" in rejection(tmp_path)


def test_a_changed_solution_is_rejected(folder):
    other = solve(loads(STONE), cost=10, engine="sat").solution.to_json()
    amend(folder, solution=other)
    assert "cost is 10, not 8" in rejection(folder)
    amend(folder, cost=10)
    assert "not justified" in rejection(folder)
    amend(folder, solution={"path": other["path"][:-1]})
    assert "breaks a rule" in rejection(folder)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"claim": "unique"}, "formula.cnf"),
        ({"claim": "optimal"}, "formula.cnf"),
        ({"claim": "unsolvable"}, "yet it gives one"),
        ({"claim": "solvable"}, "rests on no formula"),
        ({"claim": "unsolvable", "solution": None, "cost": None}, "formula.cnf"),
        ({"claim": "best"}, "must be one of"),
        ({"cost": 7}, "cost is 8, not 7"),
        ({"cost": "8"}, "wrong form"),
        ({"max_cost": 7}, "outside the claim's limits"),
        ({"solution": None}, "needs a solution"),
        ({"solution": {"path": "north"}}, "cannot be read"),
        ({"argument": {"kind": "parity"}}, "no argument"),
        ({"symmetry": "distinct"}, "does not apply"),
        ({"given": {"path": [[4, 1]] * 2}}, "given part breaks"),
        ({"puzzle": "../puzzle.samon"}, "must name the puzzle's file"),
        ({"puzzle": "puzzle.toml"}, "cannot read"),
        ({"cuts": [{"circuit": 0, "inside": [1, 2], "outside": 2}]}, "loop cut 1 is not justified"),
        ({"cuts": [[1]]}, "each cut"),
        ({"note": 1}, "unknown key"),
    ],
)
def test_a_changed_claim_is_rejected(folder, keys, reason):
    amend(folder, **keys)
    assert reason in rejection(folder)


def test_a_class_is_not_passed_off_as_one_fixed_assembly(tmp_path):
    unique(loads('target = "##\\n##"\npiece = [{ shape = "##", count = 2 }]'), engine="sat", proof=tmp_path)
    amend(tmp_path, symmetry="fixed")
    assert "not justified" in rejection(tmp_path)
    amend(tmp_path, symmetry="labelled")
    assert "can be labelled in" in rejection(tmp_path)


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_proof_cut_short_is_rejected(folder, kept):
    rewrite(folder / "proof.drat", lambda text: text[: int(kept * len(text))])
    assert "ends before" in rejection(folder)


def test_an_unjustified_clause_is_rejected_even_if_the_proof_then_passes(folder):
    rewrite(folder / "formula.cnf", lambda text: text + "2 0\n-2 0\n")
    (folder / "proof.drat").write_text("0\n")
    assert "the clause (2) on line" in rejection(folder)


def test_another_puzzles_formula_and_proof_are_rejected(folder, tmp_path):
    solve("garden-4x4", engine="sat", proof=tmp_path / "other")
    shutil.copy(tmp_path / "other" / "proof.drat", folder)
    assert "the proof" in rejection(folder)
    shutil.copy(tmp_path / "other" / "formula.cnf", folder)
    assert "not justified by this puzzle" in rejection(folder)


@pytest.mark.parametrize("name", ["formula.cnf", "proof.drat", "puzzle.samon"])
def test_a_missing_or_garbled_file_is_rejected(folder, name):
    (folder / name).write_bytes(b"1 \xff\xfe x\n")
    assert name in (reason := rejection(folder)) or "DRAT format" in reason
    (folder / name).unlink()
    assert name in rejection(folder)


def test_line_endings_and_comments_do_not_matter(folder):
    rewrite(folder / "formula.cnf", lambda text: "c checked\n" + text)
    for path in folder.iterdir():
        rewrite(path, lambda text: text.replace("\n", "\r\n"))
    assert verify(folder).valid


@pytest.mark.parametrize(
    ("claim", "cost"), [("unique", 4), ("unique-optimal", 4), ("optimal", 5), ("unsolvable", None)]
)
def test_a_false_claim_gets_no_certificate(claim, cost, tmp_path):
    solution = cost and solve("garden-3x3", cost=cost, engine="sat").solution
    with pytest.raises(EngineFault, match="found a solution that the claim rules out"):
        certify(Inquiry("garden-3x3", {}, "few", verb="unique"), claim, solution, tmp_path / "proof")
    assert not list(tmp_path.iterdir())


def test_helpers_cannot_overstate_the_least_cost(tmp_path):
    model = Model()
    model.minimize([(5, helper := model.variable(answer=False))])
    with pytest.raises(EngineFault):
        certify(
            Inquiry(model, {}, "few", verb="unique"), "unique-optimal", model.assignment([helper]), tmp_path
        )


def test_proof_replaces_an_earlier_certificate_but_nothing_else(folder, tmp_path):
    (folder / "notes.txt").write_text("mine")
    solve(loads("2 1 3\n4 5 6\n7 8 0"), proof=folder)
    assert {path.name for path in folder.iterdir()} == {"notes.txt", "puzzle.slide", "claim.json"}
    (tmp_path / "puzzle.samon").write_text("G.")
    with pytest.raises(PuzzleError, match="would replace it"):
        solve("garden-3x3", proof=tmp_path)
    with pytest.raises(PuzzleError, match="needs a folder"):
        solve("garden-3x3", proof=folder / "notes.txt" / "inner")


def test_a_limit_leaves_no_certificate_and_no_verdict(folder, tmp_path):
    assert solve("garden-12x12", engine="sat", time_limit=0.2, proof=tmp_path / "new").status == "stopped"
    assert not (tmp_path / "new").exists()
    result = verify(folder, time_limit=0)
    assert (result.status, result.valid) == ("stopped", None)


def test_the_command_line(folder, tmp_path):
    ran = run_cli("verify", folder, "--json")
    assert (ran.code, ran.json["valid"], ran.json["claim"], ran.json["reason"]) == (
        0,
        True,
        "unique-optimal",
        None,
    )
    amend(shutil.copytree(folder, tmp_path / "wrong"), cost=9)
    ran = run_cli("verify", tmp_path)
    assert ran.code == 1
    assert "valid: the garden" in ran.out
    assert "not valid: the solution's cost" in ran.out
    ran = run_cli("verify", tmp_path / "none", folder, "--json")
    assert (ran.code, [line["status"] for line in ran.lines]) == (2, ["error", "solved"])
    amend(folder, version=99)
    assert "not 99" in run_cli("verify", folder).err
    ran = run_cli("unique", "blue-burr", "--separable", "--proof", tmp_path / "p")
    assert (ran.code, "--separable" in ran.err) == (2, True)
