"""Numbers that a finished board does not show, since puzz.link lets no one write on a ?."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, permutations
from typing import TYPE_CHECKING

from puzzles.pencil.pzpr.blocks import Block
from puzzles.pencil.symbols.symbol import UNKNOWN

if TYPE_CHECKING:
    from puzzles.pencil.pzpr.board import Board

# The value of a player's mark which says only that its cell has a number.
SOME_NUMBER = -1
MOST_GUESSES = 1_000


def missing_numbers(shown: Sequence[int], hidden: int) -> Iterable[Sequence[int]]:
    """For a region that counts up from 1."""
    missing = [number for number in range(1, len(shown) + hidden + 1) if number not in shown]
    return permutations(missing, hidden)


def their_count(shown: Sequence[int], hidden: int) -> Iterable[Sequence[int]]:
    """For a region whose numbers say how many they are."""
    return [[len(shown) + hidden] * hidden]


class HiddenNumbers(Block):
    """It comes last, and reads no lines. `options` gives what a region's hidden numbers may be."""

    def __init__(self, options: Callable[[Sequence[int], int], Iterable[Sequence[int]]]) -> None:
        self._options = options

    def read(self, board: Board) -> None:
        puzzle = board.puzzle
        marked = [cell for cell, value in board.values.items() if value == SOME_NUMBER]
        board.values = {cell: value for cell, value in board.values.items() if value != SOME_NUMBER}
        board.noted += marked
        unknown = {*marked, *(cell for cell, token in puzzle.clues.items() if token == UNKNOWN)}
        numbers = puzzle.numbers | board.values
        for room in puzzle.rooms:
            if hidden := [cell for cell in room if cell in unknown and cell not in numbers]:
                shown = [numbers[cell] for cell in room if numbers.get(cell)]
                options = islice(self._options(shown, len(hidden)), MOST_GUESSES + 1)
                board.guesses.append([dict(zip(hidden, option, strict=True)) for option in options])
