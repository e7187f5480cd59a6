"""Cheap tests that show a garden to have no raking."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzles.garden.rules import may_end_at
from puzzles.garden.values import Cell, Garden
from puzzles.graphs import components
from puzzles.solution import Obstacle


class _Pocket(NamedTuple):
    """Sand that the gate reaches only through the cell `neck`, which leads into it at `mouth`.

    `numbers` are its cells' depth-first numbers. `lead` is how many more of its cells have the gate's
    chequerboard colour than have the other.
    """

    neck: Cell
    mouth: Cell
    numbers: range
    lead: int


def obstacle(garden: Garden) -> Obstacle | None:
    return (
        cut_off(garden) or parity(garden) or dead_ends(garden) or broken_ring(garden) or bottlenecks(garden)
    )


def possible_ends(garden: Garden) -> list[Cell]:
    """Where the stroke's free end may lie, given that it alternates chequerboard colours."""
    if len(garden.sand) == 1:
        return [garden.gate]
    colour = (sum(garden.gate) + len(garden.sand) - 1) % 2
    return [
        cell
        for cell in garden.sand
        if sum(cell) % 2 == colour and cell != garden.gate and may_end_at(garden, cell)
    ]


def cut_off(garden: Garden) -> Obstacle | None:
    for region in components(garden.sand, lambda cell: garden.neighbours[cell]):
        if garden.gate not in region:
            return Obstacle("cut-off", f"the sand at {list(min(region))} is cut off from the gate")
    return None


def parity(garden: Garden) -> Obstacle | None:
    like_gate = sum((sum(cell) - sum(garden.gate)) % 2 == 0 for cell in garden.sand)
    others = len(garden.sand) - like_gate
    if like_gate - others in (0, 1):
        return None
    return Obstacle(
        "parity",
        f"chequerboard parity: the sand has {like_gate} of the gate's colour and {others} of the other, "
        "but a stroke alternates colours from the gate",
    )


def dead_ends(garden: Garden) -> Obstacle | None:
    ends = [cell for cell in garden.sand if cell != garden.gate and len(garden.neighbours[cell]) == 1]
    if len(ends) > 1:
        return Obstacle(
            "dead-ends",
            f"two dead ends, at {list(ends[0])} and {list(ends[1])}: the stroke can end in only one",
        )
    if ends and ends[0] not in possible_ends(garden):
        return Obstacle(
            "parity",
            f"the stroke must end in the dead end at {list(ends[0])}, which chequerboard parity forbids",
        )
    return None


def broken_ring(garden: Garden) -> Obstacle | None:
    for stone, ring in garden.rings.items():
        if len(components(ring, lambda cell: garden.neighbours[cell])) > 1:
            return Obstacle(
                "ripple", f"the sand around the ripple stone at {list(stone)} is not in one piece"
            )
    return None


def bottlenecks(garden: Garden) -> Obstacle | None:
    """The stroke cannot come back out of a pocket, so it rakes each one last.

    So the pockets must nest, and each must fit the colours that the end of the stroke has.
    """
    inner = None
    for pocket in _pockets(garden):
        if inner and inner.numbers.start not in pocket.numbers:
            return Obstacle(
                "dead-ends",
                f"two dead ends, from {list(inner.neck)} into {list(inner.mouth)} and from "
                f"{list(pocket.neck)} into {list(pocket.mouth)}: the stroke can end in only one",
            )
        size = len(pocket.numbers)
        first_colour = -_colour(garden, pocket.neck)
        colour_due = 1 if (len(garden.sand) - size) % 2 == 0 else -1
        lead_due = first_colour if size % 2 else 0
        if first_colour != colour_due or pocket.lead != lead_due:
            return Obstacle(
                "parity",
                f"the sand from {list(pocket.mouth)} on is reached only through {list(pocket.neck)}, "
                "so it is raked last, which chequerboard parity forbids",
            )
        inner = pocket
    return None


def _colour(garden: Garden, cell: Cell) -> int:
    """1 for the gate's colour, and -1 for the other."""
    return 1 if (sum(cell) - sum(garden.gate)) % 2 == 0 else -1


def _pockets(garden: Garden) -> Iterator[_Pocket]:
    """Each pocket, after those inside it: Hopcroft and Tarjan's search for cut vertices."""
    number = {garden.gate: 0}
    earliest = {garden.gate: 0}
    lead = {garden.gate: 1}
    trail = [(garden.gate, iter(garden.neighbours[garden.gate]))]
    while trail:
        cell, onward = trail[-1]
        other = next(onward, None)
        if other in number:
            earliest[cell] = min(earliest[cell], number[other])
        elif other is not None:
            number[other] = earliest[other] = len(number)
            lead[other] = _colour(garden, other)
            trail.append((other, iter(garden.neighbours[other])))
        else:
            trail.pop()
            if trail:
                neck = trail[-1][0]
                earliest[neck] = min(earliest[neck], earliest[cell])
                lead[neck] += lead[cell]
                if earliest[cell] >= number[neck]:
                    yield _Pocket(neck, cell, range(number[cell], len(number)), lead[cell])
