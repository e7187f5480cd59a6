"""`hint` for every family, held against lists of all the solutions."""

import random
from itertools import combinations

import pytest

import solvers
from constraints import Model
from constraints.serial import dumps
from puzzles.board import Board
from puzzles.cover import Cover
from puzzles.packing import SQUARE, Assembly, Packing, Piece
from tests.support.brute_gardens import COMPASS, marked, random_cases
from tests.support.cli import run_cli


def shared_start(steps, solution):
    return next(
        (n for n, pair in enumerate(zip(steps, solution, strict=False)) if pair[0] != pair[1]), len(steps)
    )


def assert_judged(result, steps, costs):
    """`costs` has the cost of every solution that matters, by its steps."""
    if not costs:
        assert (result.status, result.verdict, result.step_back) == ("unsolvable", "dead", None)
        return
    kept = max(min(shared_start(steps, solution), len(solution)) for solution in costs)
    rest = {solution: cost for solution, cost in costs.items() if solution[:kept] == steps[:kept]}
    best, least = min(rest.values()), min(costs.values())
    assert result.verdict == ("dead" if kept < len(steps) else "optimal" if best == least else "finishable")
    assert (result.step_back, result.cost) == (len(steps) - kept, best)
    assert result.next in {(*solution, None)[kept] for solution, cost in rest.items() if cost == best}
    if result.verdict != "dead":
        towards_best = max(shared_start(steps, solution) for solution, cost in costs.items() if cost == least)
        assert (result.optimal_cost, result.step_back_to_optimal) == (least, len(steps) - towards_best)


def wander(rows, found, chance):
    """Part of a raking, and then a few steps at random."""
    path = list(chance.choice(sorted(found)) if found else marked(rows, "G"))
    del path[chance.randint(1, len(path)) :]
    for _ in range(chance.choice([0, 0, 1, 2, 6])):
        beside = {(path[-1][0] + down, path[-1][1] + right) for down, right in COMPASS}
        path += chance.sample(free := sorted(beside & marked(rows, ".") - set(path)), min(1, len(free)))
    return tuple(path)


@pytest.mark.parametrize(
    ("engine", "number"), [("native", 80), ("sat", 30), pytest.param("cpsat", 50, marks=pytest.mark.slow)]
)
def test_gardens_are_judged_as_brute_force_judges_them(engine, number):
    chance, verdicts = random.Random(2), set()
    for rows, rule, found in random_cases(8, number, 18):
        path = wander(rows, found, chance)
        result = solvers.hint(
            solvers.loads("\n".join(rows), "samon"), {"path": path}, rule=rule, engine=engine
        )
        assert_judged(result, path, found)
        verdicts.add(result.verdict)
    assert verdicts == {"optimal", "finishable", "dead"}


def plans(board, most):
    """Every plan of at most so many moves, by plain search."""
    found = {}

    def extend(tiles, moves):
        if tiles == board.goal:
            found[moves] = len(moves)
        elif len(moves) < most:
            for cell in board.neighbours[tiles.index(0)]:
                if (tile := tiles[cell]) not in moves[-1:]:
                    extend(tuple({0: tile, tile: 0}.get(each, each) for each in tiles), (*moves, tile))

    extend(board.tiles, ())
    return found


@pytest.mark.parametrize("rows", [[[1, 2, 5], [3, 0, 4]], [[2, 1], [0, 3]], [[1, 0, 2, 3]], [[0, 2], [1, 3]]])
def test_boards_are_judged_as_plain_search_judges_them(rows):
    board, chance = Board.of(rows), random.Random(3)
    costs = plans(board, 26)
    for _ in range(15):
        moves = ()
        for _ in range(chance.randrange(5)):
            now = board.after(moves)
            moves += (now.tiles[chance.choice(now.neighbours[now.blank])],)
        assert_judged(solvers.hint(board, {"moves": moves}), moves, costs)


def assert_judged_in_any_order(result, steps, solutions):
    def finishable(chosen):
        return any(solution.issuperset(chosen) for solution in solutions)

    start = max(length for length in range(len(steps) + 1) if finishable(steps[:length]))
    assert result.verdict == ("finishable" if start == len(steps) else "dead")
    assert result.step_back == len(steps) - start
    kept = set(steps).difference(result.remove or ())
    assert not any(finishable({*kept, step}) for step in result.remove or ())
    if result.next is None:
        assert kept in solutions
    else:
        assert result.next not in kept
        assert finishable({*kept, result.next})


def test_covers_are_judged_as_brute_force_judges_them():
    chance = random.Random(4)
    options = [set(chance.sample("abcdef", chance.randint(1, 3))) for _ in range(14)]
    problem = solvers.loads("\n".join(map(" ".join, map(sorted, ["abcdef", *options]))), "dlx")
    subsets = (set(chosen) for size in range(7) for chosen in combinations(range(14), size))
    solutions = [
        chosen for chosen in subsets if sorted(x for n in chosen for x in options[n]) == list("abcdef")
    ]
    for _ in range(60):
        steps = chance.sample(range(14), chance.randrange(5))
        assert_judged_in_any_order(solvers.hint(problem, Cover(tuple(steps))), steps, solutions)


def test_packings_are_judged_against_all_their_assemblies():
    chance = random.Random(5)
    tray = solvers.loads(
        'target = """\n####\n####\n####\n####\n"""\n[[piece]]\nshape = "##"\ncount = 8', "toml"
    )
    solutions = [set(assembly.pieces) for assembly in solvers.all(tray, symmetry="fixed")]
    assert len(solutions) == 36
    dominoes = sorted(set().union(*solutions))
    for _ in range(40):
        steps = chance.sample(dominoes, chance.randrange(6))
        assert_judged_in_any_order(solvers.hint(tray, Assembly(tuple(steps))), steps, solutions)


@pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")
def test_the_next_piece_is_one_still_in_hand():
    pieces = "".join(f'[[piece]]\nname = "{name}"\nshape = "##"\n' for name in "AB")
    packing = solvers.loads(f'target = "####"\n{pieces}', "toml")
    for name, other in ("AB", "BA"):
        result = solvers.hint(packing, {"pieces": [{"name": name, "cells": [[0, 2], [0, 3]]}]})
        assert result.to_json()["next"] == {"name": other, "cells": [[0, 0], [0, 1]]}


@pytest.mark.parametrize(
    ("puzzle", "key"), [("garden-5x5", "path"), ("eight", "moves"), ("blue-burr", "pieces")]
)
def test_following_hints_from_nothing_gives_a_best_solution(puzzle, key):
    steps = []
    while (step := solvers.hint(puzzle, {key: steps}, workers=1).to_json()["next"]) is not None:
        steps.append(step)
    checked = solvers.check(puzzle, {key: steps})
    assert (checked.valid, checked.cost) == (True, solvers.solve(puzzle).cost)


@pytest.mark.parametrize(
    ("stroke", "code", "words"),
    [
        ("NN", 0, "optimal"),
        ("ENW", 0, "For 8 turns, take back 3 steps"),
        ("NEEEEN", 1, "cut off the sand at [4, 1]"),
        ("NEEEE", 1, "sand left over"),
        ("NS", 1, "raked twice"),
        ("NQ", 2, "write a raking"),
    ],
)
def test_words_and_exit_codes(stroke, code, words):
    ran = run_cli("hint", "garden-5x5", "-", stdin=stroke)
    assert ran.code == code
    assert words in ran.out + ran.err


def test_json_on_the_command_line():
    ran = run_cli(
        "hint", "garden-5x5", "-", "--json", stdin='{"path": [[4, 0], [4, 1], [3, 1], [2, 1], [2, 0]]}'
    )
    assert (ran.code, ran.json["verdict"], ran.json["step_back"], ran.json["next"]) == (1, "dead", 2, [3, 0])


def test_a_stopped_hint_claims_nothing():
    board = Board.of([list(range(row, row - 6, -1)) for row in range(35, 0, -6)])
    result = solvers.hint(board, {"moves": []}, time_limit=0.5)
    assert (result.status, result.verdict, result.optimal_cost) == ("stopped", "unknown", None)


def test_equal_pieces_may_stand_under_either_name():
    row, domino = [(0, column) for column in range(4)], [(0, 0), (0, 1)]

    def placed(*named):
        return {"pieces": [{"name": name, "cells": row[start : start + 2]} for name, start in named]}

    pair = Packing(SQUARE, row, [Piece("a", domino), Piece("b", domino)])
    hint = solvers.hint(pair, placed(("a", 0), ("b", 1), ("a", 2)))
    assert [each.cells for each in hint.remove] == [tuple(row[1:3])]
    spare = Packing(SQUARE, row, [Piece("due", domino), Piece("spare", domino, 0, 2)])
    assert solvers.hint(spare, placed(("spare", 0), ("spare", 2))).advice == ("The assembly is complete.",)


def test_a_model_gets_hints():
    model = Model()
    a, b, c = model.variables("abc").values()
    model.implies(a, b)
    model.exactly(2, [a, b, c])
    assert solvers.hint(model, {"true": [1]}).next == 2
    dead = solvers.hint(model, {"true": [1, 3]})
    assert (dead.verdict, len(dead.remove)) == ("dead", 1)


def test_a_false_value_can_make_a_models_answer_dead(tmp_path):
    model = Model()
    model.clause([model.variable("a")])
    model.variable("b")
    (tmp_path / "model.json").write_text(dumps(model))
    (tmp_path / "started.txt").write_text("a = 0\n")
    ran = run_cli("hint", tmp_path / "model.json", tmp_path / "started.txt", "--json")
    assert (ran.code, ran.json["verdict"], ran.json["remove"], ran.json["next"]) == (1, "dead", [-1], 1)
    assert ran.json["advice"] == ["Take back a = 0.", "Choose a."]


def test_a_whole_answer_is_complete_although_it_says_nothing_of_the_helpers():
    model = Model()
    x, y = model.integer(0, 3, "x"), model.integer(0, 3, "y")
    model.require((x * y == 6) | (x == 0))
    assert solvers.hint(model, {"x": 2}).advice == ("Choose y = 3.",)
    assert solvers.hint(model, {"x": 2, "y": 3}).advice == ("The solution is complete.",)


def test_a_cost_of_nothing_is_not_the_least_where_costs_are_negative():
    model = Model()
    model.maximize(model.integer(0, 3, "x"))
    hint = solvers.hint(model, {"x": 0})
    assert (hint.verdict, hint.cost, hint.optimal_cost) == ("finishable", 0, -3)


def test_a_models_hint_leads_to_the_cheapest_finish():
    model = Model()
    a, b = model.variable("a"), model.variable("b")
    x = model.integer(0, 9, "x")
    model.require(~b)
    model.maximize(x + a)
    assert solvers.hint(model, {"b": True}).cost == -10
    # With `a` left false this is a solution, but not the cheapest that keeps to it.
    assert solvers.hint(model, {"x": 9}).advice[-1] == "Choose a."
