"""`decode` on each way that a solver prints its answer."""

import random

import pytest

from constraints import Model
from puzzles.errors import PuzzleError
from solvers import decode, export
from solvers.verbs.loading import loads
from tests.solvers.exports.samples import sample
from tests.solvers.exports.test_solver_formats import answers_of_dimacs, by_cpsat, by_maxsat, decoded

COVER = loads("a b c\na\nb\na b\nc", "dlx")
HIGHS_TABLE = """Columns
    Index Status        Lower        Upper       Primal         Dual  Type        Name
        0                   0            1           -0               Integer     x1
        1                   0            1            1               Integer     x3
        2                   0            1            1               Integer     x4
"""
REPLIES = [
    "c comment 1 2\ns SATISFIABLE\nv -1 -2\nv 3 4 0\n",
    "\ufeffSAT\r\n-1 -2 3 4 0\r\n",
    "o 3\nv 1101\no 0\ns OPTIMUM FOUND\nv 0011\n",
    "o 3\nv 1 2 -3 4\no 0\nv -1 -2 3 4\n",
    "s SATISFIABLE\nv -1 -2 3 4 0\ns UNSATISFIABLE\n",
    "3 4 0",
    "[-1, -2, 3, 4]",
    "status: OPTIMAL\nsolution: 0\nsolution: 0\nsolution: 1\nsolution: 1\n",
    "solution: [0, 0, 1, 1]",
    "# Columns 4\nx1 1e-9\nx2 -0\nx3 0.9999999\nx4 1\n\n# Dual solution values\nx1 5\n",
    "Optimal - objective value 0\n      2 x3    1    0\n      3 x4    1    0\n",
    "solution status: optimal solution found\nx3    1 \t(obj:0)\nx4    1 \t(obj:0)\n",
    "     1 x1   *   0   0   1\n     3 x3   *   1   0   1\n     4 x4   *   1   0   1\n",
    HIGHS_TABLE,
    "(4 options, 3+0 items, 9 entries successfully read)\n1:\n c (1 of 1)\n b a (2 of 2)\n2:\n c\n a\n b\n",
    "a b\nc\n",
    "[2, 3]",
]


@pytest.mark.parametrize("printed", REPLIES)
def test_each_form_gives_the_same_solution(printed, tmp_path):
    assert decoded(COVER, printed, tmp_path).to_json()["solution"] == {"options": [2, 3]}


@pytest.mark.parametrize(
    "printed",
    [
        "s UNSATISFIABLE\n",
        "UNSAT\n",
        "status: INFEASIBLE\n",
        "Model status\nInfeasible\n",
        "Altogether 0 solutions, 5",
    ],
)
def test_no_solution_is_passed_on_as_the_solvers_word(printed, tmp_path):
    result = decoded(COVER, printed, tmp_path)
    assert (result.status, result.valid, result.solution) == ("unsolvable", None, None)
    assert "not checked" in result.reason


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("", "holds no answer"),
        ("s UNKNOWN\n", "holds no answer"),
        ("s SATISFIABLE\n", "holds no answer"),
        ("status: UNKNOWN\n", "holds no answer"),
        ("s SATISFIABLE\nv 1 two 0\n", "line 2: 'two' is not"),
        ("1:\n a b\n c a\n", "line 3: 'c a' is not one of the export's options"),
        ("a b\nb a\n", "too often"),
        ("[2, 4]", "no option 4"),
    ],
)
def test_what_is_no_answer_is_an_error(printed, cause, tmp_path):
    with pytest.raises(PuzzleError, match=cause) as caught:
        decoded(COVER, printed, tmp_path)
    assert caught.value.file.endswith("answer.txt")


@pytest.mark.parametrize("printed", ["v 1 -2 3 4 0", "v -1 -2 -3 -4 0", "a\nc\n", "[2, 2, 3]", "x1 1"])
def test_a_wrong_answer_is_not_handed_out(printed, tmp_path):
    result = decoded(COVER, printed, tmp_path)
    assert (result.valid, result.solution, result.affirmative) == (False, None, False)
    assert result.reason


def test_the_format_settles_what_bare_numbers_are(tmp_path):
    assert decoded(COVER, "3 4", tmp_path, format="dimacs").valid
    assert decoded(COVER, "3 1 0", tmp_path, format="dlx").valid


def test_an_answer_must_keep_to_the_cost_and_the_given_part(tmp_path):
    export("garden-3x3", tmp_path / "a.wcnf")
    printed = by_maxsat(tmp_path / "a.wcnf")
    assert "4 turns" in decoded("garden-3x3", printed, tmp_path, max_cost=3).reason
    assert not decoded(COVER, "[2, 3]", tmp_path, given={"options": [0]}).valid


def test_a_boards_horizon_is_worked_out_if_it_is_not_repeated(tmp_path):
    board, options = sample("board")
    export(board, tmp_path / "a.pbtxt", **options)
    printed = by_cpsat(tmp_path / "a.pbtxt")
    plan = decoded(board, printed, tmp_path).solution
    assert plan is not None and plan == decoded(board, printed, tmp_path, **options).solution
    assert decoded(board, "v 1 -40 0", tmp_path).valid is False


def test_a_solver_may_print_only_the_answer_variables(tmp_path):
    model = Model()
    loop = model.circuit("abc", ["ab", "bc", "ca"])
    export(model, tmp_path / "a.cnf")
    [answer] = answers_of_dimacs(tmp_path / "a.cnf")
    assert loop.nodes(decoded(model, " ".join(map(str, answer)), tmp_path).solution) == ["a", "b", "c"]


def test_any_text_gives_a_result_or_a_clear_error(tmp_path):
    rng = random.Random(1)
    errors = 0
    for _ in range(150):
        text = rng.choice(REPLIES)
        at = rng.randrange(len(text))
        noise = rng.choice(["", "-", "9" * 30, "x", "\n", "[", "1e999", "v ", "٣", "1:"])
        (tmp_path / "answer.txt").write_text(text[:at] + noise + text[at + rng.randrange(6) :], "utf-8")
        try:
            decode(COVER, tmp_path / "answer.txt")
        except PuzzleError:
            errors += 1
    assert 10 < errors < 140
