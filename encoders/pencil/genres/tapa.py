from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.cells import Connected, No2x2
from encoders.pencil.rules.rings import BlocksRoundClue
from encoders.pencil.states import SHADED
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import SHADING, ClueGrid, EdgeNotes
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.pzpr.rings import RING_BLOCKS, RING_SPELLING
from puzzles.pencil.symbols.rings import RingBlocks

GENRE = Genre(
    "tapa",
    layers=[InCells(RingBlocks())],
    answer=Shading(on_clues=False),
    rules=[BlocksRoundClue(), No2x2(SHADED), Connected(SHADED)],
    link=Link("tapa", [Tokens(RING_BLOCKS)], [ClueGrid(RING_SPELLING, SHADING), EdgeNotes()]),
    recipe=Recipe(8, share=0.8),
)
