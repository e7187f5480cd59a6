from collections.abc import Iterator

from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.measures.sight import InSight
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.connection import OneAreaWithoutHoles
from encoders.pencil.states import SHADED, UNSHADED
from puzzles.pencil import Genre, Pencil
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.answers.layer import Entries
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.marks import Mark
from puzzles.pencil.pzpr.blocks import SHADED_CELLS, ClueGrid
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.numbers import Number


class CaveShading(Shading):
    def read(self, puzzle: Pencil, tokens: Entries) -> Iterator[Mark]:
        """Collections put their x in the cave. A whole answer shows that by an x on every clue."""
        marks = super().read(puzzle, tokens)
        if len(tokens) == len(puzzle.cells) and {tokens[cell][0] for cell in puzzle.clues} == {"x"}:
            return (Mark(mark.cell, int(not mark.value)) for mark in marks)
        return marks


GENRE = Genre(
    "cave",
    layers=[InCells(Number(unknown=True))],
    answer=CaveShading(on_clues=False),
    rules=[OneAreaWithoutHoles(UNSHADED, SHADED), ClueEquals(InSight(UNSHADED))],
    link=Link("cave bag", [Tokens()], [ClueGrid(), *SHADED_CELLS]),
    recipe=Recipe(share=0.4, symmetric=True),
    collection="Cave",
)
