from encoders.pencil import SHADED, ClueEquals, GroupsBeside, Recipe
from encoders.pencil.layouts.cells import ScatteredGroups
from puzzles.pencil import Circle, Genre, InCells, Shading
from puzzles.pencil.pzpr import SHADING, ClueGrid, EntryGrid, Link, Tokens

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
    recipe=Recipe(answer=ScatteredGroups([1, 1, 1, 2, 2, 3])),
    collection="Kurotto",
)
