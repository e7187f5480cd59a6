"""The direct techniques, which suppose nothing. Most look only at what has changed since their last call."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from puzzles.garden.rules import may_end_at
from puzzles.garden.values import Cell
from solvers.families.garden.deduction.marks import (
    BARRED,
    DRAWN,
    NO_GROUNDS,
    OPEN,
    OUTSIDE,
    Clash,
    Grounds,
    Marks,
)


class Move(NamedTuple):
    """Steps to draw and to bar, by their numbers. A look-ahead also holds what its opposite led to.

    It has `grounds` once it has been through `grounded`.
    """

    technique: str
    at: Cell
    draws: list[int]
    bars: list[int]
    depth: int = 0
    trial: tuple[Move, ...] = ()
    clash: Clash | None = None
    grounds: Grounds = NO_GROUNDS

    def make(self, marks: Marks) -> bool:
        """Apply the move to the marks, and return whether that changed them."""
        draws = [number for number in self.draws if marks.states[number] != DRAWN]
        bars = marks.open_steps(self.bars)
        if any(marks.states[number] == DRAWN for number in self.bars):
            # A corridor has drawn, in this same round, the side that a U-turn bars.
            marks.fail(self.technique, self.at)
        for number in draws:
            marks.draw(number)
        for number in bars:
            marks.bar(number)
        return bool(draws or bars)


def narrow_places(marks: Marks) -> Iterator[Move]:
    """A place with only two steps left takes both. If one of them is an ending, the stroke ends there."""
    graph = marks.graph
    for place in _drain(marks.narrowed):
        if draws := marks.open_steps(graph.steps_at[place]):
            cell, beyond = graph.steps[draws[-1]]
            if beyond != OUTSIDE:
                yield Move("corridor", graph.places[place], draws, [])
            else:
                yield Move("dead-end" if cell == graph.places[place] else "last-end", cell, draws, [])


def ripples(marks: Marks) -> Iterator[Move]:
    """A ring round a ripple stone that has no step to spare takes all that are left."""
    for stone, sides, needed in marks.graph.rings:
        spare = sum(marks.states[side] != BARRED for side in sides) - needed
        if spare < 0:
            marks.fail("ripple", stone)
        elif spare == 0:
            draws = marks.open_steps(sides)
            if draws:
                yield Move("ripple", stone, draws, [])


def u_turns(marks: Marks) -> Iterator[Move]:
    """Two sides of a forbidden U-turn bar the third."""
    graph, states = marks.graph, marks.states
    for number in _drain(marks.fresh_steps):
        for sides in graph.u_turns[number]:
            undrawn = [side for side in sides if states[side] != DRAWN]
            if not undrawn:
                marks.fail("u-turn", graph.steps[sides[-1]][0])
            elif len(undrawn) == 1 and states[undrawn[0]] == OPEN:
                yield Move("u-turn", graph.steps[sides[-1]][0], [], undrawn)


def braced_end(marks: Marks) -> Iterator[Move]:
    """The wide rake cannot end in the open."""
    garden = marks.graph.garden
    if bars := [number for number, cell in marks.open_ends() if not may_end_at(garden, cell)]:
        yield Move("braced-end", garden.gate, [], bars)


def parity(marks: Marks) -> Iterator[Move]:
    """The stroke alternates chequerboard colours, so the amount of sand fixes the colour of its end."""
    garden = marks.graph.garden
    colour = (sum(garden.gate) + len(garden.sand) - 1) % 2
    if bars := [number for number, cell in marks.open_ends() if sum(cell) % 2 != colour]:
        yield Move("parity", garden.gate, [], bars)


def early_loops(marks: Marks) -> Iterator[Move]:
    """The two ends of a drawn stretch may not meet while other sand is left."""
    graph = marks.graph
    for place in _drain(marks.lengthened):
        for number in marks.open_steps(graph.steps_at[place]):
            if marks.far_end[place] in graph.joins[number] and marks.undrawn > 1:
                yield Move("no-early-loop", graph.places[place], [], [number])


def _drain(changes: list[int]) -> list[int]:
    drained = changes[:]
    changes.clear()
    return drained
