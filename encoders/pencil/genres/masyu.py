from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.lines import OneLoop, Pearls
from puzzles.pencil import Genre
from puzzles.pencil.answers.lines import Lines
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import STONE_CLUES, ClueGrid, LineGrids
from puzzles.pencil.pzpr.codes import STONES
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.stones import Stone

GENRE = Genre(
    "masyu",
    layers=[InCells(Stone())],
    answer=Lines(),
    rules=[OneLoop(), Pearls()],
    link=Link("masyu mashu pearl", [Tokens(STONES)], [ClueGrid(STONE_CLUES), LineGrids()], saved_as="mashu"),
    recipe=Recipe(share=0.7),
    collection="Masyu",
)
