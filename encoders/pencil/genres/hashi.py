from encoders.pencil.layouts.lines import clues_at_ends, random_bridges
from encoders.pencil.measures.lines import LinesEnding
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.bridges import IslandsConnected, NoCrossing
from puzzles.pencil import Genre
from puzzles.pencil.answers.bridges import Bridges
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import ClueGrid, LineGrids
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.numbers import Number

GENRE = Genre(
    "hashi",
    layers=[InCells(Number(1, 8, unknown=True, circled=True))],
    answer=Bridges(),
    rules=[NoCrossing(), ClueEquals(LinesEnding("bridges")), IslandsConnected()],
    link=Link("hashi hashikake bridges", [Tokens()], [ClueGrid(), LineGrids()], saved_as="hashikake"),
    recipe=Recipe(11, answer=random_bridges, fit=clues_at_ends, thin=False),
    collection="Hashi",
)
