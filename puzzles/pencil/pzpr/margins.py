"""Clues outside the grid, in an address and on a board. puzz.link has a slot for each of their numbers."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby
from typing import TYPE_CHECKING

from puzzles.errors import PuzzleError, Unsupported
from puzzles.pencil import Answer
from puzzles.pencil.geometry import SIDES, Cell
from puzzles.pencil.layers.outside import BlockLists, Margin, beyond
from puzzles.pencil.pzpr.blocks import ClueGrid, enter, entered, grid_lines
from puzzles.pencil.pzpr.codes import NUMBERS, Code
from puzzles.pencil.pzpr.parts import Part
from puzzles.pencil.values import Pencil

if TYPE_CHECKING:
    from puzzles.pencil.pzpr.board import Board

# A place outside the grid, and how far out from it.
Slot = tuple[Margin, int]


def _has_lists(puzzle: Pencil) -> bool:
    return isinstance(puzzle.genre.layer("margins"), BlockLists)


def _slots(puzzle: Pencil) -> list[Slot]:
    slots = []
    for at in puzzle.genre.clue_layer("margins").places(puzzle):
        length = puzzle.rows if at[0] in SIDES[:2] else puzzle.columns
        slots += [(at, depth) for depth in range((length + 1) // 2 if _has_lists(puzzle) else 1)]
    return slots


def _numbers(puzzle: Pencil) -> dict[Slot, str]:
    return {
        (at, depth): number
        for at, token in puzzle.margins.items()
        for depth, number in enumerate(reversed(token.split(",")))
        if number != "0" or not _has_lists(puzzle)
    }


def _with_numbers(puzzle: Pencil, numbers: Mapping[Slot, str]) -> Pencil:
    margins = {}
    for at, slots in groupby(_slots(puzzle), lambda slot: slot[0]):
        token = ",".join(reversed([numbers[slot] for slot in slots if numbers.get(slot)]))
        if _has_lists(puzzle):
            if "?" in token:
                raise Unsupported(f"a {puzzle.genre.name} with a block of unknown length is not supported")
            margins[at] = token or "0"
        elif token not in ("", "?"):
            margins[at] = token
    return puzzle.having(margins=margins)


class Margins(Part):
    def __init__(self, code: Code = NUMBERS) -> None:
        self._code = code

    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        slots = _slots(puzzle)
        tokens, rest = self._code.decode(text, len(slots))
        return _with_numbers(puzzle, dict(zip(slots, tokens, strict=True))), rest

    def write(self, puzzle: Pencil) -> str:
        numbers = _numbers(puzzle)
        return self._code.encode([numbers.get(slot, "") for slot in _slots(puzzle)])


class FramedGrid(ClueGrid):
    """One grid with the margins round it. It has the clues that `spelling` lists, and a player's marks.

    `outside` has their tokens and ours for the margins, where those differ.
    """

    def __init__(
        self,
        spelling: Mapping[str, str],
        marks: Mapping[str, int] | None = None,
        outside: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(spelling, marks)
        self._outside = outside or {}

    @staticmethod
    def _frame(puzzle: Pencil) -> tuple[dict[Slot, Cell], int, int, Cell]:
        """Where each slot stands, the height and width of the whole, and its first cell."""
        cells = {}
        for at, depth in _slots(puzzle):
            row, column = beyond(at, puzzle.rows, puzzle.columns)
            cells[at, depth] = (row - depth, column) if at[0] == "top" else (row, column - depth)
        ys, xs = zip((0, 0), (puzzle.rows - 1, puzzle.columns - 1), *cells.values(), strict=True)
        return cells, max(ys) - min(ys) + 1, max(xs) - min(xs) + 1, (min(ys), min(xs))

    def read(self, board: Board) -> None:
        cells, rows, columns, corner = self._frame(board.puzzle)
        tokens = board.grid(rows, columns, corner)
        # A player may tick a number off with c.
        numbers = {slot: tokens.pop(cell).lstrip("c") for slot, cell in cells.items() if cell in tokens}
        numbers = {slot: self._outside.get(token, token) for slot, token in numbers.items()}
        clues = {}
        for cell, token in tokens.items():
            if cell not in board.puzzle:
                raise PuzzleError(f"{token[:20]!r} stands in a corner of the margins")
            if token in self.spelling:
                clues[cell] = self.spelling[token]
            else:
                enter(board, cell, token, self.marks)
        board.puzzle = _with_numbers(board.puzzle, numbers).having(clues=clues)

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        cells, rows, columns, corner = self._frame(puzzle)
        theirs = {ours: word for word, ours in self._outside.items()}
        numbers = {
            cells[slot]: theirs.get(token, token) for slot, token in _numbers(puzzle).items() if slot in cells
        }
        return grid_lines(
            numbers | entered(puzzle, answer, self.marks) | self.spelt(puzzle), rows, columns, corner
        )


# On a board with margins, a q marks a number that is given in a cell.
GIVEN_NUMBERS = {f"q{number}": str(number) for number in range(100)}
