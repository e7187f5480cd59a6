"""The three engines against plain search, the reference boards and published lengths."""

import csv
import random

import pytest

import solvers
from puzzles.board import Board, Plan
from tests.support.brute_boards import by_cost, distances, plans, scrambled
from tests.support.cli import run_cli
from tests.support.reference import reference, reference_cases, reference_json

ENGINES = ["native", "sat", "cpsat"]
SHAPES = [(1, 1), (1, 5), (4, 1), (2, 2), (2, 3), (3, 2), (3, 3), (2, 6), (4, 3), (4, 4), (6, 6)]


def reference_boards(longest=99, slow_from=99):
    for entry in reference_json("sliding.json"):
        if (shortest := entry["shortest"]) <= longest:
            marks = [pytest.mark.slow] if shortest >= slow_from else []
            counts = {int(cost): count for cost, count in entry["by_cost"].items()}
            yield pytest.param(Board.of(entry["rows"], entry["goal"]), counts, id=str(shortest), marks=marks)


@pytest.mark.parametrize(("board", "counts"), reference_cases(reference_boards, 2))
def test_reference_boards_on_native(board, counts):
    shortest = min(counts)
    assert solvers.solve(board).cost == shortest
    assert solvers.count(board).count == counts[shortest]
    assert solvers.count(board, max_cost=shortest + 2, by_cost=True).by_cost == counts
    assert solvers.solve(board, max_cost=shortest - 1).status == "unsolvable"


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
@pytest.mark.parametrize(("board", "counts"), reference_cases(lambda: reference_boards(26, slow_from=15), 2))
def test_reference_boards_have_the_same_plans_on_the_model_engines(board, counts, engine):
    found = list(solvers.all_solutions(board, max_cost=min(counts) + 2, engine=engine))
    assert by_cost(found) == counts
    assert set(found) == set(solvers.all_solutions(board, max_cost=min(counts) + 2))
    assert solvers.solve(board, engine=engine).cost == min(counts)


@pytest.mark.slow
def test_sat_proves_36_moves_shortest():
    board = Board.of([[8, 9, 0, 2], [4, 11, 6, 3], [13, 5, 12, 7], [1, 14, 10, 15]])
    result = solvers.solve(board, engine="sat")
    assert (result.status, result.cost, result.lower_bound) == ("solved", 36, 36)


@pytest.mark.parametrize(
    ("engine", "seed"), [*(("native", n) for n in range(66)), *(("sat", n) for n in range(11))]
)
def test_random_boards_with_random_goals(engine, seed):
    chance = random.Random(seed)
    board = scrambled(chance, *SHAPES[seed % len(SHAPES)], steps := chance.randrange(11))
    every = plans(board, most := steps + chance.randrange(6))
    shortest = min(by_cost(every))
    listed = list(solvers.all_solutions(board, max_cost=most, engine=engine))
    assert (set(listed), len(listed)) == (every, len(every))
    assert solvers.count(board, max_cost=most, by_cost=True, engine=engine).by_cost == by_cost(every)
    assert solvers.count(board, cost=most, engine=engine).count == by_cost(every).get(most, 0)
    assert solvers.solve(board, engine=engine).cost == shortest
    assert solvers.unique(board, engine=engine).affirmative == (by_cost(every)[shortest] == 1)
    start = chance.choice(sorted(plan.moves for plan in every))[: chance.randrange(most + 1)]
    kept = {plan for plan in every if plan.moves[: len(start)] == start}
    assert set(solvers.all_solutions(board, max_cost=most, given=Plan(start), engine=engine)) == kept
    assert solvers.solve(board, given=Plan(start), engine=engine).cost == min(by_cost(kept))


def test_every_2x3_board_gets_its_distance():
    goal = (3, 0, 5, 1, 2, 4)
    for tiles, distance in distances(goal, 3).items():
        assert solvers.solve(Board(2, 3, tiles, goal)).cost == distance


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("text", "code", "cost", "reason"),
    [
        ("1 2 3 7/12 8 15 4/13 10 11 5/9 6 14 0", 1, None, "solvable for blank-first"),
        ("2 1 3/4 5 6/7 8 0", 1, None, "swap tiles 1 and 2"),
        ("1 2 3/4 5 6/7 8 0", 0, 0, ""),
        ("2 1 0", 1, None, "tile 2 must pass tile 1"),
        ("1 0 2", 0, 1, ""),
        ("1 2 3/4 4 6/7 8 0", 2, None, "tile 4 twice, and no tile 5"),
    ],
)
def test_awkward_boards(text, code, cost, reason, engine):
    arguments = ["-", "--goal", "blank-last", "--engine", engine, "--json"]
    solved = run_cli("solve", *arguments, stdin=text.replace("/", "\n"))
    assert (solved.code, solved.json.get("cost")) == (code, cost)
    assert reason in solved.json.get("reason", "")
    counted = run_cli("count", *arguments, stdin=text.replace("/", "\n"))
    assert counted.json.get("count") == {0: 1, 1: 0, 2: None}[code]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_2x2_board_has_one_plan_each_way_round(engine):
    result = solvers.count(Board.of([[1, 0], [2, 3]]), max_cost=10**6, by_cost=True, engine=engine)
    assert result.by_cost == {1: 1, 11: 1}


def test_korfs_hundred_in_one_command():
    path = reference("korf100.csv")
    published = [int(row["optimal"]) for row in csv.DictReader(path.read_text().splitlines())]
    ran = run_cli("solve", path, "--json", "--workers", 1)
    assert [line["cost"] for line in ran.lines] == published
    assert (ran.code, sum(published)) == (0, 5305)
    assert sum(line["stats"]["nodes"] for line in ran.lines) / 100 < 617_555


@pytest.mark.slow
def test_the_hardest_boards_need_80_moves():
    ran = run_cli("solve", reference("eighty-moves-blank-last.txt"), "--goal", "blank-last", "--json")
    assert [line["cost"] for line in ran.lines] == [80] * 7
