"""Cheap tests that show a garden to have no raking."""

from __future__ import annotations

from puzzles.garden.rules import may_end_at
from puzzles.garden.values import Cell, Garden
from puzzles.graphs import components
from puzzles.solution import Obstacle


def obstacle(garden: Garden) -> Obstacle | None:
    return cut_off(garden) or parity(garden) or dead_ends(garden) or broken_ring(garden)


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
    for region in components(garden.sand, garden.neighbours.__getitem__):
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
        if len(components(ring, garden.neighbours.__getitem__)) > 1:
            return Obstacle(
                "ripple", f"the sand around the ripple stone at {list(stone)} is not in one piece"
            )
    return None
