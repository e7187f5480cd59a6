from constraints import Model
from encoders.pencil import ROOMS, Apart, AsPrinted, Connected, CountIn, NonEmpty, Recipe, State
from encoders.pencil.chooser import Chooser, DeadEnd
from puzzles.pencil import NOTHING, Answer, Choice, Genre, InCells, PartlyPrinted, Pencil, Rooms, Sign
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


def _rooms(chooser: Chooser) -> Pencil:
    """A region that is too small joins one beside it."""
    rooms = chooser.grown([4, 5, 6])
    while len(rooms) > 1 and min(map(len, rooms)) < 4:
        small = min(rooms, key=len)
        rooms.remove(small)
        min((room for room in rooms if chooser.beside(small).intersection(room)), key=len).extend(small)
    return chooser.with_rooms(rooms)


def _rooms_for(chooser: Chooser, answer: Answer) -> Pencil:
    groups = [[cell for cell, held in answer.values.items() if held == value] for value in (1, 2, 3)]
    if not 0 < len(groups[0]) == len(groups[1]) == len(groups[2]):
        raise DeadEnd
    model = Model()
    room = model.integers(chooser.grid.cells, 0, len(groups[0]) - 1)
    for group in groups[1:]:
        model.all_different(room[cell] for cell in group)
    for number, circle in enumerate(groups[0]):
        model.require(room[circle] == number)
        model.connected({cell: room[cell] == number for cell in room}, chooser.grid.edges)
    return chooser.blank.having(regions=chooser.sample(model, 0.5)[room])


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
    recipe=Recipe(6, layout=_rooms, fit=_rooms_for),
    collection="Hakoiri",
)
