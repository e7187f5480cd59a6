"""A garden's rules, in the form that its encoder and engines need. `check` states them independently."""

from puzzles.garden.values import Cell, Garden, step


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
