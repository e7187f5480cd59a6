"""Regions for genres whose clues count the shaded cells in each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from encoders.pencil.chooser import Chooser, DeadEnd, marked
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, beside, groups


@dataclass
class PlainRooms:
    """Regions of about these sizes, each all shaded or all unshaded.

    A cell of the other shade may join one with the chance `stray`. A count near half tells little.
    """

    sizes: Sequence[int]
    stray: float = 0

    def __call__(self, chooser: Chooser, answer: Answer) -> Pencil:
        def fits(room: list[Cell], cell: Cell) -> bool:
            if answer.values[cell] == answer.values[room[0]]:
                return True
            return self.stray > 0 and chooser.rng.random() < self.stray

        return chooser.with_rooms(chooser.grown(self.sizes, fits))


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
