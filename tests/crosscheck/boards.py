"""Sliding boards with random goals, on Manhattan distance and on pattern tables."""

from functools import lru_cache
from itertools import pairwise

from puzzles.board import Plan
from puzzles.board.obstacles import swapped
from solvers.families.board import native, schedule
from solvers.families.board.manhattan import Manhattan
from solvers.families.board.position import Position
from tests.crosscheck.case import Check, Family, some_solution, within
from tests.support import brute_boards

_SHAPES = [(1, 4), (3, 1), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (3, 4), (4, 4)]
_MOST_STEPS = 9
_with_tables = lru_cache(maxsize=64)(schedule.HeuristicSchedule)


def _follow_the_bound(trial):
    """Small boards seldom start in a linear conflict, so the bound is followed along a longer walk."""
    board, bounds = trial.puzzle, []
    if min(board.rows, board.columns) == 1:
        return
    for _ in range(30):
        position = Position(board)
        bounds.append(Manhattan(position.frame).lower_bound(position))
        tile, _ = trial.rng.choice(list(brute_boards.slides(board.tiles, board.columns)))
        board = board.after([tile])
    for before, after in pairwise(bounds):
        trial.require(abs(before - after) == 1, f"one move takes the bound from {before} to {after}")


class Boards(Family):
    name, share, has_cost = "board", 8, True
    FEATURES = ("one cell wide", "square", "oblong", "cost", "max_cost", "given")
    horizon = _MOST_STEPS + 3
    own_checks = (Check(_follow_the_bound, 0.5),)

    def draw(self, rng):
        rows, columns = rng.choice(_SHAPES)
        board = brute_boards.scrambled(rng, rows, columns, steps := rng.randint(0, _MOST_STEPS))
        if rng.random() < 0.05:
            return swapped(board, 1, 2), {"max_cost": steps}
        question = rng.choice(
            [{}, {"cost": steps + rng.choice([0, 1, 2])}, {"max_cost": steps + rng.randint(0, 4)}]
        )
        if rng.random() < 0.3 and (plan := some_solution(board, rng, **question)):
            question["given"] = Plan(plan.moves[: rng.randint(0, plan.cost)])
        return board, question

    def features(self, case):
        board = case.puzzle
        return [
            "one cell wide"
            if 1 in (board.rows, board.columns)
            else "square"
            if board.rows == board.columns
            else "oblong"
        ]

    def brute_force(self, case):
        question, start = case.question, case.question.get("given", Plan(())).moves
        plans = brute_boards.plans(case.puzzle, question.get("cost", question.get("max_cost", _MOST_STEPS)))
        brute_boards.distances.cache_clear()
        costs = {plan: plan.cost for plan in plans if plan.moves[: len(start)] == start}
        return within(costs, question | {"optimal": not question.keys() - {"given"}})

    def smaller(self, board):
        for tile, _ in brute_boards.slides(board.tiles, board.columns):
            if (nearer := board.after([tile])).manhattan < board.manhattan:
                yield nearer

    def as_if_large(self, rng):
        def is_due(self, tables, budget):
            return tables.states < 2_000_000

        tables = [(schedule, "_schedules", _with_tables), (schedule.HeuristicSchedule, "_is_due", is_due)]
        return [*tables, (native, "_MANY_NODES", rng.choice([-1, 10**6]))]
