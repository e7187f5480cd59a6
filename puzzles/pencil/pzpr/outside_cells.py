"""Cells that are outside every region, in an address and on a board."""

from collections.abc import Collection, Mapping

from puzzles.pencil import Pencil
from puzzles.pencil.geometry import Cell, walled
from puzzles.pencil.layers.rooms import between
from puzzles.pencil.pzpr.codes import BITS
from puzzles.pencil.pzpr.parts import Part
from puzzles.pencil.pzpr.table import TableGrid
from puzzles.pencil.symbols.symbol import WALL
from puzzles.pencil.values import OUTSIDE


def _with_holes(puzzle: Pencil, holes: Collection[Cell]) -> Pencil:
    """A hole may cut a region in two."""
    walls = {*between(puzzle, puzzle.regions), *puzzle.walls}
    regions = walled([cell for cell in puzzle.cells if cell not in holes], walls)
    return puzzle.having(
        regions=regions | dict.fromkeys(holes, OUTSIDE),
        walls={(a, b) for a, b in walls if a in regions and b in regions},
    )


class Holes(Part):
    """It follows the borders."""

    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        bits, rest = BITS.decode(text, len(puzzle.cells))
        return _with_holes(puzzle, {cell for cell, bit in zip(puzzle.cells, bits, strict=True) if bit}), rest

    def write(self, puzzle: Pencil) -> str:
        return BITS.encode([WALL if cell in puzzle.outside else "" for cell in puzzle.cells])


class TableGridWithHoles(TableGrid):
    """Its table has a hole as the clue #."""

    def with_clues(self, puzzle: Pencil, clues: Mapping[Cell, str]) -> Pencil:
        holes = {cell for cell, clue in clues.items() if clue == WALL}
        others = {cell: clue for cell, clue in clues.items() if clue != WALL}
        return _with_holes(puzzle, holes).having(clues=others)

    def clues_of(self, puzzle: Pencil) -> Mapping[Cell, str]:
        return {**puzzle.clues, **dict.fromkeys(puzzle.outside, WALL)}
