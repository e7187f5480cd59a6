"""A certificate is rejected when any part of it is changed, and a false claim gets none."""

import json
import shutil

import pytest

from constraints import Model
from solvers import solve, unique, verify
from solvers.core.inquiry import EngineFault
from solvers.proofs.writing import certify
from solvers.verbs.asking import inquire
from solvers.verbs.loading import loads
from tests.solvers.exports.samples import STONE
from tests.support.cli import run_cli


def amend(folder, **keys):
    claim = json.loads((folder / "claim.json").read_text())
    (folder / "claim.json").write_text(json.dumps(claim | keys))


def rewrite(path, change):
    path.write_text(change(path.read_text()), newline="")


def rejection(folder):
    result = verify(folder)
    assert (result.valid, result.status) == (False, "solved")
    return result.reason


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
        ({"release": None}, "must name the release"),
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
    assert "counts as 32" in rejection(tmp_path)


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
        certify(inquire("garden-3x3", {}, "few"), claim, solution, tmp_path / "proof")
    assert not list(tmp_path.iterdir())


def test_helpers_cannot_overstate_the_least_cost(tmp_path):
    model = Model()
    model.minimize([(5, helper := model.variable(answer=False))])
    with pytest.raises(EngineFault):
        certify(
            inquire(model, {}, "few"),
            "unique-optimal",
            model.flat.assignment([helper.number]),
            tmp_path,
        )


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
