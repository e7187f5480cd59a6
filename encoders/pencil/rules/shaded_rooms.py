"""Rules on how regions are shaded, each by itself and beside its neighbours."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from constraints import Integer, Literal
from encoders.pencil.houses import BETWEEN_ROOMS, ROOMS
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.islands import edges_among
from encoders.pencil.states import SHADED
from puzzles.pencil import Pencil
from puzzles.pencil.geometry import Cell, Edge, cell_name, groups
from puzzles.pencil.rule import Filled, Place, Rule, StepMarks


class OneGroupInEachRoom(Rule):
    sentence = "Each outlined region has at least one shaded cell, and its shaded cells are connected."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return ROOMS.of(puzzle)

    def check(self, filled: Filled, room: Place) -> str | None:
        found = len(groups(SHADED.among(filled, room.cells)))
        return None if found == 1 else f"{room} has {found} groups of shaded cells"

    def encode(self, model: PencilModel, room: Place) -> None:
        shaded = {cell: model.cells[cell] for cell in room.cells}
        model.clause(shaded.values())
        edges = edges_among(model.grid, shaded)
        model.connected(shaded, edges)
        for axis in (0, 1):
            _require_crossings(model, shaded, edges, axis)


def _require_crossings(
    model: PencilModel, shaded: Mapping[Cell, Literal], edges: Iterable[Edge], axis: int
) -> None:
    """A group with cells on both sides of a grid line crosses it. Saying so at once shortens the search."""
    in_line = defaultdict(list)
    for cell, here in shaded.items():
        in_line[cell[axis]].append(here)
    crossings = defaultdict(list)
    for a, b in edges:
        if a[axis] != b[axis]:
            crossings[max(a[axis], b[axis])].append(model.all_of([shaded[a], shaded[b]]))
    lines = sorted(in_line)
    used = [model.any_of(in_line[line]) for line in lines]
    for index, line in enumerate(lines[1:], 1):
        model.clause([~model.any_of(used[:index]), ~model.any_of(used[index:]), *crossings[line]])


class UnlikeCounts(Rule):
    """It goes with clues that count the shaded cells of their regions."""

    sentence = "Two regions that share a border have different numbers of shaded cells."

    def places(self, puzzle: Pencil) -> Iterator[Place]:
        pairs = (pair.cells for pair in BETWEEN_ROOMS.of(puzzle))
        for one, other in sorted({tuple(sorted([puzzle.regions[x], puzzle.regions[y]])) for x, y in pairs}):
            a, b = puzzle.rooms[one], puzzle.rooms[other]
            yield Place(f"the regions of {cell_name(a[0])} and {cell_name(b[0])}", (*a, *b), at=(one, other))

    def check(self, filled: Filled, place: Place) -> str | None:
        one, other = (len(SHADED.among(filled, filled.puzzle.rooms[region])) for region in place.at)
        return f"{place} both have {SHADED.counted(one)}" if one == other else None

    def encode(self, model: PencilModel, place: Place) -> None:
        one, other = (model.shared(_count, region) for region in place.at)
        model.require(one != other)


def _count(model: PencilModel, region: int) -> Integer | int:
    room = model.puzzle.rooms[region]
    if room[0] in model.puzzle.numbers:
        return model.puzzle.numbers[room[0]]
    count = model.integer(0, len(room), answer=False)
    model.exactly(count, [model.cells[cell] for cell in room])
    return count


class WholeRooms(Rule):
    sentence = "Each outlined region is either all shaded or all unshaded."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return ROOMS.of(puzzle)

    def check(self, filled: Filled, room: Place) -> str | None:
        return (
            f"{room} is only partly shaded" if len({filled.values[cell] for cell in room.cells}) > 1 else None
        )

    def demand(self, room: Place, step: StepMarks) -> str:
        return f"{room} is only partly shaded" if step.is_clash else f"all of {room} must be alike"

    def encode(self, model: PencilModel, room: Place) -> None:
        model.require(model.cells[a] == model.cells[b] for a, b in pairwise(room.cells))
