"""Whether a stroke obeys a garden's rules. This knows no encoder and no engine."""

from itertools import pairwise

from puzzles.garden.values import Cell, Garden, Raking, step
from puzzles.wording import plural


def fault(garden: Garden, raking: Raking) -> str | None:
    """The first rule that a whole raking breaks, if any."""
    if broken := partial_fault(garden, raking):
        return broken
    if missed := len(garden.sand) - len(raking.path):
        first = min(set(garden.sand) - set(raking.path))
        return f"{plural(missed, 'cell')} of sand left unraked, the first at {list(first)}"
    if not may_end_at(garden, raking.path[-1]):
        return f"the wide rake must end beside a wall or stone, not at {list(raking.path[-1])}"
    return None


def partial_fault(garden: Garden, raking: Raking) -> str | None:
    """The first rule that a started raking has already broken, if any."""
    return _stroke_fault(garden, raking) or _u_turn_fault(garden, raking) or _ripple_fault(garden, raking)


def completes(_garden: Garden, raking: Raking, started: Raking) -> bool:
    return raking.path[: len(started.path)] == started.path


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
        (cell, other) for cell in sorted(ring) for other in garden.neighbours[cell] if cell < other in ring
    ]


def _stroke_fault(garden: Garden, raking: Raking) -> str | None:
    if not raking.path or raking.path[0] != garden.gate:
        return f"the stroke must start at the gate, {list(garden.gate)}"
    raked = {garden.gate}
    for last, cell in pairwise(raking.path):
        if cell not in garden.neighbours[last]:
            return f"{list(cell)} is not " + (f"beside {list(last)}" if garden.is_sand(cell) else "sand")
        if cell in raked:
            return f"{list(cell)} is raked twice"
        raked.add(cell)
    return None


def _u_turn_fault(garden: Garden, raking: Raking) -> str | None:
    if garden.rule == "plain":
        return None
    headings = raking.headings
    for (first, second), entering, leaving in zip(
        pairwise(raking.path), headings, headings[2:], strict=False
    ):
        if step(entering, leaving) == (0, 0) and not may_u_turn(garden, first, second, entering):
            why = "is not braced by wall or stone" if garden.rule == "wide-rake" else "is not allowed"
            return f"the U-turn at {list(first)} and {list(second)} {why}"
    return None


def _ripple_fault(garden: Garden, raking: Raking) -> str | None:
    times = {cell: time for time, cell in enumerate(raking.path)} if garden.rings else {}
    for stone, ring in garden.rings.items():
        start = min((times[cell] for cell in ring if cell in times), default=len(raking.path))
        if not ring.issuperset(raking.path[start : start + len(ring)]):
            return f"the sand around the ripple stone at {list(stone)} is not raked in one run"
    return None
