"""Each true claim gets a certificate that holds."""

import json
import random
import subprocess
import sys

import pytest

from puzzles.errors import PuzzleError
from solvers import solve, unique, verify
from solvers.proofs import writing
from solvers.verbs.loading import loads
from tests.solvers.exports.samples import DOMINOES, SAMPLES, sample
from tests.support.cli import ROOT
from tests.support.random_models import random_model, solutions_of
from tests.support.reference import reference_cases, reference_json

BOARD_OF_26_MOVES = "7 2 4\n5 0 6\n8 3 1"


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
        optimal = model.flat.cost is not None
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


@pytest.mark.parametrize("text", [".#.\n##.\nG#.", "...#..\nG..#.."])
def test_another_obstacle_gets_a_formula_unless_that_is_hard_to_refute(text, tmp_path, monkeypatch, holds):
    solve(loads(text), proof=tmp_path)
    assert holds(tmp_path, "unsolvable").stats["clauses"]
    monkeypatch.setattr(writing, "_SLICES_BEFORE_ARGUING", -1)
    solve(loads(text), proof=tmp_path)
    assert "clauses" not in holds(tmp_path, "unsolvable").stats


def test_an_item_with_no_option_gets_a_formula(tmp_path, holds):
    solve(loads("a b\na"), proof=tmp_path)
    assert holds(tmp_path, "unsolvable").stats["clauses"]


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
