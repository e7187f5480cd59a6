"""Find rakings of a garden of any size, by stitching the loops of a cycle cover into its stroke.

Two strands that run along opposite sides of a square are joined by swapping those sides for the other two. A
loop with no such square is forced to take a step out of itself, and the cover is repaired around that. For
more rakings we *shake* the cover: force one random new step, and stitch again.

This is quick, but may miss rakings. It proves that there are none only if there is no cycle cover at all.
"""

import random
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import pairwise, starmap

from puzzles.garden import Cell, Garden, Raking
from puzzles.garden.check import fault
from puzzles.garden.rules import ring_steps
from puzzles.garden.values import EAST, NORTH, WEST
from solvers.families.garden.cycle_cover import FINISH, CycleCover, Step, ordered
from solvers.runtime.budget import Budget

# Rounds of repair for a first raking and after each shake, and how many shakes in a row may bring nothing.
_FIRST_ROUNDS = 60
_ROUNDS = 6
_PATIENCE = 12
_FAR_APART = 100


class Stitcher:
    def __init__(self, garden: Garden, given: Raking | None, seed: int, budget: Budget) -> None:
        self.garden = garden
        self._given = given
        self._budget = budget
        self._chance = random.Random(seed)
        rings = (ring_steps(garden, ring) for ring in garden.rings.values() if len(ring) == 8)
        self._closed_rings = list(rings)
        self._shaken_step: Step | None = None

    @property
    def impossible(self) -> bool:
        return not self._cycle_covers

    @cached_property
    def straightest(self) -> list[Raking]:
        """A raking in long lines north to south and one west to east, or as many of them as were found."""
        stitched = (self._stitched(cycle_cover, _FIRST_ROUNDS) for cycle_cover in self._cycle_covers)
        return list(dict.fromkeys(raking for raking in stitched if raking is not None))

    @property
    def plentiful(self) -> bool:
        """Whether two rakings differ in so many places that there must be far too many to list."""
        steps = [set(starmap(ordered, pairwise(raking.path))) for raking in self.straightest]
        return self.garden.rule == "plain" and len(steps) == 2 and len(steps[0] - steps[1]) > _FAR_APART

    def rakings(self) -> Iterator[Raking]:
        """Distinct rakings, until too many shakes in a row bring no new one."""
        yield from self.straightest
        seen = set(map(hash, self.straightest))
        misses = 0
        # Stitching does not look at U-turns, so shaking would almost always break a rule about them.
        while self.straightest and self.garden.rule == "plain" and misses < _PATIENCE:
            cycle_cover = self._chance.choice(self._cycle_covers)
            self._shaken_step = self._force_one(cycle_cover, self.garden.steps)
            misses += 1
            raking = self._stitched(cycle_cover, _ROUNDS)
            if raking and hash(raking) not in seen:
                seen.add(hash(raking))
                misses = 0
                yield raking

    @cached_property
    def _cycle_covers(self) -> list[CycleCover]:
        cycle_covers = []
        # Working away from the gate's corner joins the lines into one stroke, not into many loops.
        across = EAST if 2 * self.garden.gate[1] < self.garden.columns else WEST
        for grain in ((NORTH, across), (across, NORTH)):
            cycle_covers.append(CycleCover(self.garden, self._given, self._budget))
            if not cycle_covers[-1].cover(grain):
                return []
        return cycle_covers

    def _stitched(self, cycle_cover: CycleCover, rounds: int) -> Raking | None:
        for _ in range(rounds):
            self._budget.check()
            for ring in self._closed_rings:
                if len(gaps := _unused(cycle_cover, ring)) > 1:
                    self._force_one(cycle_cover, gaps)
            stroke, *loops = self._merged(cycle_cover)
            if not loops and all(len(_unused(cycle_cover, ring)) == 1 for ring in self._closed_rings):
                raking = Raking(tuple(stroke[:-1]))
                return None if fault(self.garden, raking) else raking
            for loop in map(set, loops):
                exits = [(cell, other) for cell in loop for other in self.garden.neighbours[cell]]
                self._force_one(cycle_cover, [way for way in exits if way[1] not in loop])
        return None

    def _force_one(self, cycle_cover: CycleCover, steps: Sequence[Step]) -> Step | None:
        if not (unused := _unused(cycle_cover, steps)):
            return None
        chosen = self._chance.choice(unused)
        if not cycle_cover.force(*chosen, partial(self._is_kept, cycle_cover)):
            cycle_cover.force(*chosen, cycle_cover.is_tied)
        return chosen

    @cached_property
    def _rings_through(self) -> dict[Step, list[list[Step]]]:
        through: dict[Step, list[list[Step]]] = {}
        for ring in self._closed_rings:
            for step in ring:
                through.setdefault(step, []).append(ring)
        return through

    def _is_kept(self, cycle_cover: CycleCover, step: Step) -> bool:
        """Whether a step must stay: it is tied, or the last shake's, or in a ring that has its one gap."""
        rings = self._rings_through.get(step, ())
        return (
            step in cycle_cover.tied
            or step == self._shaken_step
            or any(_unused(cycle_cover, ring) for ring in rings)
        )

    def _merged(self, cycle_cover: CycleCover) -> list[list[Cell]]:
        """Join two strands wherever they run along opposite sides of a square. Returns the strands."""
        strands = cycle_cover.strands()
        if len(strands) == 1:
            return strands
        links = cycle_cover.links
        strand_of = {cell: number for number, strand in enumerate(strands) for cell in strand}
        leaders = list(range(len(strands)))

        def leader(cell: Cell) -> int:
            number = strand_of[cell]
            while leaders[number] != number:
                leaders[number] = leaders[leaders[number]]
                number = leaders[number]
            return number

        def straight_corners(square: tuple[Step, Step]) -> int:
            return sum(_is_straight(links[cell]) for side in square for cell in side)

        seams = [square for square in self._squares if strand_of[square[0][0]] != strand_of[square[1][0]]]
        self._budget.check()
        # A join swaps turns and straights at its corners, so try first the squares with fewest straights.
        for side, opposite in sorted(seams, key=straight_corners):
            loose = (b in links[a] and not self._is_kept(cycle_cover, (a, b)) for a, b in (side, opposite))
            if leader(side[0]) != leader(opposite[0]) and all(loose):
                leaders[leader(side[0])] = leader(opposite[0])
                for cell, other in (side, opposite, *zip(side, opposite, strict=True)):
                    cycle_cover.toggle(cell, other)
        return cycle_cover.strands()

    @cached_property
    def _squares(self) -> list[tuple[Step, Step]]:
        """Each pair of opposite sides of a square of sand."""
        squares = []
        for row, column in self.garden.sand:
            a, b, c, d = ((row + down, column + across) for down in (0, 1) for across in (0, 1))
            if all(cell in self.garden.neighbours for cell in (b, c, d)):
                squares += [((a, b), (c, d)), ((a, c), (b, d))]
        return squares


def _unused(cycle_cover: CycleCover, steps: Sequence[Step]) -> list[Step]:
    return [(cell, other) for cell, other in steps if other not in cycle_cover.links[cell]]


def _is_straight(links: list[Cell]) -> bool:
    return FINISH not in links and (links[0][0] == links[-1][0] or links[0][1] == links[-1][1])
