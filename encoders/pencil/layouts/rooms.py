"""Random regions, and regions that suit an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from constraints import Model
from encoders.pencil.drafter import Drafter, marked
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, groups


@dataclass
class GrownRooms:
    """Regions of about these sizes."""

    sizes: Sequence[int]

    def __call__(self, drafter: Drafter) -> Pencil:
        return drafter.with_rooms(drafter.grown(self.sizes))


@dataclass
class DistinctCages:
    """Regions of about these sizes, in which an answer has no number twice."""

    sizes: Sequence[int]

    def __call__(self, drafter: Drafter, answer: Answer) -> Pencil:
        digit = answer.values
        cages = drafter.grown(self.sizes, lambda cage, cell: all(digit[cell] != digit[each] for each in cage))
        return drafter.with_rooms(cages)


def equal_rooms(drafter: Drafter) -> Pencil:
    """Irregular regions of one size: start from the rows, and swap cells between neighbours."""
    rooms = [set(row) for row in drafter.grid.rows]
    for _ in range(20 * len(drafter.grid.cells)):
        one, other = drafter.rng.sample(rooms, 2)
        borders = sorted(one & drafter.beside(other)), sorted(other & drafter.beside(one))
        swapped = {drafter.rng.choice(cells) for cells in borders if cells}
        if all(len(groups(room ^ swapped)) == 1 for room in (one, other)):
            one ^= swapped
            other ^= swapped
    return drafter.with_rooms(rooms)


def rooms_of_each_number(drafter: Drafter, answer: Answer) -> Pencil:
    """Regions in each of which a Latin square has each number once."""
    model = Model()
    grid = drafter.grid
    room = model.integers(grid.cells, 1, grid.height)
    for number in range(1, grid.height + 1):
        model.all_different(room[cell] for cell in room if answer.values[cell] == number)
        model.connected({cell: room[cell] == number for cell in room}, grid.edges)
    return drafter.blank.having(regions=drafter.sample(model, 0.5)[room])


def rooms_round_marks(drafter: Drafter, answer: Answer) -> Pencil:
    """A region for each group of marked cells, for the generator to grow."""
    return drafter.with_rooms(groups([cell for cell, value in answer.values.items() if value]))


def rectangular_rooms(drafter: Drafter) -> Pencil:
    return drafter.with_rooms(drafter.rectangles(9))


def uncrossed_rooms(drafter: Drafter, answer: Answer) -> Pencil:
    def is_not_crossed(room: list[Cell]) -> bool:
        (top, left), (bottom, right) = room[0], room[-1]
        across = [[(r, c) for c in range(left - 1, right + 2)] for r in range(top, bottom + 1)]
        down = [[(r, c) for r in range(top - 1, bottom + 2)] for c in range(left, right + 1)]
        return all(any(answer.values.get(cell, 1) for cell in line) for line in across + down)

    return drafter.with_rooms(drafter.rectangles(16, is_not_crossed))


def rooms_along_loop(drafter: Drafter, answer: Answer) -> Pencil:
    """Short stretches of the loop. Each patch of the other cells joins one that it touches."""
    if not answer.edges:
        return drafter.blank
    room = {cell: [cell] for step in answer.edges for cell in step}
    for a, b in drafter.shuffled(answer.edges):
        if len(joined := room[a] + room[b]) <= drafter.rng.randint(2, 5) and room[a] is not room[b]:
            room |= dict.fromkeys(joined, joined)
    for patch in groups(set(drafter.grid.cells) - room.keys()):
        room[drafter.rng.choice(sorted(drafter.beside(patch) & room.keys()))] += patch
    return drafter.with_rooms(room.values())


def answer_with_rows_as_rooms(drafter: Drafter) -> Answer:
    return drafter.solution(drafter.with_rooms(drafter.grid.rows), share=1)


def rooms_through_marks(drafter: Drafter, answer: Answer) -> Pencil:
    """As many regions as rows. Each begins as a shortest way through its share of the marks."""
    free = set(drafter.grid.cells)
    marks = marked(answer)
    rooms = []
    share = len(marks) // drafter.grid.height
    while marks:
        room = {min(marks)}
        while len(room & marks) < share:
            room |= drafter.way(room, marks - room, free)
        rooms.append(room)
        free, marks = free - room, marks - room
    return drafter.with_rooms(rooms)
