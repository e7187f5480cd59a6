"""Regions for genres whose clues count the shaded cells in each."""

from collections import Counter

from encoders.pencil.chooser import Chooser, DeadEnd, marked
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, beside, groups


def mostly_plain_rooms(chooser: Chooser, answer: Answer) -> Pencil:
    """Each is mostly shaded or mostly unshaded, since a count near half tells too little."""
    shaded = answer.values

    def fits(room: list[Cell], cell: Cell) -> bool:
        return shaded[cell] == shaded[room[0]] or chooser.rng.random() < 0.3

    return chooser.with_rooms(chooser.grown([3, 4, 5, 6], fits))


def rooms_round_groups(chooser: Chooser, answer: Answer) -> Pencil:
    """A region for each group of shaded cells. They grow, and those of equal groups are kept apart."""
    islands = groups(marked(answer))
    room = {cell: number for number, island in enumerate(islands) for cell in island}
    while len(room) < len(chooser.grid.cells):
        before = len(room)
        for cell in chooser.shuffled(chooser.beside(room) - room.keys()):
            near = {room[other] for other in beside(cell) if other in room}
            sizes = Counter(len(islands[number]) for number in near)
            if options := sorted(number for number in near if sizes[len(islands[number])] == 1):
                room[cell] = chooser.rng.choice(options)
        if len(room) == before:
            raise DeadEnd
    return chooser.blank.having(regions=room)
