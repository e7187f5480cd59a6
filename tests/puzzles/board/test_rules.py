import random
import re
from itertools import permutations, product

import pytest

from puzzles.board import Board, Plan
from puzzles.board.answers import from_json, from_text
from puzzles.board.drawing import draw
from puzzles.board.obstacles import obstacle, swapped
from puzzles.board.rules import completes, fault, partial_fault
from puzzles.errors import PuzzleError
from tests.support.brute_boards import distances, plans, scrambled

BOARD = Board.of([[1, 2, 3], [0, 4, 5]], "blank-last")


def test_the_rules_accept_just_the_plans_that_plain_search_finds():
    board = Board.of([[1, 3], [2, 0]])
    tried = [Plan(moves) for length in range(8) for moves in product((1, 2, 3), repeat=length)]
    assert {plan for plan in tried if fault(board, plan) is None} == plans(board, 7) != set()


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ((3,), "move 1: tile 3 is not beside the blank"),
        ((4, 4), "move 2: tile 4 undoes"),
        ((4, 5, 3), "move 3 comes after the goal"),
        ((6,), "no tile 6"),
        ((0,), "no tile 0"),
        ((-1,), "no tile -1"),
    ],
)
def test_a_broken_rule_is_named(moves, cause):
    assert cause in partial_fault(BOARD, Plan(moves))
    assert cause in fault(BOARD, Plan(moves))


def test_a_plan_that_stops_short_is_only_a_start():
    assert partial_fault(BOARD, Plan((4,))) is None
    assert "1 tile is out of place" in fault(BOARD, Plan((4,)))
    assert completes(BOARD, Plan((4, 5)), Plan((4,)))
    assert not completes(BOARD, Plan((4, 5)), Plan((1,)))


@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (4, 1), (2, 2), (2, 3), (3, 2)])
def test_an_obstacle_is_found_just_where_the_goal_is_out_of_reach(shape):
    goal = scrambled(random.Random(0), *shape, 0).goal
    for tiles in permutations(goal):
        found = obstacle(board := Board(*shape, tiles, goal))
        assert (found is None) == (tiles in distances(goal, board.columns))
        if found and found.kind == "parity":
            pair = map(int, re.search(r"swap tiles (\d+) and (\d+)", found.reason).groups())
            assert swapped(board, *pair).tiles in distances(goal, board.columns)


def test_the_reason_names_the_other_goal_only_if_that_is_reachable():
    rows = [[1, 2, 3, 7], [12, 8, 15, 4], [13, 10, 11, 5], [9, 6, 14, 0]]
    assert "solvable for blank-first" in obstacle(Board.of(rows, "blank-last")).reason
    for goal in ("blank-first", "blank-last"):
        reason = obstacle(Board.of([[2, 1, 3], [4, 5, 6], [7, 8, 0]], goal)).reason
        assert "swap tiles" in reason
        assert "solvable for" not in reason


def test_moves_are_drawn_with_their_ways_and_read_back():
    assert "4 left   5 left" in draw(BOARD, Plan((4, 5))).plain
    for seed, shape in enumerate([(1, 1), (1, 5), (5, 1), (3, 3), (4, 5), (2, 30)]):
        board = scrambled(random.Random(seed), *shape, 12)
        plan = min(plans(board, 12), key=lambda plan: plan.moves)
        assert from_text(board, draw(board, plan).plain) == plan == from_json(board, plan.to_json())


@pytest.mark.parametrize("text", ["4 5", "4,5\n", "Moves: 4, 5", "1. 4 LEFT\n2. 5 left", "４　５"])
def test_moves_are_read_as_people_type_them(text):
    assert from_text(BOARD, text) == Plan((4, 5))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("4 right", "can slide only left"), ("4 lefy", "did you mean 'left'"), ("RRD", "off the board")],
)
def test_unclear_moves_are_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        from_text(BOARD, text)


@pytest.mark.parametrize("data", [{"path": []}, {"moves": [1.5]}, {"moves": [True]}, "45"])
def test_json_of_another_form_is_refused(data):
    with pytest.raises(PuzzleError, match="moves"):
        from_json(BOARD, data)


def test_any_text_gives_a_plan_or_a_clear_error():
    chance = random.Random(2)
    scraps = [*"01459 ,.:;\n", " left", " up", "moves:", "9" * 5000]
    outcomes = set()
    for _ in range(1000):
        try:
            plan = from_text(BOARD, "".join(chance.choices(scraps, k=chance.randrange(8))))
            outcomes.add(partial_fault(BOARD, plan) is None)
        except PuzzleError:
            outcomes.add("refused")
    assert outcomes == {True, False, "refused"}
