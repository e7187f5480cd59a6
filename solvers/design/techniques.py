"""The deductions that need no supposing. Each gives its moves in what has changed since it last looked."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from puzzles.garden.rules import may_end_at
from puzzles.garden.values import Cell
from solvers.design.pencil import BARRED, DRAWN, OPEN, OUTSIDE, Clash, Pencil


class Move(NamedTuple):
    """Steps to draw and to bar, by their numbers. A look-ahead also holds what its opposite led to."""

    technique: str
    at: Cell
    draws: list[int]
    bars: list[int]
    depth: int = 0
    trial: tuple[Move, ...] = ()
    clash: Clash | None = None

    def make(self, pencil: Pencil) -> bool:
        """Whether it added anything."""
        draws = [number for number in self.draws if pencil.marks[number] != DRAWN]
        bars = pencil.open_steps(self.bars)
        if any(pencil.marks[number] == DRAWN for number in self.bars):
            # A corridor has drawn, in this same round, the side that a U-turn bars.
            pencil.fail(self.technique, self.at)
        for number in draws:
            pencil.draw(number)
        for number in bars:
            pencil.bar(number)
        return bool(draws or bars)


def narrow_places(pencil: Pencil) -> Iterator[Move]:
    """A place with two ways left takes both. If one is to end there, it is a dead end."""
    plan = pencil.plan
    for place in _drain(pencil.narrowed):
        if draws := pencil.open_steps(plan.steps_at[place]):
            cell, beyond = plan.steps[draws[-1]]
            if beyond != OUTSIDE:
                yield Move("corridor", plan.places[place], draws, [])
            else:
                yield Move("dead-end" if cell == plan.places[place] else "last-end", cell, draws, [])


def ripples(pencil: Pencil) -> Iterator[Move]:
    """A ripple with no step to spare takes them all."""
    for stone, sides, needed in pencil.plan.rings:
        spare = sum(pencil.marks[side] != BARRED for side in sides) - needed
        if spare < 0:
            pencil.fail("ripple", stone)
        elif spare == 0 and (draws := pencil.open_steps(sides)):
            yield Move("ripple", stone, draws, [])


def u_turns(pencil: Pencil) -> Iterator[Move]:
    """Two sides of a forbidden U-turn bar the third."""
    plan, marks = pencil.plan, pencil.marks
    for number in _drain(pencil.fresh_steps):
        for sides in plan.u_turns[number]:
            undrawn = [side for side in sides if marks[side] != DRAWN]
            if not undrawn:
                pencil.fail("u-turn", plan.steps[sides[-1]][0])
            elif len(undrawn) == 1 and marks[undrawn[0]] == OPEN:
                yield Move("u-turn", plan.steps[sides[-1]][0], [], undrawn)


def braced_end(pencil: Pencil) -> Iterator[Move]:
    """The wide rake cannot end in the open."""
    garden = pencil.plan.garden
    if bars := [number for number, cell in pencil.open_ends() if not may_end_at(garden, cell)]:
        yield Move("braced-end", garden.gate, [], bars)


def parity(pencil: Pencil) -> Iterator[Move]:
    """The stroke alternates chequerboard colours, so the amount of sand fixes the colour of its end."""
    garden = pencil.plan.garden
    colour = (sum(garden.gate) + len(garden.sand) - 1) % 2
    if bars := [number for number, cell in pencil.open_ends() if sum(cell) % 2 != colour]:
        yield Move("parity", garden.gate, [], bars)


def early_loops(pencil: Pencil) -> Iterator[Move]:
    """The two ends of a drawn stretch may not meet while other sand is left."""
    plan = pencil.plan
    for place in _drain(pencil.lengthened):
        for number in pencil.open_steps(plan.steps_at[place]):
            if pencil.far_end[place] in plan.joins[number] and pencil.undrawn > 1:
                yield Move("no-early-loop", plan.places[place], [], [number])


def _drain(changes: list[int]) -> list[int]:
    drained = changes[:]
    changes.clear()
    return drained
