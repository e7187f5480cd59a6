"""A player's pencil marks on a garden: the steps that are drawn, barred and still open.

The places are the sand cells and one more, OUTSIDE. Ending on a cell is a step from it to OUTSIDE, which also
has a step to the gate. So a raking is one loop, and every place has exactly two drawn steps.
"""

import copy
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple, Self

from puzzles.garden.rules import may_u_turn
from puzzles.garden.values import DIRECTIONS, Cell, Garden, Raking, step

OUTSIDE: Cell = (-1, -1)
OPEN, DRAWN, BARRED = range(3)

Step = tuple[Cell, Cell]
# The marks that something rests on: the state of each step, by its number.
Grounds = Mapping[int, int]
NO_GROUNDS: Grounds = {}


class Clash(NamedTuple):
    """Why some marks cannot be part of a raking."""

    kind: str
    at: Cell
    grounds: Grounds = NO_GROUNDS


class Ring(NamedTuple):
    """The steps among the sand around a ripple stone, of which one unbroken run draws `needed`."""

    stone: Cell
    steps: list[int]
    needed: int


class StepGraph:
    """A garden's places and steps, numbered, with the rules that bear on each step."""

    def __init__(self, garden: Garden) -> None:
        self.garden = garden
        self.places = [*garden.sand, OUTSIDE]
        ends = [cell for cell in garden.sand if cell != garden.gate] or [garden.gate]
        self.steps: list[Step] = [(OUTSIDE, garden.gate), *garden.steps, *((cell, OUTSIDE) for cell in ends)]
        self.number = {ends: number for number, ends in enumerate(self.steps)}
        self.number |= {(b, a): self.number[a, b] for a, b in garden.steps}
        self.place = {cell: number for number, cell in enumerate(self.places)}
        self.joins = [(self.place[a], self.place[b]) for a, b in self.steps]
        self.steps_at: list[list[int]] = [[] for _ in self.places]
        for number, pair in enumerate(self.joins):
            for end in pair:
                self.steps_at[end].append(number)
        self.u_turns: list[list[list[int]]] = [[] for _ in self.steps]
        for sides in self._forbidden_u_turns():
            for side in sides:
                self.u_turns[side].append(sides)
        self.rings = list(self._rings())

    def steps_of(self, raking: Raking) -> list[int]:
        """The numbers of a raking's steps, from the gate to the ending."""
        return [self.number[ends] for ends in zip(raking.path, (*raking.path[1:], OUTSIDE), strict=True)]

    def _forbidden_u_turns(self) -> Iterator[list[int]]:
        if self.garden.rule == "plain":
            return
        for first, second in self.garden.steps:
            for down, right in DIRECTIONS:
                legs = [(cell, step(cell, (-down, -right))) for cell in (first, second)]
                crosswise = (down == 0) == (first[1] == second[1])
                forbidden = crosswise and not may_u_turn(self.garden, first, second, (down, right))
                if forbidden and all(leg in self.number for leg in legs):
                    yield [self.number[side] for side in (*legs, (first, second))]

    def _rings(self) -> Iterator[Ring]:
        for stone, sand in self.garden.rings.items():
            sides = {self.number[a, b] for a in sand for b in self.garden.neighbours[a] if b in sand}
            yield Ring(stone, sorted(sides), len(sand) - 1)


class Marks:
    """Marks on a step graph. A place with two drawn steps has its others barred at once."""

    def __init__(self, graph: StepGraph) -> None:
        self.graph = graph
        self.states = [OPEN] * len(graph.steps)
        # For each place, how many of its steps are drawn, and how many are not barred.
        self.drawn = [0] * len(graph.places)
        self.ways = [len(steps) for steps in graph.steps_at]
        # For a place at one end of a drawn stretch, the place at its other end.
        self.far_end = list(range(len(graph.places)))
        # One end of the stretch that runs through the gate.
        self.stroke_end = len(graph.places) - 1
        self.undrawn = len(graph.places)
        self.clash: Clash | None = None
        # What has changed since each technique last looked.
        self.narrowed = [place for place, ways in enumerate(self.ways) if ways == 2]
        self.fresh_steps: list[int] = []
        self.lengthened: list[int] = []
        self.draw(0)

    def copy(self) -> Self:
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list):
                setattr(twin, name, value[:])
        return twin

    def rake(self, started: Raking) -> None:
        for ends in pairwise(started.path):
            self.draw(self.graph.number[ends])

    def open_steps(self, steps: Iterable[int]) -> list[int]:
        states = self.states
        return [number for number in steps if states[number] == OPEN]

    def open_ends(self) -> list[tuple[int, Cell]]:
        """Each ending that is still open, with its cell."""
        return [(number, self.graph.steps[number][0]) for number in self.open_steps(self.graph.steps_at[-1])]

    def draw(self, number: int) -> None:
        a, b = self.graph.joins[number]
        if self.states[number] == BARRED:
            self.fail("crowded", self.graph.places[a if self.drawn[a] == 2 else b])
            return
        self.states[number] = DRAWN
        self.undrawn -= 1
        first, last = self.far_end[a], self.far_end[b]
        if first == b and self.undrawn:
            self.fail("early-end" if self.stroke_end in (a, b) else "loop", self.graph.places[a])
        if self.stroke_end in (a, b):
            self.stroke_end = first
        self.far_end[first], self.far_end[last] = last, first
        self.lengthened.append(min(first, last))
        self.fresh_steps.append(number)
        for place in (a, b):
            self.drawn[place] += 1
            if self.drawn[place] == 2:
                for other in self.open_steps(self.graph.steps_at[place]):
                    self.bar(other)

    def bar(self, number: int) -> None:
        self.states[number] = BARRED
        for place in self.graph.joins[number]:
            self.ways[place] -= 1
            if self.ways[place] == 2:
                self.narrowed.append(place)
            elif self.ways[place] < 2:
                self.fail("stranded", self.graph.places[place])

    def fail(self, kind: str, cell: Cell) -> None:
        self.clash = self.clash or Clash(kind, cell)
