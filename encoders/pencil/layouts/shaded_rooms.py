"""Regions for genres whose clues count the shaded cells in each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from constraints import Model
from encoders.pencil.chooser import Chooser, DeadEnd, marked
from encoders.pencil.shapes import distances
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

        return chooser.with_rooms(chooser.grown(self.sizes, fits, min(self.sizes)))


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


def packed_tetrominoes(chooser: Chooser) -> Pencil:
    """Tetrominoes are laid against each other for as long as they fit."""
    pieces: list[set[Cell]] = []
    shapes: dict[Cell, list[int]] = {}
    pools = chooser.grid.windows(2, 2)
    for _ in range(6 * len(chooser.grid.cells)):
        piece: set[Cell] = set()
        while len(piece) < 4:
            near = chooser.beside(piece or shapes) or set(chooser.grid.cells)
            if not (free := near - piece - shapes.keys()):
                break
            piece.add(chooser.rng.choice(sorted(free)))
        is_new = len(piece) == 4 and distances(piece) not in map(shapes.get, chooser.beside(piece))
        if is_new and not any(map(piece.union(shapes).issuperset, pools)):
            pieces.append(piece)
            shapes |= dict.fromkeys(piece, distances(piece))
    return chooser.with_rooms(pieces)


def rooms_round_tetrominoes(chooser: Chooser, answer: Answer) -> Pencil:
    model = Model()
    shaded = marked(answer)
    pieces = model.regions(
        sorted(shaded), [pair for pair in chooser.grid.edges if shaded.issuperset(pair)], 4
    )
    return chooser.with_rooms(pieces.groups(chooser.sample(model, 0.5)))
