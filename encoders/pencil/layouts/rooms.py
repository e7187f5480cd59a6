"""Random regions, and regions that suit an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from constraints import Model
from encoders.pencil.chooser import Chooser, DeadEnd, marked
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, groups


@dataclass
class GrownRooms:
    """Regions of about these sizes, and of none below the least."""

    sizes: Sequence[int]

    def __call__(self, chooser: Chooser) -> Pencil:
        return chooser.with_rooms(chooser.grown(self.sizes, least=min(self.sizes)))


@dataclass
class DistinctCages:
    """Regions of about these sizes, in which an answer has no number twice."""

    sizes: Sequence[int]
    # Other sizes, for the grades that are named.
    by_grade: Mapping[str | None, Sequence[int]] = field(default_factory=dict)

    def __call__(self, chooser: Chooser, answer: Answer) -> Pencil:
        digit = answer.values

        def fits(cage: list[Cell], cell: Cell) -> bool:
            return all(digit[cell] != digit[each] for each in cage)

        sizes = self.by_grade.get(chooser.grade, self.sizes)
        return chooser.with_rooms(chooser.grown(sizes, fits, min(sizes)))


def equal_rooms(chooser: Chooser) -> Pencil:
    """Irregular regions of one size: start from the rows, and swap cells between neighbours."""
    rooms = [set(row) for row in chooser.grid.rows]
    for _ in range(20 * len(chooser.grid.cells)):
        one = chooser.rng.choice(rooms)
        rim = chooser.beside(one) - one
        other = chooser.rng.choice([room for room in rooms if not rim.isdisjoint(room)])
        borders = sorted(one & chooser.beside(other)), sorted(other & chooser.beside(one))
        swapped = {chooser.rng.choice(cells) for cells in borders if cells}
        if all(len(groups(room ^ swapped)) == 1 for room in (one, other)):
            one ^= swapped
            other ^= swapped
    return chooser.with_rooms(rooms)


def rooms_of_each_number(chooser: Chooser, answer: Answer) -> Pencil:
    """Regions in each of which a Latin square has each number once."""
    model = Model()
    grid = chooser.grid
    room = model.integers(grid.cells, 1, grid.height)
    for number in range(1, grid.height + 1):
        model.all_different(room[cell] for cell in room if answer.values[cell] == number)
        model.connected({cell: room[cell] == number for cell in room}, grid.edges)
    return chooser.blank.having(regions=chooser.sample(model, 0.5)[room])


def rooms_round_marks(chooser: Chooser, answer: Answer) -> Pencil:
    """A region for each group of marked cells."""
    return chooser.with_rooms(groups([cell for cell, value in answer.values.items() if value]))


def rectangular_rooms(chooser: Chooser) -> Pencil:
    return chooser.with_rooms(chooser.rectangles(9))


def uncrossed_rooms(chooser: Chooser, answer: Answer) -> Pencil:
    def is_not_crossed(room: list[Cell]) -> bool:
        (top, left), (bottom, right) = room[0], room[-1]
        across = [[(r, c) for c in range(left - 1, right + 2)] for r in range(top, bottom + 1)]
        down = [[(r, c) for r in range(top - 1, bottom + 2)] for c in range(left, right + 1)]
        return all(any(answer.values.get(cell, 1) for cell in line) for line in across + down)

    return chooser.with_rooms(chooser.rectangles(16, is_not_crossed))


def rooms_along_loop(chooser: Chooser, answer: Answer) -> Pencil:
    """Short stretches of the loop. Each patch of the other cells joins one that it touches."""
    if not answer.edges:
        return chooser.blank
    room = {cell: [cell] for step in answer.edges for cell in step}
    for a, b in chooser.shuffled(answer.edges):
        joined = room[a] + room[b]
        if len(joined) <= chooser.rng.randint(2, 5) and room[a] is not room[b]:
            room |= dict.fromkeys(joined, joined)
    for patch in groups(set(chooser.grid.cells) - room.keys()):
        room[chooser.rng.choice(sorted(chooser.beside(patch) & room.keys()))] += patch
    return chooser.with_rooms(room.values())


def answer_with_rows_as_rooms(chooser: Chooser) -> Answer:
    return chooser.solution(chooser.with_rooms(chooser.grid.rows), share=1)


def rooms_through_marks(chooser: Chooser, answer: Answer) -> Pencil:
    """As many regions as rows. Each begins as a shortest way through its share of the marks."""
    free = set(chooser.grid.cells)
    marks = marked(answer)
    rooms = []
    share = len(marks) // chooser.grid.height
    while marks:
        room = {min(marks)}
        while len(room & marks) < share:
            room |= chooser.way(room, marks - room, free)
        rooms.append(room)
        free, marks = free - room, marks - room
    return chooser.with_rooms(rooms)


def rooms_of_each_shape(chooser: Chooser, answer: Answer) -> Pencil:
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


def rooms_of_equal_numbers(chooser: Chooser, answer: Answer) -> Pencil:
    """Link up equal numbers through empty cells, and then share out the empty cells that are left."""
    number = answer.values
    free = set(chooser.grid.cells)
    empty = {cell for cell in free if not number.get(cell)}
    rooms = []
    for start in chooser.shuffled(free - empty):
        if start in free:
            alike = {cell for cell in free if number.get(cell) == number[start]}
            room = {start}
            while len(room & alike) < number[start]:
                room |= chooser.way(room, alike - room, free & (alike | empty))
            rooms.append(room)
            free -= room
    if not rooms:
        raise DeadEnd
    while free:
        for room in rooms:
            taken = chooser.shuffled(chooser.beside(room) & free)[:1]
            room.update(taken)
            free.difference_update(taken)
    return chooser.with_rooms(rooms)
