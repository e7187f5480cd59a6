"""A garden as a Hamiltonian path with the fewest turns."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from constraints import Clue, Literal, Model, Route, all_of
from constraints.expressions import Truth
from encoders.encoding import Encoding
from puzzles.garden.obstacles import possible_ends
from puzzles.garden.rules import may_end_at, may_u_turn, ring_steps
from puzzles.garden.values import DIRECTIONS, EAST, NORTH, SOUTH, WEST, Cell, Garden, Raking, step


def encode(garden: Garden, given: Raking | None = None) -> Encoding[Raking]:
    model = Model()
    # The ends are those that parity leaves, so that `conflict` can drop the rule on where a stroke may end.
    ends = possible_ends(replace(garden, rule="plain"))
    stroke = model.path(garden.sand, garden.steps, start=garden.gate, ends=ends)
    model.require(
        (~all_of(sides) for sides in _forbidden_u_turns(garden, stroke)),
        (~stroke.ends[cell] for cell in ends if not may_end_at(garden, cell)),
        name=f"the {garden.rule} rule",
    )
    for stone, ring in garden.rings.items():
        # One run through n cells takes n - 1 of the steps among them.
        if ring:
            taken = sum(stroke.edges[ends] for ends in ring_steps(garden, ring))
            model.require(taken == len(ring) - 1, name=Clue(f"the ripple stone at {list(stone)}", (stone,)))
    if given:
        for a, b in pairwise(given.path):
            clue = Clue(f"given step from {list(a)} to {list(b)}", (a, b), given=True)
            model.require(_step(stroke, a, b), name=clue)
    model.minimize(sum(_turn_at(cell, garden, stroke, model) for cell in garden.sand))

    def answer(raking: Raking) -> list[Literal]:
        steps = [_step(stroke, a, b) for a, b in pairwise(raking.path)]
        last = raking.path[-1]
        return [*steps, stroke.ends[last]] if last in stroke.ends else steps

    return Encoding(model, lambda values: Raking(tuple(stroke.nodes(values))), answer)


def _step(stroke: Route[Cell], a: Cell, b: Cell) -> Literal:
    return stroke.edges[min(a, b), max(a, b)]


def _turn_at(cell: Cell, garden: Garden, stroke: Route[Cell], model: Model) -> Literal:
    """A cell turns just when the stroke meets it both north-south and east-west."""

    def side(way: Cell) -> Truth:
        edge = stroke.edge(cell, step(cell, way))
        return False if edge is None else edge

    north, south, east, west = map(side, (NORTH, SOUTH, EAST, WEST))
    if cell == garden.gate:  # The stroke comes in from the south.
        south = True
    turn = model.variable(answer=False)
    model.require(turn.implies((north | south) & (east | west)))
    model.require(
        all_of([upright, level]).implies(turn) for upright in (north, south) for level in (east, west)
    )
    # Implied, but it bounds the cost much sooner: a straight that stops here turns or ends.
    stops = turn | stroke.ends.get(cell, False)
    for arrives, goes_on in ((north, south), (south, north), (east, west), (west, east)):
        model.require(all_of([arrives]).implies(goes_on | stops))
    return turn


def _forbidden_u_turns(garden: Garden, stroke: Route[Cell]) -> Iterator[list[Literal]]:
    """The three edges of each U-turn that the rule does not allow."""
    for first, second in garden.steps:
        for heading in DIRECTIONS:
            back = (-heading[0], -heading[1])
            is_crosswise = second not in (step(first, heading), step(first, back))
            inward, outward = (stroke.edge(cell, step(cell, back)) for cell in (first, second))
            if inward is None or outward is None:
                continue
            if is_crosswise and not may_u_turn(garden, first, second, heading):
                yield [inward, stroke.edges[first, second], outward]
