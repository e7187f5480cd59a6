"""Puzzles that share the model of their rules must not share anything else."""

import pickle
import random

import pytest

import solvers
from encoders.pencil import encode
from encoders.pencil.givens_apart import encode_givens_apart
from solvers import loads


def sudoku(rng):
    marks = rng.choices(".12345", weights=[90, 4, 4, 4, 4, 1], k=16)
    return loads("genre: sudoku\n" + "\n".join("".join(marks[start : start + 4]) for start in (0, 4, 8, 12)))


def test_the_model_is_that_of_the_puzzle_alone():
    rng = random.Random(1)
    for puzzle in (sudoku(rng) for _ in range(40)):
        shared = encode_givens_apart(puzzle)
        assert (shared is None) == (5 in puzzle.numbers.values())
        if shared:
            assert shared.model.flat.constraints == encode(puzzle).model.flat.constraints


@pytest.mark.parametrize("engine", ["auto", "native", "sat"])
def test_each_of_a_run_of_puzzles_has_its_own_count(engine):
    blank = loads("genre: sudoku\n" + "....\n" * 4)
    grids = list(solvers.all_solutions(blank, engine="sat"))
    assert len(grids) == 288
    rng = random.Random(2)
    for puzzle in (sudoku(rng) for _ in range(25)):
        expected = sum(puzzle.numbers.items() <= grid.values.items() for grid in grids)
        assert solvers.count(puzzle, engine=engine).count == expected


def test_other_rules_are_encoded_for_each_puzzle():
    assert encode_givens_apart(loads("genre: sudoku\nthermo: r1c1 r1c2\n" + "1...\n" + "....\n" * 3)) is None
    assert encode_givens_apart(loads("genre: kuromasu\n2.\n..")) is None


def test_a_puzzle_that_is_sent_to_a_worker_is_small_and_still_shares_its_rules():
    puzzle = solvers.load("sudoku")
    assert solvers.unique(puzzle).verdict == "unique"
    sent = pickle.dumps(puzzle)
    assert len(sent) < 1000
    assert pickle.loads(sent) == puzzle
    assert encode_givens_apart(pickle.loads(sent)) is not None
