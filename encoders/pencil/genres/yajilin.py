from encoders.pencil import POINTED_AT, Apart, ClueEquals, Count, EitherOr, OneLoop, Recipe
from encoders.pencil.layouts.cells import ScatteredWalls, walls_in_unused_cells
from encoders.pencil.layouts.moves import MoveWall, reword
from encoders.pencil.states import INSIDE_LOOP, ON_LOOP, SHADED
from puzzles.pencil import WALL, Arrow, Genre, InCells, Lines, Shading, Sign, Switch
from puzzles.pencil.pzpr import ARROW_CLUES, ARROWS, SHADING, ClueGrid, EntryGrid, LineGrids, Link, Tokens

# It is drawn as a ?, so that no one takes it for a shaded cell.
_BLANK = Sign(WALL, "a clue with no arrow", word="?", spelt=["x", "@"], note="A lone ? tells nothing.")

GENRE = Genre(
    "yajilin",
    layers=[InCells(Arrow(), _BLANK)],
    answer=Lines(Shading(on_clues=False), on_clues=False),
    rules=[
        OneLoop(),
        EitherOr(SHADED, ON_LOOP).saying("The loop visits no clue. Shade all other cells that it misses."),
        Apart(SHADED),
        ClueEquals(Count(SHADED, POINTED_AT)),
    ],
    keys=[Switch("outside", EitherOr(SHADED, INSIDE_LOOP, or_neither=True))],
    link=Link(
        "yajilin yajirin",
        [Tokens(ARROWS)],
        [ClueGrid(ARROW_CLUES), EntryGrid(SHADING), LineGrids()],
        flags={"o": ("outside", "yes")},
        idle_flags="b",
    ),
    recipe=Recipe(
        8,
        layout=ScatteredWalls(0.12),
        fit=walls_in_unused_cells,
        share=0.3,
        moves=[reword, MoveWall(0.13, 0.4)],
        thin=False,
        symmetric=True,
    ),
    collection="Yajilin",
)
