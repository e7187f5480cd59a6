import random

import pytest

from puzzles.errors import PuzzleError
from puzzles.packing import SQUARE
from puzzles.packing.moves import Move, moves_fault, moves_from_json
from tests.support.brute_slides import assembled, free_steps, random_tangle, steps_of
from tests.support.solids import LATTICES

ROW = assembled(SQUARE, [{(0, 0)}, {(0, 1)}, {(0, 2)}])
FIRST_OFF = Move((0,), (0, -1), separates=True)


@pytest.mark.parametrize("lattice", LATTICES, ids=lambda lattice: f"{lattice.name}{lattice.phase}")
def test_collisions_agree_with_sliding_cell_by_cell(lattice):
    chance, rooms = random.Random(4), set()
    for _ in range(60):
        shapes = random_tangle(lattice, chance, 2)
        if len(shapes) < 2:
            continue
        mover, standing = sorted(shapes, key=len)
        mover = {chance.choice(sorted(mover))}
        step = chance.choice(steps_of(lattice))
        room = free_steps(lattice, mover, standing, step)
        rooms.add(room)
        puzzle = assembled(lattice, [mover, standing])
        assert (moves_fault(*puzzle, [Move((0,), step, separates=True)]) is None) == (room is None)
        for distance in range(1, 4):
            fault = moves_fault(*puzzle, [Move((0,), tuple(distance * along for along in step))])
            assert ("runs piece 0 into piece 1" in fault) == (room is not None and distance > room)
    assert {None, 0, 1} <= rooms


@pytest.mark.parametrize(
    "moves, fault",
    [
        ([], "no move separates anything"),
        ([FIRST_OFF], "pieces 1, 2 are still together"),
        ([Move((), (1, 0))], "must list different pieces"),
        ([Move((0, 0), (1, 0))], "must list different pieces"),
        ([Move((-1,), (1, 0))], "must list different pieces"),
        ([Move((0, 1, 2), (1, 0), True)], "leaves no piece standing"),
        ([Move((0,), (1, 1))], "not a straight slide"),
        ([Move((0,), (0, 0))], "not a straight slide"),
        ([Move((0,), (1, 0, 0))], "not a straight slide"),
        ([Move((0,), ())], "not a straight slide"),
        ([Move((0,), (2, 0), True)], "one step long"),
        ([Move((0,), (0, 10**30))], "runs piece 0 into piece"),
        ([FIRST_OFF, Move((0, 1), (1, 0), True)], "move 2 moves pieces that have already come apart"),
    ],
)
def test_each_rule(moves, fault):
    assert fault in moves_fault(*ROW, moves)


def test_a_piece_that_has_left_blocks_nothing():
    assert moves_fault(*ROW, [FIRST_OFF, Move((1,), (0, -1), True)]) is None


def test_moves_come_back_from_json():
    assert moves_from_json([FIRST_OFF.to_json()]) == (FIRST_OFF,)


@pytest.mark.parametrize(
    "data",
    [{}, [1], [{}], [{"pieces": [0.5], "shift": [0, 1]}], [{"pieces": [0], "shift": [1], "separates": 1}]],
)
def test_malformed_moves(data):
    with pytest.raises(PuzzleError, match="move"):
        moves_from_json(data)
