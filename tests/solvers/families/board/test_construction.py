import random
from dataclasses import replace

import pytest

import solvers
from puzzles.board import Board, Plan
from puzzles.board.rules import completes, fault
from solvers.families.board.construction import construct
from solvers.families.board.generator import random_board
from solvers.runtime.budget import Budget, Stopped
from tests.support.brute_boards import distances, scrambled, slides


def shuffled(chance, rows, columns):
    return random_board(scrambled(chance, rows, columns, 0), chance)


@pytest.mark.parametrize("shape", [(1, 4), (2, 2), (2, 3), (3, 2)])
def test_every_small_board_gets_a_plan(shape):
    solved = scrambled(random.Random(3), *shape, 0)
    for tiles in distances(solved.goal, solved.columns):
        board = replace(solved, tiles=tiles)
        assert fault(board, construct(board, Plan(()), Budget())) is None


def test_boards_of_any_shape_and_goal_get_a_plan_after_any_first_move():
    chance = random.Random(4)
    for _ in range(150):
        board = shuffled(chance, chance.randint(2, 6), chance.randint(3, 6))
        given = Plan((chance.choice(list(slides(board.tiles, board.columns)))[0],))
        plan = construct(board, given, Budget())
        assert fault(board, plan) is None
        assert completes(board, plan, given)


def test_any_solves_32x32_without_a_search():
    result = solvers.solve(board := shuffled(random.Random(5), 32, 32), any=True)
    assert board.after(result.solution.moves).tiles == board.goal
    assert "nodes" not in result.stats


def test_a_narrow_board_heeds_the_time_limit():
    with pytest.raises(Stopped):
        construct(Board(50, 2, (1, 0, *range(2, 100))), Plan(()), Budget(time_limit=0))
