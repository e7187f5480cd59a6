"""The layer of `Centres`, in an address and on a board. puzz.link has a place for each half cell."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from puzzles.pencil import Answer
from puzzles.pencil.geometry import Cell
from puzzles.pencil.layers.centres import dots_of, dotted
from puzzles.pencil.pzpr.blocks import Block
from puzzles.pencil.pzpr.codes import BITS, Gaps, OneOf, Trailed
from puzzles.pencil.pzpr.parts import Part
from puzzles.pencil.values import Pencil

if TYPE_CHECKING:
    from puzzles.pencil.pzpr.board import Board

# A dot may be white or black there, which changes no rule.
_DOTS = OneOf(Trailed("oo", 7), Gaps("g"))


def _halves(puzzle: Pencil) -> list[Cell]:
    return list(product(range(2 * puzzle.rows - 1), range(2 * puzzle.columns - 1)))


class Dots(Part):
    """The dots, and then any cells that are outside the puzzle."""

    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        halves = _halves(puzzle)
        dots, text = _DOTS.decode(text, len(halves))
        holes, text = BITS.decode(text, len(puzzle.cells))
        clues = dotted(
            [half for half, dot in zip(halves, dots, strict=True) if dot],
            [cell for cell, hole in zip(puzzle.cells, holes, strict=True) if hole],
        )
        return puzzle.having(clues=clues), text

    def write(self, puzzle: Pencil) -> str:
        dots = set(dots_of(puzzle))
        text = _DOTS.encode(["o" if half in dots else "" for half in _halves(puzzle)])
        if puzzle.blocked:
            text += BITS.encode(["#" if cell in puzzle.blocked else "" for cell in puzzle.cells])
        return text


class DotGrid(Block):
    def read(self, board: Board) -> None:
        puzzle = board.puzzle
        dots = []
        holes = []
        for (y, x), mark in board.grid(2 * puzzle.rows - 1, 2 * puzzle.columns - 1, split=list).items():
            if mark in "12":
                dots.append((y, x))
            elif mark == "X" and y % 2 == x % 2 == 0:
                holes.append((y // 2, x // 2))
            else:
                raise board.strange(mark)
        board.puzzle = puzzle.having(clues=dotted(dots, holes))

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        marks = dict.fromkeys(dots_of(puzzle), "1") | {(2 * r, 2 * c): "X" for r, c in puzzle.blocked}
        across = range(2 * puzzle.columns - 1)
        return ["".join(marks.get((y, x), ".") for x in across) for y in range(2 * puzzle.rows - 1)]
