from encoders.pencil.measures.beside import GroupsBeside
from encoders.pencil.measures.measure import ClueEquals
from encoders.pencil.recipe import Recipe
from encoders.pencil.states import SHADED
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import SHADING, ClueGrid, EntryGrid
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.symbols.circles import Circle

GENRE = Genre(
    "kurotto",
    layers=[InCells(Circle(0))],
    answer=Shading(on_clues=False),
    rules=[
        ClueEquals(GroupsBeside(SHADED)).saying(
            "Shaded cells that share a side form a group. A number gives how many cells there are "
            "in all the groups that share a side with its circle."
        )
    ],
    link=Link("kurotto", [Tokens()], [ClueGrid(), EntryGrid(SHADING)]),
    recipe=Recipe(share=0.35),
    collection="Kurotto",
)
