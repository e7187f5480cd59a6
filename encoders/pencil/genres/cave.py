from collections.abc import Iterator

from encoders.pencil import SHADED, UNSHADED, ClueEquals, InSight, OneAreaWithoutHoles, Recipe
from puzzles.pencil import Genre, InCells, Mark, Number, Pencil, Shading
from puzzles.pencil.answers.layer import Entries
from puzzles.pencil.pzpr import SHADED_CELLS, ClueGrid, Link, Tokens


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
