"""Puzzles that share the model of their rules must not share anything else."""

import pickle
import random

import pytest

import solvers
from encoders.pencil import encode
from encoders.pencil.givens_apart import layout_of
from solvers import loads
from solvers.engines import series
from solvers.engines.native import series as native_series


@pytest.fixture
def in_a_long_list(monkeypatch):
    """The native engine is otherwise loaded only after some puzzles."""
    monkeypatch.setattr(series, "are_masks_at_hand", lambda: True)


def sudoku(rng):
    marks = rng.choices(".12345", weights=[90, 4, 4, 4, 4, 1], k=16)
    return loads("genre: sudoku\n" + "\n".join("".join(marks[start : start + 4]) for start in (0, 4, 8, 12)))


def test_the_model_is_that_of_the_puzzle_alone():
    rng = random.Random(1)
    for puzzle in (sudoku(rng) for _ in range(40)):
        layout = layout_of(puzzle)
        givens = layout.givens(puzzle)
        assert (givens is None) == (5 in puzzle.numbers.values())
        if givens is not None:
            assert (
                layout.encoding(puzzle, givens).model.flat.constraints
                == encode(puzzle).model.flat.constraints
            )


@pytest.mark.usefixtures("in_a_long_list")
@pytest.mark.parametrize("patience", [1, 10**6])
@pytest.mark.parametrize("engine", ["auto", "native"])
def test_each_of_a_run_of_puzzles_has_its_own_solutions(engine, patience, monkeypatch):
    monkeypatch.setattr(native_series, "_PATIENCE", patience)
    blank = loads("genre: sudoku\n" + "....\n" * 4)
    grids = list(solvers.all_solutions(blank, engine="sat"))
    assert len(grids) == 288
    rng = random.Random(2)
    verdicts = set()
    for number in range(12):
        givens = dict(rng.sample(sorted(rng.choice(grids).values.items()), 5))
        puzzle = blank.having(clues=givens) if number % 3 else sudoku(rng)
        expected = [grid for grid in grids if puzzle.numbers.items() <= grid.values.items()]
        assert solvers.count(puzzle, engine=engine).count == len(expected)
        result = solvers.unique(puzzle, engine=engine)
        assert len(result.solutions) == min(len(expected), 2)
        assert set(result.solutions) <= set(expected)
        verdicts.add(result.verdict)
    assert verdicts == {"none", "unique", "multiple"}


@pytest.mark.usefixtures("in_a_long_list")
def test_a_search_learns_nothing_from_the_one_before():
    puzzle = solvers.load("sudoku")
    open_ended = puzzle.having(clues=dict(list(puzzle.clues.items())[4:]))
    before = solvers.count(open_ended).stats["nodes"]
    solvers.unique(puzzle)
    assert solvers.count(open_ended).stats["nodes"] == before > 1


@pytest.mark.usefixtures("in_a_long_list")
def test_puzzles_of_other_layouts_may_stand_between():
    grid = "12..\n" + "....\n" * 3
    texts = ["genre: sudoku\n", "genre: latin\n", "genre: sudoku\nwindoku: no\n", "genre: latin\n"]
    assert [solvers.count(loads(text + grid)).count for text in texts] == [24, 48, 24, 48]


@pytest.mark.usefixtures("in_a_long_list")
def test_a_layout_may_have_cells_that_take_no_number():
    puzzle = solvers.load("samurai")
    assert layout_of(puzzle) is not None
    assert solvers.unique(puzzle).solutions == solvers.unique(puzzle, engine="sat").solutions


def test_other_rules_are_encoded_for_each_puzzle():
    assert layout_of(loads("genre: sudoku\nthermo: r1c1 r1c2\n" + "1...\n" + "....\n" * 3)) is None
    assert layout_of(loads("genre: kuromasu\n2.\n..")) is None


def test_a_puzzle_that_is_sent_to_a_worker_is_small_and_still_shares_its_rules():
    puzzle = solvers.load("sudoku")
    assert solvers.unique(puzzle).verdict == "unique"
    sent = pickle.dumps(puzzle)
    assert len(sent) < 1000
    assert pickle.loads(sent) == puzzle
    assert layout_of(pickle.loads(sent)) is not None
