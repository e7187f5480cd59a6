"""Cells with `Sums`, in an address and on a board. Our first row and column are outside their grid."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from puzzles.pencil import Answer
from puzzles.pencil.geometry import Cell
from puzzles.pencil.pzpr.blocks import Block, grid_lines
from puzzles.pencil.pzpr.codes import DIGITS, Code, Gaps, OneOf, Words
from puzzles.pencil.pzpr.parts import Part
from puzzles.pencil.symbols.sums import sums_token
from puzzles.pencil.symbols.symbol import WALL
from puzzles.pencil.values import Pencil

if TYPE_CHECKING:
    from puzzles.pencil.pzpr.board import Board

_TOTALS = {letter: str(total or "") for total, letter in enumerate(DIGITS[:20] + DIGITS[10:].upper())}
_TOTALS["-"] = ""


@cache
def _inner_code() -> Code:
    pairs = {a + b: sums_token(down, across) for a, down in _TOTALS.items() for b, across in _TOTALS.items()}
    return OneOf(Words({".": WALL} | pairs), Gaps("k"))


def _inner(puzzle: Pencil) -> list[Cell]:
    return [cell for cell in puzzle.cells if all(cell)]


def _frame(puzzle: Pencil) -> dict[Cell, str]:
    return {cell: WALL for cell in puzzle.cells if not all(cell)}


def _heads(puzzle: Pencil) -> list[Cell]:
    """The cells of the frame that have a run, along the top and then down the left."""
    top = [(0, column) for column in range(1, puzzle.columns) if (1, column) not in puzzle.clues]
    return top + [(row, 0) for row in range(1, puzzle.rows) if (row, 1) not in puzzle.clues]


def _totals(token: str) -> list[str]:
    """Down, and across."""
    return token.split("\\") if "\\" in token else ["", ""]


def _head_total(puzzle: Pencil, cell: Cell) -> str:
    down, across = _totals(puzzle.clues.get(cell, ""))
    return across if cell[0] else down


def _head_token(cell: Cell, total: str) -> str:
    return sums_token("", total) if cell[0] else sums_token(total, "")


class SumTokens(Part):
    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        tokens, text = _inner_code().decode(text, len(_inner(puzzle)))
        inner = {cell: token for cell, token in zip(_inner(puzzle), tokens, strict=True) if token}
        heads = _heads(puzzle.having(clues=inner))
        totals, text = Words(_TOTALS).decode(text, len(heads))
        outer = {cell: _head_token(cell, total) for cell, total in zip(heads, totals, strict=True)}
        return puzzle.having(clues=_frame(puzzle) | inner | outer), text

    def write(self, puzzle: Pencil) -> str:
        inner = _inner_code().encode([puzzle.clues.get(cell, "") for cell in _inner(puzzle)])
        return inner + Words(_TOTALS).encode([_head_total(puzzle, cell) for cell in _heads(puzzle)])


class SumGrid(Block):
    def read(self, board: Board) -> None:
        def total(word: str) -> str:
            return word if int(word) > 0 else ""

        clues = _frame(board.puzzle)
        for cell, token in board.grid(board.puzzle.rows, board.puzzle.columns).items():
            if all(cell):
                across, down = token.split(",")
                clues[cell] = sums_token(total(down), total(across))
            else:
                clues[cell] = _head_token(cell, total(token))
        board.puzzle = board.puzzle.having(clues=clues)

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        tokens = {cell: _head_total(puzzle, cell) or "0" for cell in _heads(puzzle)}
        for cell in puzzle.clues.keys() & _inner(puzzle):
            down, across = _totals(puzzle.clues[cell])
            tokens[cell] = f"{across or 0},{down or 0}"
        return grid_lines(tokens, puzzle.rows, puzzle.columns)
