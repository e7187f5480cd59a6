"""A garden's rules, in the form that its encoder and engines need. `check` states them independently."""

from puzzles.garden.values import Cell, Garden, step

SENTENCES = {
    "plain": "From the gate, rake each cell of sand once, in one stroke. Go round stones, never diagonally.",
    "wide-rake": "Make a U-turn only where both cells ahead are blocked, and end beside a wall or a stone.",
    "no-u-turn": "Never turn the same way in two cells running.",
    "ripples": "Rake all the sand around a ripple stone, which has rings, in one run.",
}


def may_end_at(garden: Garden, cell: Cell) -> bool:
    return garden.rule != "wide-rake" or len(garden.neighbours[cell]) < 4


def may_u_turn(garden: Garden, first: Cell, second: Cell, heading: Cell) -> bool:
    """Whether a stroke that enters `first` along `heading` may turn back through `second`."""
    if garden.rule == "wide-rake":
        return not garden.is_sand(step(first, heading)) and not garden.is_sand(step(second, heading))
    return garden.rule == "plain"


def ring_steps(garden: Garden, ring: frozenset[Cell]) -> list[tuple[Cell, Cell]]:
    """The steps among the sand around a ripple stone. One run through n cells takes n - 1 of them."""
    return [
        (cell, other)
        for cell in sorted(ring)
        for other in garden.neighbours[cell]
        if cell < other and other in ring
    ]
