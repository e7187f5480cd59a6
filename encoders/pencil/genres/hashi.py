from encoders.pencil import ClueEquals, IslandsConnected, LinesEnding, NoCrossing, Recipe
from encoders.pencil.layouts.lines import clues_at_ends, random_bridges
from puzzles.pencil import Bridges, Genre, InCells, Number
from puzzles.pencil.pzpr import ClueGrid, LineGrids, Link, Tokens

GENRE = Genre(
    "hashi",
    layers=[InCells(Number(1, 8, unknown=True, circled=True))],
    answer=Bridges(),
    rules=[NoCrossing(), ClueEquals(LinesEnding("bridges")), IslandsConnected()],
    link=Link("hashi hashikake bridges", [Tokens()], [ClueGrid(), LineGrids()], saved_as="hashikake"),
    recipe=Recipe(11, answer=random_bridges, fit=clues_at_ends, thin=False),
    collection="Hashi",
)
