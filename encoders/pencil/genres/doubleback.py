from itertools import combinations

from encoders.pencil import OneLoop, Recipe, VisitsAll, VisitsEachRoom
from encoders.pencil.chooser import Chooser, DeadEnd
from encoders.pencil.layouts.loops import stretches
from puzzles.pencil import Answer, Genre, Lines, Pencil, Rooms, Walls
from puzzles.pencil.pzpr import Borders, CellNotes, HoleGrid, Holes, LineGrids, Link, RoomGrid
from puzzles.pencil.values import OUTSIDE

_TWICE = VisitsEachRoom(2)


def _loop(chooser: Chooser) -> Answer:
    """A loop has an even number of cells, so an odd grid loses one of its corners' colour."""
    cells = chooser.grid.cells
    if len(cells) % 2:
        hole = chooser.rng.choice(cells[::2])
        cells = [cell for cell in cells if cell != hole]
    return chooser.solution(chooser.with_rooms([cells]), without=[_TWICE])


def _paired_stretches(chooser: Chooser, answer: Answer) -> Pencil:
    """Two stretches of the loop that lie side by side make a region. One left over joins the one before."""
    pieces = stretches(chooser, answer, [1, 1, 2, 2, 3])
    room: dict[int, int] = {}
    for one, other in chooser.shuffled(combinations(range(len(pieces)), 2)):
        is_free = one not in room and other not in room and 1 < other - one < len(pieces) - 1
        if is_free and not chooser.beside(pieces[one]).isdisjoint(pieces[other]):
            room[one] = room[other] = one
    if not room:
        raise DeadEnd
    regions = dict.fromkeys(chooser.grid.cells, OUTSIDE)
    label = room[max(room)]
    for index, piece in enumerate(pieces):
        label = room.get(index, label)
        regions |= dict.fromkeys(piece, label)
    return chooser.blank.having(regions=regions)


GENRE = Genre(
    "doubleback",
    layers=[Rooms(holes=True), Walls()],
    answer=Lines(),
    rules=[OneLoop(), VisitsAll("white cell"), _TWICE],
    link=Link(
        "doubleback",
        [Borders(), Holes()],
        [RoomGrid(2), HoleGrid(), LineGrids(), CellNotes()],
        flags_on_board=False,
    ),
    recipe=Recipe(6, answer=_loop, fit=_paired_stretches, grow=False),
    collection="DoubleBack",
)
