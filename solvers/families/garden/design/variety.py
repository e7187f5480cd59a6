"""Detect a level that is nearly the same as one already in a pack."""

from collections import deque
from dataclasses import replace
from itertools import pairwise

from puzzles.garden.values import Cell, Garden, Raking
from solvers.families.garden.design.levels import Level

_MOST_SHARED_STEPS = 0.85
# Nobody remembers a raking from further back, and comparing with all of them would take quadratic time.
_RAKINGS_REMEMBERED = 2_000


class Pack:
    """The levels so far.

    Two are near-duplicates if they differ by one stone added or moved, or their rakings share most steps.
    Mirror images count too.
    """

    def __init__(self) -> None:
        self._layouts: set[frozenset[Cell]] = set()
        self._rakings: deque[set[frozenset[Cell]]] = deque(maxlen=_RAKINGS_REMEMBERED)

    def admits(self, level: Level) -> bool:
        """Add a level to the pack and return True, unless it is a near-duplicate."""
        garden = level.garden
        steps = _steps(level.solution)
        if not self._layouts.isdisjoint(_with_a_stone_less(garden)):
            return False
        if any(len(steps & other) > _MOST_SHARED_STEPS * len(steps) for other in self._rakings):
            return False
        self._layouts |= _with_a_stone_less(garden) | _with_a_stone_less(mirror_image(garden))
        mirrored = Raking(tuple(_flipped(garden, cell) for cell in level.solution.path))
        self._rakings += [steps, _steps(mirrored)]
        return True


def _steps(raking: Raking) -> set[frozenset[Cell]]:
    return set(map(frozenset, pairwise(raking.path)))


def _with_a_stone_less(garden: Garden) -> set[frozenset[Cell]]:
    """The garden's set of stones, and each set with one stone left out.

    Two stones are too few to tell gardens apart, so the gate is added. With fewer, only rakings are compared.
    """
    stones = garden.stones | garden.ripples
    if len(stones) < 2:
        return set()
    gate = {garden.gate} if len(stones) == 2 else set()
    return {stones | gate, *((stones - {stone}) | gate for stone in stones)}


def _flipped(garden: Garden, cell: Cell) -> Cell:
    return cell[0], garden.columns - 1 - cell[1]


def mirror_image(garden: Garden) -> Garden:
    """The garden with east and west swapped, which is the only symmetry that keeps the gate in the south."""
    stones = frozenset(_flipped(garden, cell) for cell in garden.stones)
    ripples = frozenset(_flipped(garden, cell) for cell in garden.ripples)
    return replace(garden, gate=_flipped(garden, garden.gate), stones=stones, ripples=ripples)
