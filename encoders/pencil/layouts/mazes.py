"""A maze of tiles, with signs along its route."""

from encoders.pencil.chooser import Chooser
from encoders.pencil.layouts.shaded_rooms import PlainRooms
from encoders.pencil.rules.route import ROUTE, signs_along_route
from puzzles.pencil import Answer, Pencil


def random_maze(chooser: Chooser) -> Answer:
    return chooser.solution(chooser.with_rooms([cell] for cell in chooser.grid.cells), 0.4, ROUTE)


def tiles_and_signs(chooser: Chooser, answer: Answer) -> Pencil:
    return PlainRooms([1, 2, 2, 3, 3, 4])(chooser, answer).having(clues=signs_along_route(chooser, answer))
