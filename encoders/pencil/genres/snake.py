from encoders.pencil import (
    GRID,
    IN_LINE,
    SHADED,
    AtLeastIn,
    AtMostIn,
    ClueEquals,
    CluesAre,
    Connected,
    Count,
    Linked,
    No2x2,
    NoCellIs,
    NoChequer,
    Recipe,
)
from encoders.pencil.layouts.moves import Redraw
from encoders.pencil.layouts.objects import circles_on_ends
from puzzles.pencil import Genre, InCells, Number, Outside, Shading, Stone
from puzzles.pencil.pzpr import STONES, Link, Margins, TableGrid, Tokens

TIP = Linked("end of the snake", "ends of the snake", SHADED, range(2))
END = Linked("end of the snake", "ends of the snake", SHADED, range(1, 2))
MIDDLE = Linked("middle part of the snake", "middle parts of the snake", SHADED, range(2, 3))
FORK = Linked("fork of the snake", "forks of the snake", SHADED, range(3, 5))


# On a board, 1 and 2 are the circles, to which a shaded cell adds 4 and a dot 8.
_MEANINGS = {
    str(circle + mark): (token, value)
    for circle, token in enumerate(["", "w", "b"])
    for mark, value in ((0, None), (4, 1), (8, 0))
}

GENRE = Genre(
    "snake",
    layers=[Outside(Number(0)), InCells(Stone().also_spelt({"x": "b"}))],
    answer=Shading(),
    rules=[
        Connected(SHADED).saying("The shaded cells form one snake, connected side to side."),
        NoCellIs(FORK).saying("No shaded cell shares a side with more than two others."),
        AtLeastIn(TIP, 1, GRID).saying("The snake is no loop."),
        AtMostIn(TIP, 2, GRID).saying("The snake has no third end."),
        No2x2(SHADED),
        NoChequer(SHADED).saying("The snake does not touch itself at a corner, except round a bend."),
        CluesAre(END).marked("b").saying("A black circle is an end of the snake."),
        CluesAre(MIDDLE).marked("w").saying("A white circle is on the snake, and is no end."),
        ClueEquals(Count(SHADED, IN_LINE), "margins"),
    ],
    link=Link("snake", [Tokens(STONES), Margins()], [TableGrid(_MEANINGS)]),
    recipe=Recipe(8, fit=circles_on_ends, moves=[Redraw()], thin=False),
    collection="Snake",
)
