"""Genres that try the layers which none of ours has to itself. It is also a plugin."""

from encoders.pencil.houses import COLUMNS, ROWS
from encoders.pencil.measures.counts import Count, Scope, own_cells
from encoders.pencil.measures.measure import ClueEquals, Measure
from encoders.pencil.measures.numbers import GIVENS
from encoders.pencil.rules.numbers import Distinct
from encoders.pencil.states import State
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import NOTHING, Choice, Choices
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.figures import INK, Disc
from puzzles.pencil.layers.cells import InCells, OnCorners
from puzzles.pencil.layers.edges import OnEdges
from puzzles.pencil.symbols.numbers import Number

TOUCHING = Scope("round it", own_cells)
BEADS = Genre(
    "beads",
    layers=[OnCorners(Number(0, 4)), OnEdges(Number(0, 2))],
    answer=Choices(
        "Put a white or a black bead in some cells.",
        NOTHING,
        Choice(["w"], "Put a white bead at {}", "o", [Disc(0.25)]),
        Choice(["b"], "Put a black bead at {}", "*", [Disc(0.25, INK)]),
    ),
    rules=[
        ClueEquals(Count(State("bead", "beads", (1, 2)), TOUCHING), "corners"),
        ClueEquals(Count(State("black bead", "black beads", (2,)), TOUCHING), "edges"),
    ],
)


class Gap(Measure):
    words = "the difference of the numbers on its two sides"

    def value(self, filled, clue):
        low, high = sorted(filled.values[cell] for cell in clue.cells)
        return high - low

    def expression(self, model, clue):
        one, other = model.numbers(clue.cells)
        return abs(one - other)


GAPS = Genre(
    "gaps",
    layers=[InCells(Number()), OnEdges(Number())],
    answer=Numbers(),
    rules=[Distinct(ROWS, COLUMNS), GIVENS, ClueEquals(Gap(), "edges")],
    variants=VARIANTS,
    square=True,
)
