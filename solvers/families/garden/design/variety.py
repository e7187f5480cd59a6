"""Telling a level that is nearly one that a pack already has."""

from collections import deque
from dataclasses import replace
from itertools import pairwise

from puzzles.garden.values import Cell, Garden, Raking
from solvers.families.garden.design.levels import Level

_MOST_SHARED_STEPS = 0.85
# Nobody remembers a raking from further back, and comparing with all of them would take quadratic time.
_RAKINGS_REMEMBERED = 2_000


class Pack:
    """Two levels are near if one stone is added or moved, or their rakings nearly agree, in a mirror too."""

    def __init__(self) -> None:
        self._layouts: set[frozenset[Cell]] = set()
        self._rakings: deque[set[frozenset[Cell]]] = deque(maxlen=_RAKINGS_REMEMBERED)

    def admits(self, level: Level) -> bool:
        """If so, it is now in the pack."""
        garden, steps = level.garden, _steps(level.solution)
        if not self._layouts.isdisjoint(_with_a_stone_less(garden)) or any(
            len(steps & other) > _MOST_SHARED_STEPS * len(steps) for other in self._rakings
        ):
            return False
        self._layouts |= _with_a_stone_less(garden) | _with_a_stone_less(mirror_image(garden))
        self._rakings += [
            steps,
            _steps(Raking(tuple(_flipped(garden, cell) for cell in level.solution.path))),
        ]
        return True


def _steps(raking: Raking) -> set[frozenset[Cell]]:
    return set(map(frozenset, pairwise(raking.path)))


def _with_a_stone_less(garden: Garden) -> set[frozenset[Cell]]:
    """And with all. Two stones say too little without the gate, and one is known by its raking alone."""
    stones = garden.stones | garden.ripples
    gate = {garden.gate} if len(stones) == 2 else set()
    return {stones | gate, *(stones - {stone} | gate for stone in stones)} if len(stones) > 1 else set()


def _flipped(garden: Garden, cell: Cell) -> Cell:
    return cell[0], garden.columns - 1 - cell[1]


def mirror_image(garden: Garden) -> Garden:
    """East for west. No other symmetry keeps the gate in the south wall and entered from the south."""
    stones, ripples = (
        frozenset(_flipped(garden, cell) for cell in cells) for cells in (garden.stones, garden.ripples)
    )
    return replace(garden, gate=_flipped(garden, garden.gate), stones=stones, ripples=ripples)
