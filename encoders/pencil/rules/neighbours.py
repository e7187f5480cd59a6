"""Rules that keep equal numbers apart, and the answer in which each region counts up from 1."""

from collections.abc import Sequence

from encoders.pencil.houses import Houses, pairs, windows
from encoders.pencil.rules.numbers import Distinct
from puzzles.pencil import Pencil
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.geometry import Cell
from puzzles.pencil.rule import Place


def _touching(puzzle: Pencil) -> Sequence[Place]:
    return windows(puzzle, min(2, puzzle.rows), min(2, puzzle.columns))


def up_to_room_size(puzzle: Pencil, cell: Cell) -> range:
    room = puzzle.rooms[puzzle.regions[cell]]
    return range(1, len(room) - len(puzzle.blocked.intersection(room)) + 1)


COUNTING_UP = Numbers(
    up_to_room_size,
    "Write a number in each white cell. An outlined region of N cells has the numbers 1 to N.",
)
UNLIKE_BESIDE = Distinct(Houses("pair of neighbours", pairs)).saying("Equal numbers never share a side.")
UNLIKE_AROUND = Distinct(Houses("2x2 block", _touching)).saying(
    "Equal numbers never touch, not even at a corner."
)
