from encoders.pencil import SHADED, BlocksRoundClue, Connected, No2x2, Recipe
from puzzles.pencil import Genre, InCells, RingBlocks, Shading
from puzzles.pencil.pzpr import RING_BLOCKS, RING_SPELLING, SHADING, ClueGrid, EdgeNotes, Link, Tokens

GENRE = Genre(
    "tapa",
    layers=[InCells(RingBlocks())],
    answer=Shading(on_clues=False),
    rules=[BlocksRoundClue(), No2x2(SHADED), Connected(SHADED)],
    link=Link("tapa", [Tokens(RING_BLOCKS)], [ClueGrid(RING_SPELLING, SHADING), EdgeNotes()]),
    recipe=Recipe(8, share=0.8),
)
