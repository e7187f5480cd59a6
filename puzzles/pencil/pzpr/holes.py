"""Cells that are outside every region. In an address and on a board, they come after the regions."""

from collections.abc import Collection
from itertools import chain

from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, inner_edges, walled
from puzzles.pencil.pzpr.blocks import Block, grid_lines
from puzzles.pencil.pzpr.board import Board
from puzzles.pencil.pzpr.codes import BITS
from puzzles.pencil.pzpr.parts import Part
from puzzles.pencil.values import OUTSIDE


def with_holes(puzzle: Pencil, holes: Collection[Cell]) -> Pencil:
    """Holes part regions, as walls do."""
    walls = {pair for pair in chain(*inner_edges(puzzle.rows, puzzle.columns)) if puzzle.has_wall(*pair)}
    regions = walled([cell for cell in puzzle.cells if cell not in holes], walls)
    inner = {(a, b) for a, b in walls if a in regions and b in regions}
    return puzzle.having(regions=regions | dict.fromkeys(holes, OUTSIDE), walls=inner)


class Holes(Part):
    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        bits, rest = BITS.decode(text, len(puzzle.cells))
        return with_holes(puzzle, {cell for cell, bit in zip(puzzle.cells, bits, strict=True) if bit}), rest

    def write(self, puzzle: Pencil) -> str:
        if not puzzle.outside:
            return ""
        return BITS.encode(["#" if cell in puzzle.outside else "" for cell in puzzle.cells])


class HoleGrid(Block):
    def read(self, board: Board) -> None:
        holes = board.grid(board.puzzle.rows, board.puzzle.columns)
        for token in holes.values():
            if token != "*":
                raise board.strange(token)
        board.puzzle = with_holes(board.puzzle, holes)

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        return grid_lines(dict.fromkeys(puzzle.outside, "*"), puzzle.rows, puzzle.columns)
