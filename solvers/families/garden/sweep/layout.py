"""A garden laid out for the sweep, so that the frontier lies along its shorter side."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from puzzles.errors import Unsupported
from puzzles.garden import RULES, Cell, Garden, Raking
from solvers.families.garden.sweep import steps as table
from solvers.families.garden.sweep.steps import DOWN, KIND_BITS, LEFT, MARGIN, RIGHT, UP, Array

SIDES = {(0, -1): LEFT, (-1, 0): UP, (1, 0): DOWN, (0, 1): RIGHT}


class TooWide(Unsupported):
    """A frontier whose states do not fit in a word."""


@dataclass(frozen=True)
class SweepLayout:
    """One step for each sand cell, in the order of the sweep. With no steps there is no raking."""

    steps: Array
    cells: list[Cell]
    gate: Cell
    width: int
    rule: str

    @property
    def end_flag(self) -> int:
        """The bit of a state which says that the stroke's free end has been placed."""
        return 1 << (2 * self.width + 2)

    def beside(self) -> Array:
        """The step on each side of each step, or -1."""
        lines, columns = self.steps["line"] + 1, self.steps["column"] + 1
        numbers = np.full((lines[-1] + 2, self.width + 2), -1, np.int32)
        numbers[lines, columns] = np.arange(len(self.steps))
        return np.stack([numbers[lines + down, columns + across] for down, across in SIDES], axis=1)


def layout(garden: Garden, given: Raking | None = None) -> SweepLayout:
    """The layout for the rakings that continue `given`."""
    places, entry = _places(garden)
    lines, columns = zip(*places.values(), strict=True)
    width = max(columns) + 1 - MARGIN
    ground = np.full((max(lines) + 1 + MARGIN, width + 2 * MARGIN), table.STONE, np.uint8)
    ground[lines, columns] = table.SAND
    for cell in garden.ripples:
        ground[places[cell]] = table.RIPPLE
    ground[places[garden.gate]] = table.GATE
    if given:
        for here, there in pairwise(places[cell] for cell in given.path):
            ground[here] |= SIDES[there[0] - here[0], there[1] - here[1]] << KIND_BITS
            ground[there] |= SIDES[here[0] - there[0], here[1] - there[1]] << KIND_BITS
    steps = np.empty(len(garden.sand), table.STEP)
    scratch = np.empty(table.STATE_BITS, np.int64)
    laid = table.lay_steps(ground, RULES.index(garden.rule), entry, steps, scratch)
    if laid == table.TOO_WIDE:
        raise TooWide(
            f"this garden is {width} cells across its shorter side, too wide for the native sweep; "
            "try --engine sat or --engine cpsat"
        )
    cells = sorted(garden.sand, key=lambda cell: places[cell])
    return SweepLayout(steps[:laid], cells, garden.gate, width, garden.rule)


def _places(garden: Garden) -> tuple[dict[Cell, Cell], int]:
    """Where the sand and ripple stones lie on the ground, and the side by which the gate is entered.

    The sweep runs towards the gate, since the gate's strand adds to the states from there on.
    """
    cells = [*garden.sand, *garden.ripples]
    rows, columns = zip(*cells, strict=True)
    north = min(rows)
    south = max(rows)
    west = min(columns)
    east = max(columns)
    eastward = garden.gate[1] - west > east - garden.gate[1]
    downs = [row - north + MARGIN for row in rows]
    acrosses = [(column - west if eastward else east - column) + MARGIN for column in columns]
    if east - west <= south - north:
        return dict(zip(cells, zip(downs, acrosses, strict=True), strict=True)), DOWN
    return dict(zip(cells, zip(acrosses, downs, strict=True), strict=True)), RIGHT
