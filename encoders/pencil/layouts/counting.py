"""Answers in which each region counts up from 1, and regions that suit them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from constraints import Model
from encoders.pencil.chooser import Chooser, DeadEnd
from encoders.pencil.model import PencilModel
from encoders.pencil.unknowns import Unknowns
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, beside
from puzzles.pencil.rule import Rule
from puzzles.pencil.symbols.symbol import WALL

_ROOMS_FOR_EACH_CELL = 20
_MOST_PART_ROOMS = 200_000


@dataclass
class CountingAnswer:
    """It keeps the `rules`, and has regions of these sizes. The share `black` of the cells has no number.

    Few random layouts have an answer, so the solver picks the regions too, from many random ones.
    """

    sizes: Sequence[int]
    rules: Sequence[Rule]
    black: float = 0

    def __call__(self, chooser: Chooser) -> Answer:
        puzzle = chooser.with_clues(dict.fromkeys(chooser.scattered(self.black), WALL))
        white = [cell for cell in puzzle.cells if cell not in puzzle.blocked]
        model = PencilModel(puzzle)
        number = model.integers(white, 1, max(self.sizes), answer=False)
        model.adopt(Unknowns(number))
        for rule in self.rules:
            for place in rule.places(puzzle):
                rule.encode(model, place)
        rooms = {self._room(chooser, cell, puzzle) for cell in white for _ in range(_ROOMS_FOR_EACH_CELL)}
        for room, chosen in model.exact_cover({room: room for room in sorted(rooms)}, white).items():
            for value in range(1, len(room) + 1):
                model.clause([~chosen, *(number[cell].equals(value) for cell in room)])
        return Answer.of(puzzle, chooser.sample(model, 0.5)[number])

    def _room(self, chooser: Chooser, start: Cell, puzzle: Pencil) -> tuple[Cell, ...]:
        room = {start}
        for _ in range(chooser.rng.choice(self.sizes) - 1):
            if options := sorted(chooser.beside(room) - room - puzzle.blocked):
                room.add(chooser.rng.choice(options))
        return tuple(sorted(room))


@dataclass
class CountingRooms:
    """With `falling`, no number stands above a larger one of its region. Cells with no number are black."""

    falling: bool = False

    def __call__(self, chooser: Chooser, answer: Answer) -> Pencil:
        model = Model()
        chosen = model.exact_cover({room: room for room in self._rooms(answer.values)}, list(answer.values))
        rooms = [room for room, is_chosen in chooser.sample(model, 0.5)[chosen].items() if is_chosen]
        black = [cell for cell in chooser.grid.cells if cell not in answer.values]
        layout = chooser.with_rooms([*rooms, *([cell] for cell in black)])
        return layout.having(clues=dict.fromkeys(black, WALL) | answer.values)

    def _rooms(self, number: Mapping[Cell, int]) -> list[tuple[Cell, ...]]:
        """Each grows from its largest number."""
        parts = [frozenset([cell]) for cell in number]
        seen = set(parts)
        rooms = []
        for part in parts:
            if len(parts) > _MOST_PART_ROOMS:
                raise DeadEnd
            held = {number[cell] for cell in part}
            missing = set(range(1, max(held))) - held
            if not missing and self._allows(part, number):
                rooms.append(tuple(sorted(part)))
            grown = {
                part | {other} for cell in part for other in beside(cell) if number.get(other) in missing
            }
            parts += grown - seen
            seen |= grown
        return sorted(rooms)

    def _allows(self, room: frozenset[Cell], number: Mapping[Cell, int]) -> bool:
        return not self.falling or all(number[r, c] > number[r + 1, c] for r, c in room if (r + 1, c) in room)
