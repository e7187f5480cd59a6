"""A garden as a Hamiltonian path with the fewest turns."""

from collections.abc import Iterator
from itertools import pairwise

from constraints import Literal, Model, Route
from encoders.encoding import Encoding
from puzzles.garden.obstacles import possible_ends
from puzzles.garden.rules import may_u_turn, ring_steps
from puzzles.garden.values import DIRECTIONS, EAST, NORTH, SOUTH, WEST, Cell, Garden, Raking, step


def encode(garden: Garden, given: Raking | None = None) -> Encoding[Raking]:
    model = Model()
    stroke = model.path(garden.sand, garden.steps, start=garden.gate, ends=possible_ends(garden))
    for sides in _forbidden_u_turns(garden, stroke):
        model.clause((-side for side in sides), f"the {garden.rule} rule")
    for stone, ring in garden.rings.items():
        if ring:
            steps = (stroke.edges[ends] for ends in ring_steps(garden, ring))
            model.exactly(len(ring) - 1, steps, f"the ripple stone at {list(stone)}")
    for a, b in pairwise(given.path if given else ()):
        model.clause([stroke.edges[min(a, b), max(a, b)]], f"given step from {list(a)} to {list(b)}")
    model.minimize([_turn_at(cell, garden, stroke, model) for cell in garden.sand])
    return Encoding(
        model,
        decode=lambda values: Raking(tuple(stroke.nodes(values))),
        answer=lambda raking: [*_edges(stroke, raking), *filter(None, [stroke.ends.get(raking.path[-1])])],
    )


def _edges(stroke: Route[Cell], raking: Raking) -> list[Literal]:
    return [stroke.edges[min(pair), max(pair)] for pair in pairwise(raking.path)]


def _turn_at(cell: Cell, garden: Garden, stroke: Route[Cell], model: Model) -> Literal:
    """A cell turns just when the stroke meets it both north-south and east-west."""

    def sides(*directions: Cell) -> list[Literal]:
        return [edge for way in directions if (edge := stroke.edge(cell, step(cell, way)))]

    upright = [*sides(NORTH, SOUTH), *([model.true] if cell == garden.gate else [])]
    level = sides(EAST, WEST)
    turn = model.variable(answer=False)
    for along, across in ((upright, level), (level, upright)):
        model.clause([-turn, *along])
        # Implied, but it bounds the cost much sooner: a straight that stops here turns or ends.
        stops = [turn, *([stroke.ends[cell]] if cell in stroke.ends else [])]
        for edge in along:
            onward = [other for other in along if other != edge]
            model.clause([-edge, *onward, *stops])
            for other in across:
                if along is upright:
                    model.clause([-edge, -other, turn])
    return turn


def _forbidden_u_turns(garden: Garden, stroke: Route[Cell]) -> Iterator[list[Literal]]:
    """The three edges of each U-turn that the rule does not allow."""
    for first, second in garden.steps:
        for heading in DIRECTIONS:
            back = (-heading[0], -heading[1])
            legs = [stroke.edge(cell, step(cell, back)) for cell in (first, second)]
            crosswise = second not in (step(first, heading), step(first, back))
            if crosswise and legs[0] and legs[1] and not may_u_turn(garden, first, second, heading):
                yield [legs[0], stroke.edges[first, second], legs[1]]
