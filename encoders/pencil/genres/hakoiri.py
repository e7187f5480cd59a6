from encoders.pencil import ROOMS, Apart, AsPrinted, Connected, CountIn, NonEmpty, Recipe, State
from encoders.pencil.layouts.rooms import GrownRooms, rooms_of_each_shape
from puzzles.pencil import NOTHING, Choice, Genre, InCells, PartlyPrinted, Rooms, Sign
from puzzles.pencil.figures import INK, PENCIL, Disc, Figure, Stroke
from puzzles.pencil.pzpr import Borders, EntriesBesideClues, Link, RoomGrid, TableGrid, Tokens, sparse

_NOUNS = {"c": "circle", "t": "triangle", "s": "square"}
_STATES = [State(noun, f"{noun}s", (value,)) for value, noun in enumerate(_NOUNS.values(), 1)]
_WORDS = {"c": "○", "t": "△", "s": "□"}
_OUTLINES = {
    "t": [(-0.28, 0), (0.25, 0.3), (0.25, -0.3), (-0.28, 0)],
    "s": [(-0.26, -0.26), (-0.26, 0.26), (0.26, 0.26), (0.26, -0.26), (-0.26, -0.26)],
}


def _figure(token: str, colour: str) -> Figure:
    return Stroke(_OUTLINES[token], colour, 0.045) if token in _OUTLINES else Disc(0.29, outline=colour)


_SIGNS = [Sign(t, f"a {noun}", _figure(t, INK), word=_WORDS[t], droppable=True) for t, noun in _NOUNS.items()]
_CHOICES = [
    Choice([t], f"Put a {noun} at {{}}", _WORDS[t], [_figure(t, PENCIL)]) for t, noun in _NOUNS.items()
]

GENRE = Genre(
    "hakoiri",
    layers=[InCells(*_SIGNS), Rooms()],
    answer=PartlyPrinted("Put a circle, a triangle or a square in some cells.", NOTHING, *_CHOICES),
    rules=[
        AsPrinted(),
        *(
            CountIn(each, 1, ROOMS).saying("Each outlined region has exactly one of each shape.")
            for each in _STATES
        ),
        *(
            Apart(each, corners=True).saying("Equal shapes do not touch, not even at a corner.")
            for each in _STATES
        ),
        Connected(NonEmpty("cell with a shape", "cells with shapes")),
    ],
    link=Link(
        "hakoiri",
        [Borders(), Tokens(sparse({"1": "c", "2": "t", "3": "s", ".": "?"}, "a"))],
        [
            RoomGrid(),
            TableGrid({"1": ("c", 1), "2": ("t", 2), "3": ("s", 3)}),
            EntriesBesideClues({"-": 0, "1": 1, "2": 2, "3": 3}),
        ],
    ),
    recipe=Recipe(6, layout=GrownRooms([3, 4, 4, 5, 5]), fit=rooms_of_each_shape),
    collection="Hakoiri",
)
