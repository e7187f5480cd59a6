"""Rules on connection that rest on the grid being flat: what closes a ring cuts off its inside."""

from collections.abc import Iterable
from itertools import pairwise

from constraints import Grid
from encoders.pencil.aspects import aspect
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.cells import Connected
from encoders.pencil.rules.patterns import forbid_chequer
from encoders.pencil.states import State
from puzzles.pencil.geometry import Cell, Edge, beside, cell_name
from puzzles.pencil.rule import Filled, Place, Rule


def rim(grid: Grid) -> list[Cell]:
    """The outermost cells, clockwise. In a grid that is one cell wide, most come twice."""
    top = grid.rows[0]
    bottom = grid.rows[-1]
    left = grid.columns[0]
    right = grid.columns[-1]
    return [*top[:-1], *right[:-1], *bottom[:0:-1], *left[:0:-1]] or [top[0]]


def _connect_to_outside(model: PencilModel, state: State, edges: Iterable[Edge]) -> None:
    outside = (-1, -1)
    exits = [(outside, cell) for cell in dict.fromkeys(rim(model.grid))]
    model.connected({**state.literals(model), outside: model.true}, [*edges, *exits])


def _forbid_chequers(model: PencilModel, state: State) -> None:
    why = "No 2x2 square is a chequerboard: to connect one of its diagonals would cut the other apart."
    with aspect(model, "the grid", (), why):
        for square in model.grid.windows(2, 2):
            forbid_chequer(model, state, square)


class BothConnected(Rule):
    """For two states that share the grid between them."""

    def __init__(self, one: State, other: State) -> None:
        self.one, self.other = one, other
        self.parts = Connected(one), Connected(other)
        self.sentence = f"All {one.plural} are connected, side to side, and so are all {other.plural}."

    def check(self, filled: Filled, place: Place) -> str | None:
        return self.parts[0].check(filled, place) or self.parts[1].check(filled, place)

    def encode(self, model: PencilModel, place: Place) -> None:
        for part in self.parts:
            part.encode(model, place)
        _forbid_chequers(model, self.one)
        literals = self.one.literals(model)
        ring = rim(model.grid)
        steps = pairwise([*ring, ring[0]])
        why = f"The {self.one.plural} have one stretch of the rim at most, or they would cut the rest apart."
        with aspect(model, "the grid", (), why):
            model.at_most(1, [model.all_of([~literals[a], literals[b]]) for a, b in steps if a != b])


class OneAreaWithoutHoles(Rule):
    """The cells `inside` are connected, and enclose none of the others."""

    def __init__(self, inside: State, others: State) -> None:
        self.area = Connected(inside)
        self.others = others
        self.sentence = (
            f"{self.area.sentence} Each group of {others.plural}, "
            "connected side to side, reaches the edge of the grid."
        )

    def check(self, filled: Filled, place: Place) -> str | None:
        for group in self.others.groups(filled):
            if all(each in filled.puzzle for cell in group for each in beside(cell)):
                return f"the {self.others.plural} at {cell_name(group[0])} do not reach the edge of the grid"
        return self.area.check(filled, place)

    def encode(self, model: PencilModel, place: Place) -> None:
        self.area.encode(model, place)
        _connect_to_outside(model, self.others, model.grid.edges)
        _forbid_chequers(model, self.others)


class NoRing(Rule):
    """It comes after `No2x2(state)`. A larger ring encloses some of the `others`."""

    def __init__(self, state: State, others: State) -> None:
        self.state, self.others = state, others
        self.sentence = f"No way through {state.plural}, side to side, leads round in a ring."

    def check(self, filled: Filled, place: Place) -> str | None:
        for group in map(set, self.state.groups(filled)):
            joins = sum(other in group for cell in group for other in beside(cell)) // 2
            if joins >= len(group):
                return f"the {self.state.plural} that are connected to {cell_name(min(group))} have a ring"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        diagonals = [pair for a, b, c, d in model.grid.windows(2, 2) for pair in ((a, d), (b, c))]
        _connect_to_outside(model, self.others, [*model.grid.edges, *diagonals])
