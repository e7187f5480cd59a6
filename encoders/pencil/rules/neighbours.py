"""Rules that keep equal numbers apart, and the answer in which each region counts up from 1."""

from encoders.pencil.houses import Houses, pairs, touching_cells
from encoders.pencil.rules.numbers import Distinct
from puzzles.pencil import Pencil
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.geometry import Cell


def up_to_room_size(puzzle: Pencil, cell: Cell) -> range:
    room = puzzle.rooms[puzzle.regions[cell]]
    return range(1, len(room) - len(puzzle.blocked.intersection(room)) + 1)


COUNTING_UP = Numbers(
    up_to_room_size,
    "Write a number in each white cell. An outlined region of N cells has the numbers 1 to N.",
)
UNLIKE_BESIDE = Distinct(Houses("pair of neighbours", pairs)).saying("Equal numbers never share a side.")
UNLIKE_AROUND = Distinct(Houses("2x2 block", touching_cells)).saying(
    "Equal numbers never touch, not even at a corner."
)
