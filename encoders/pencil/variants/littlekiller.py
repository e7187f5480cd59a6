from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any

from constraints import Integer
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.digits import DigitRule
from puzzles.pencil import Pencil
from puzzles.pencil.figures import Figure, Stroke
from puzzles.pencil.geometry import Cell, middle
from puzzles.pencil.keys import Extra
from puzzles.pencil.layers.drawn import AtRim, chevron, towards
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.numbers import Number
from puzzles.pencil.tools.spots import Spot


class Slanting(AtRim):
    shape = "its place just outside the grid and the first cell of its diagonal, as in r0c1 r1c2"

    def places(self, puzzle: Pencil) -> Sequence[Any]:
        slants = product(puzzle.cells, (-1, 1), (-1, 1))
        pairs = (((row + down, column + across), (row, column)) for (row, column), down, across in slants)
        return [pair for pair in pairs if pair[0] not in puzzle]

    def step(self, puzzle: Pencil, at: Sequence[Cell]) -> Cell:
        return at[1][0] - at[0][0], at[1][1] - at[0][1]

    def figures(self, puzzle: Pencil) -> list[Figure]:
        figures = list(super().figures(puzzle))
        for outer, first in puzzle[self.key]:
            tail, tip = (towards(middle(outer), middle(first), reach) for reach in (0.36, 0.62))
            figures += [Stroke([tail, tip], width=0.04), chevron(tip, tail, 0.13)]
        return figures

    def spots(self, puzzle: Pencil) -> list[Spot]:
        """Where two diagonals start at one place, each has the half that is nearer to it."""
        places = self.places(puzzle)
        sharers = Counter(outer for outer, _ in places)
        spots = []
        for at in places:
            spot = Spot(middle(at[0]), at)
            if sharers[at[0]] > 1:
                down, across = self.step(puzzle, at)
                if 0 <= at[0][0] < puzzle.rows:
                    spot = spot.portion([(0, -0.5), (0, 0.5), (down / 2, 0.5), (down / 2, -0.5)])
                else:
                    spot = spot.portion([(-0.5, 0), (0.5, 0), (0.5, across / 2), (-0.5, across / 2)])
            spots.append(spot)
        return spots


class DiagonalSum(DigitRule):
    key = "littlekiller"
    sentence = "A number outside with an arrow is the sum of the diagonal that it points along."
    complaint = "has another sum"

    def holds(self, numbers: list[int], clue: Place, puzzle: Pencil) -> bool:
        return sum(numbers) == clue.number

    def require(self, model: PencilModel, numbers: list[Integer], clue: Place) -> None:
        model.require(sum(numbers) == int(clue.token))


VARIANT = Extra(Slanting("littlekiller", Number()), DiagonalSum(), title="Little killer")
