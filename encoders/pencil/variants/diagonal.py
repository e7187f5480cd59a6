from collections.abc import Sequence
from typing import Any

from encoders.pencil.variants.extra import ExtraRegion
from puzzles.pencil import Pencil
from puzzles.pencil.figures import Figure, Level, Stroke
from puzzles.pencil.geometry import Cell, middle
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import Area, towards
from puzzles.pencil.layers.listed import line_halo
from puzzles.pencil.tools.places import Places
from puzzles.pencil.tools.shapes import Lines
from puzzles.pencil.tools.spots import Spot
from puzzles.pencil.tools.tool import Tool


def _draw(cells: Sequence[Cell], token: str) -> list[Figure]:
    first, last = middle(cells[0]), middle(cells[1])
    ends = [towards(first, last, -(0.5**0.5)), towards(last, first, -(0.5**0.5))]
    return [Stroke(ends, "#5fb0e6", 0.04, Level.GRID)]


class LongDiagonals(Area):
    shape = "two opposite corners of the grid"

    def places(self, puzzle: Pencil) -> Sequence[Any]:
        last = puzzle.rows - 1
        if last == 0 or puzzle.rows != puzzle.columns:
            return []
        return [((0, 0), (last, last)), ((0, last), (last, 0))]

    def is_place(self, puzzle: Pencil, at: Sequence[Cell]) -> bool:
        return tuple(at) in self.places(puzzle)

    def cells_of(self, puzzle: Pencil, at: Sequence[Cell]) -> Sequence[Cell]:
        return [(row, abs(at[0][1] - row)) for row in range(puzzle.rows)]

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [Places(self, blank, Lines.group)]

    def spots(self, puzzle: Pencil) -> list[Spot]:
        return [Spot(middle(cell), at) for at in self.places(puzzle) for cell in self.cells_of(puzzle, at)]

    def resized(self, puzzle: Pencil, at: Sequence[Cell], blank: Pencil) -> Any:
        return dict(zip(self.places(puzzle), self.places(blank), strict=False)).get(tuple(at))

    def halo(self, puzzle: Pencil, at: Sequence[Cell]) -> list[Stroke]:
        return line_halo(at)


class DistinctDiagonal(ExtraRegion):
    key = "diagonal"
    sentence = "No diagonal with a thin blue line has a number twice."


VARIANT = Extra(LongDiagonals("diagonal", _draw), DistinctDiagonal())
