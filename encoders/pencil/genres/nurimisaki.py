from encoders.pencil import ClueEquals, CluesAre, Connected, EachHasAClue, InSight, No2x2, Recipe
from encoders.pencil.states import SHADED, UNSHADED, Linked
from puzzles.pencil import Circle, Genre, InCells, Shading
from puzzles.pencil.pzpr import SHADING, ClueGrid, EntryGrid, Link, Tokens

CAPE = Linked("cape", "capes", UNSHADED, range(1, 2))

GENRE = Genre(
    "nurimisaki",
    layers=[InCells(Circle())],
    answer=Shading(on_clues=False),
    rules=[
        No2x2(SHADED),
        No2x2(UNSHADED),
        Connected(UNSHADED),
        CluesAre(CAPE).saying("Each circle is a cape: an unshaded cell beside exactly one other."),
        EachHasAClue(CAPE).saying("Each cape has a circle."),
        ClueEquals(InSight(UNSHADED)),
    ],
    link=Link("nurimisaki", [Tokens()], [ClueGrid(), EntryGrid(SHADING)]),
    recipe=Recipe(share=0.3),
    collection="Nurimisaki",
)
