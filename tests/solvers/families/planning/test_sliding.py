from dataclasses import replace

import pytest

import solvers
from puzzles.sokoban import Sokoban

CORRIDOR = Sokoban(("#######", "#@ $ .#", "#     #", "#######"))


@pytest.mark.parametrize(("metric", "moves"), [("steps", 116), ("slides", 90), ("paths", 81)])
def test_klotski(metric, moves):
    assert solvers.solve(replace(solvers.load("klotski"), moves=metric)).cost == moves


@pytest.mark.parametrize(
    ("lurd", "reason"),
    [
        ("rRR", None),
        ("r2R", None),
        ("rR", "the goal is not reached: 1 box is not on a goal"),
        ("rrr", "move 2, r: this pushes a box, so it is written R"),
        ("RRR", "move 1, R: there is no box to push, so it is written r"),
        ("u", "move 1, u: the keeper walks into a wall"),
        ("drrU", "move 4, U: the box cannot move"),
        ("rRRl", "move 4 comes after the goal is reached, where a plan ends"),
    ],
)
def test_check_reads_lurd_by_itself_or_from_a_file(lurd, reason, tmp_path):
    (tmp_path / "walk.txt").write_text(lurd + "\n")
    for solution in (lurd, tmp_path / "walk.txt", {"lurd": lurd}):
        assert solvers.check(CORRIDOR, solution).reason == reason


def test_a_hint_takes_back_a_fatal_push():
    hint = solvers.hint(CORRIDOR, "drrruLL")
    assert (hint.verdict, hint.step_back) == ("dead", 1)
    assert solvers.hint(CORRIDOR, "r").advice[-1] == "Push right."
