import random
from collections import Counter

import pytest

import solvers
from puzzles.board import Board
from puzzles.errors import PuzzleWarning
from solvers.families.board.generator import board_at, random_board
from solvers.runtime.budget import Budget
from tests.support.brute_boards import distances
from tests.support.cli import run_cli


@pytest.mark.parametrize("shape", [(2, 2), (1, 5), (2, 3)])
def test_random_boards_are_uniform_over_the_solvable_ones(shape):
    goal, chance = tuple(range(shape[0] * shape[1])), random.Random(0)
    solvable = distances(goal, shape[1])
    drawn = Counter(random_board(Board(*shape, goal), chance).tiles for _ in range(20 * len(solvable)))
    assert drawn.keys() == solvable.keys()
    chi_squared, freedom = sum((count - 20) ** 2 / 20 for count in drawn.values()), len(solvable) - 1
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5


def test_boards_repeat_only_once_all_have_been_given():
    with pytest.warns(PuzzleWarning, match="only 12 solvable boards"):
        boards = solvers.generate_sliding("2x2", count=13).boards
    assert (len(boards), len(set(boards[:12]))) == (13, 12)


@pytest.mark.parametrize(("size", "moves"), [("2x2", 0), ("1x6", 5), ("3x2", 21), ("4x4", 24), ("7x7", 45)])
def test_the_shortest_plan_has_the_moves_that_were_asked_for(size, moves):
    [board] = solvers.generate_sliding(size, moves=moves, goal="blank-last").boards
    assert (solvers.solve(board).cost, board.goal_name) == (moves, "blank-last")


def test_the_search_reaches_the_furthest_board():
    goal = tuple(range(6))
    board = board_at(Board(2, 3, goal), 21, random.Random(0), Budget())
    assert distances(goal, 3)[board.tiles] == 21


def test_the_seed_alone_decides_the_boards():
    first, again, other = (
        solvers.generate_sliding(moves=22, count=3, seed=seed, workers=workers).boards
        for seed, workers in ((1, 1), (1, 2), (2, 1))
    )
    assert first == again != other
    assert len(set(first)) == 3


def test_files_are_written_and_replaced_only_by_force(tmp_path):
    command = ["generate", "sliding", "--size", "3x4", "--count", 3, "--out", tmp_path, "--json"]
    ran = run_cli(*command)
    assert [solvers.load(file).to_json() for file in ran.json["files"]] == ran.json["boards"]
    assert (ran.code, len(ran.json["files"])) == (0, 3)
    assert run_cli(*command, "--seed", 1).code == 2
    assert [solvers.load(file).to_json() for file in ran.json["files"]] == ran.json["boards"]
    assert run_cli(*command, "--seed", 1, "--force").json["boards"] != ran.json["boards"]


@pytest.mark.parametrize(
    ("arguments", "code", "made", "advice"),
    [
        (["--size", "2x3", "--moves", 22], 1, 0, "more than 21 moves; lower --moves"),
        (["--size", "4x4", "--moves", 1, "--count", 3], 1, 2, "lower --count"),
        (["--size", "3x4", "--moves", 200, "--patience", 0.2], 3, 0, "gave up; lower --moves"),
        (["--size", "3x4", "--moves", 200, "--time-limit", 0.2], 3, 0, "time limit"),
    ],
)
def test_the_impossible_is_given_up_with_advice(arguments, code, made, advice):
    ran = run_cli("generate", "sliding", *arguments, "--json")
    assert (ran.code, len(ran.json["boards"])) == (code, made)
    assert advice in ran.json["reason"]


def test_an_interrupted_run_reports_the_files_that_it_wrote(tmp_path):
    def interrupt(progress):
        if progress.done == 2:
            raise KeyboardInterrupt

    with pytest.raises(solvers.Interrupted) as caught:
        solvers.generate_sliding(count=5, out=tmp_path, progress=interrupt)
    assert list(caught.value.result.files) == sorted(map(str, tmp_path.iterdir()))
    assert len(caught.value.result.files) == 2


@pytest.mark.parametrize(
    "arguments", [["--size", "4"], ["--size", "99x99"], ["--moves", -1], ["--count", 0], ["--goal", "middle"]]
)
def test_bad_requests_are_refused(arguments):
    assert run_cli("generate", "sliding", *arguments).code == 2
