import random
from itertools import pairwise

import pytest

import solvers
from benchmarks.classics import queens
from puzzles.cover import Cover
from puzzles.garden import Raking
from puzzles.packing import Assembly
from tests.support.cli import run_cli


@pytest.mark.parametrize("options", [{}, {"optimal": True}, {"cost": 9}])
def test_a_gardens_forced_steps_are_those_of_all_its_rakings(options):
    garden = solvers.load("garden-4x4")
    steps = [
        {(*min(pair), *max(pair)) for pair in pairwise(each.path)} for each in solvers.all(garden, **options)
    ]
    found = solvers.forced(garden, **options).to_json()["forced"]
    assert set(map(tuple, found["lines"])) == set.intersection(*steps)
    assert set(map(tuple, found["open"])) == set.union(*steps) - set.intersection(*steps)


def test_a_unique_garden_is_forced_whole_and_drawn(tmp_path):
    ran = run_cli("forced", "five-stones", "-o", tmp_path / "all.svg")
    assert ran.code == 0
    assert ran.out.splitlines()[1:10] == run_cli("solve", "five-stones").out.splitlines()[1:10]
    assert (tmp_path / "all.svg").read_text().startswith("<svg")


def test_the_given_steps_that_clash_have_their_cells():
    clues = solvers.conflict("garden-3x3", given=Raking(((2, 0), (1, 0), (1, 1), (1, 2)))).to_json()["clues"]
    assert clues == [
        {"name": "given step from [2, 0] to [1, 0]", "cells": [[2, 0], [1, 0]]},
        {"name": "given step from [1, 0] to [1, 1]", "cells": [[1, 0], [1, 1]]},
        {"name": "given step from [1, 1] to [1, 2]", "cells": [[1, 1], [1, 2]]},
    ]


def test_none_of_the_clashing_options_can_be_dropped():
    rng, problem, seen = random.Random(0), queens(6), 0
    for _ in range(30):
        given = Cover(tuple(sorted(rng.sample(range(36), 3))))
        try:
            clues = solvers.conflict(problem, given=given).clues
        except solvers.PuzzleError:
            continue
        assert (clues is None) == bool(solvers.count(problem, given=given).count)
        options = [int(clue.name.split()[-1]) for clue in clues or ()]
        seen += bool(options)
        for kept in [set(options) - {option} for option in options]:
            assert solvers.count(problem, given=Cover(tuple(kept))).count
        assert not options or not solvers.count(problem, given=Cover(tuple(options))).count
    assert seen


def test_a_cover_with_no_solution_blames_its_items():
    clues = solvers.conflict(solvers.loads("a b c d\na b\nb c\nd\n", "dlx")).clues
    assert [clue.name for clue in clues] == ["item a", "item b", "item c"]


def test_a_packing_has_forced_and_clashing_pieces():
    tray = solvers.loads('target = "####\\n####"\npiece = [{ shape = "##", count = 4 }]')
    flat = {placed.cells: placed for each in solvers.all(tray, symmetry="fixed") for placed in each.pieces}
    corner, offset = flat[(0, 0), (0, 1)], flat[(1, 1), (1, 2)]
    found = solvers.forced(tray, given=Assembly((corner,))).forced
    assert (len(found["pieces"]), len(found["open"])) == (2, 4)
    clues = solvers.conflict(tray, given=Assembly((corner, offset))).clues
    assert {tuple(clue.cells) for clue in clues} == {corner.cells, offset.cells}


@pytest.mark.parametrize(
    ("command", "code", "words"),
    [
        ("conflict five-stones", 1, "no conflict"),
        ("conflict garden-3x3 --max-cost 1", 0, "no clue is to blame"),
        ("forced garden-3x3 --max-cost 1", 1, "unsolvable"),
        ("forced eight", 2, "does not apply"),
        ("forced soma --symmetry distinct", 2, "counts as fixed"),
        ("forced garden-3x3 --engine cpsat", 0, "runs on sat"),
    ],
)
def test_exit_codes(command, code, words):
    ran = run_cli(*command.split())
    assert ran.code == code
    assert words in ran.out + ran.err


def test_the_wide_rake_is_blamed_for_where_the_stroke_may_end():
    picture = "O..\n...\n...\n..G"
    assert solvers.solve(solvers.loads(picture, "samon")).cost == 6
    clues = solvers.conflict(solvers.loads(f"rule: wide-rake\n{picture}", "samon"), max_cost=6).clues
    assert "the wide-rake rule" in [clue.name for clue in clues]
