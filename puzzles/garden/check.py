"""Whether a stroke obeys a garden's rules.

Every engine's rakings are held to this, so it shares nothing with them: not `rules`, nor a garden's
`neighbours` and `rings`.
"""

from itertools import pairwise

from puzzles.garden.values import Cell, Garden, Raking
from puzzles.wording import plural


def fault(garden: Garden, raking: Raking) -> str | None:
    """The first rule that a whole raking breaks, if any."""
    if broken := partial_fault(garden, raking):
        return broken
    if missed := len(garden.sand) - len(raking.path):
        first = min(set(garden.sand) - set(raking.path))
        return f"{plural(missed, 'cell')} of sand left unraked, the first at {list(first)}"
    row, column = raking.path[-1]
    beside = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    if garden.rule == "wide-rake" and all(map(garden.is_sand, beside)):
        return f"the wide rake must end beside a wall or stone, not at {[row, column]}"
    return None


def partial_fault(garden: Garden, raking: Raking) -> str | None:
    """The first rule that a started raking has already broken, if any."""
    return _stroke_fault(garden, raking) or _u_turn_fault(garden, raking) or _ripple_fault(garden, raking)


def completes(_garden: Garden, raking: Raking, started: Raking) -> bool:
    return raking.path[: len(started.path)] == started.path


def _stroke_fault(garden: Garden, raking: Raking) -> str | None:
    if not raking.path or raking.path[0] != garden.gate:
        return f"the stroke must start at the gate, {list(garden.gate)}"
    sand = set(garden.sand)
    raked = {garden.gate}
    for last, cell in pairwise(raking.path):
        if cell not in sand:
            return f"{list(cell)} is not sand"
        if not _are_beside(last, cell):
            return f"{list(cell)} is not beside {list(last)}"
        if cell in raked:
            return f"{list(cell)} is raked twice"
        raked.add(cell)
    return None


def _u_turn_fault(garden: Garden, raking: Raking) -> str | None:
    """A U-turn is four consecutive cells that make a square. The stroke comes from south of the gate."""
    if garden.rule == "plain":
        return None
    walk = [(garden.gate[0] + 1, garden.gate[1]), *raking.path]
    for before, first, second, after in zip(walk, walk[1:], walk[2:], walk[3:], strict=False):
        if not _are_beside(before, after):
            continue
        u_turn = f"the U-turn at {list(first)} and {list(second)}"
        if garden.rule == "no-u-turn":
            return f"{u_turn} is not allowed"
        if garden.is_sand(_beyond(before, first)) or garden.is_sand(_beyond(after, second)):
            return f"{u_turn} is not braced by wall or stone"
    return None


def _ripple_fault(garden: Garden, raking: Raking) -> str | None:
    times = {cell: time for time, cell in enumerate(raking.path)} if garden.ripples else {}
    for row, column in sorted(garden.ripples):
        around = [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
        ring = set(filter(garden.is_sand, around))
        start = min((times[cell] for cell in ring if cell in times), default=len(raking.path))
        if not ring.issuperset(raking.path[start : start + len(ring)]):
            return f"the sand around the ripple stone at {[row, column]} is not raked in one run"
    return None


def _are_beside(one: Cell, other: Cell) -> bool:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1


def _beyond(behind: Cell, cell: Cell) -> Cell:
    """The next cell in the line from `behind` through `cell`."""
    return 2 * cell[0] - behind[0], 2 * cell[1] - behind[1]
