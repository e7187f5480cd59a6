import random

import pytest

from encoders.board import encode
from puzzles.board import Board, Plan
from puzzles.errors import PuzzleError
from solvers.engines.sat import open_search
from solvers.runtime.run import Run
from tests.support.brute_boards import plans, scrambled

SHAPES = [(1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (4, 2), (3, 3), (3, 4), (4, 4)]


def modelled(board, most, given=None):
    encoding = encode(board, most, given)
    found = []
    for values in open_search(encoding.model.flat, Run()).solutions():
        found.append(plan := encoding.decode(values))
        assert values.cost == plan.cost
        assert set(encoding.true_variables(plan)) == values.answer
    assert len(found) == len(set(found))
    return set(found)


@pytest.mark.parametrize(
    "seed", [*range(27), *(pytest.param(n, marks=pytest.mark.slow) for n in range(27, 200))]
)
def test_the_answers_are_the_plans_within_the_horizon(seed):
    chance = random.Random(seed)
    board = scrambled(chance, *SHAPES[seed % len(SHAPES)], steps := chance.randrange(12))
    most = max(0, steps + chance.randint(-2, 7))
    assert modelled(board, most) == plans(board, most)


def test_a_given_start_keeps_just_its_completions():
    board = Board.of([[3, 1, 2], [0, 7, 4], [6, 5, 8]])
    every = plans(board, 17)
    assert len(every) == 4
    for start in {plan.moves[:length] for plan in every for length in (1, 17)} | {(3, 1, 2)}:
        assert modelled(board, 17, Plan(start)) == {
            plan for plan in every if plan.moves[: len(start)] == start
        }


def test_an_unsolvable_board_has_no_answer():
    assert modelled(Board.of([[0, 2, 1], [3, 4, 5]]), 12) == set()
    assert modelled(Board.of([[2, 1, 0]], "blank-last"), 6) == set()


def test_a_model_past_the_limit_is_refused():
    with pytest.raises(PuzzleError, match="past the limit"):
        encode(Board.of([[1, 0], [2, 3]]), 10**9)
