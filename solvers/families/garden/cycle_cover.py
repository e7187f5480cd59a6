"""A cycle cover of a garden: one stroke and any number of loops that together cover the sand.

Steps join cells of opposite chequerboard colours, so this is a bipartite matching, found by augmenting paths.
Each cell needs two steps, and the gate one. The stroke's free end takes its second step to an imaginary cell,
FINISH.
"""

from collections.abc import Callable, Iterable
from itertools import pairwise

from puzzles.garden import Cell, Garden, Raking
from puzzles.garden.obstacles import parity, possible_ends
from puzzles.garden.rules import ring_steps
from puzzles.garden.values import step
from solvers.runtime.budget import Budget

Step = tuple[Cell, Cell]

FINISH = (-1, -1)
_CELLS_BETWEEN_CHECKS = 1024


def ordered(cell: Cell, other: Cell) -> Step:
    return (cell, other) if cell < other else (other, cell)


class CycleCover:
    """`links` gives the cells that each cell is joined to. Every raking takes the `tied` steps."""

    def __init__(self, garden: Garden, given: Raking | None, budget: Budget) -> None:
        self.garden = garden
        self.links: dict[Cell, list[Cell]] = {cell: [] for cell in (*garden.sand, FINISH)}
        self.tied: set[Step] = set()
        if given:
            self.tied.update(ordered(*pair) for pair in pairwise(given.path))
        for ring in garden.rings.values():
            steps = ring_steps(garden, ring)
            if len(steps) < len(ring):  # The ring is open, so one run must take all its steps.
                self.tied.update(steps)
        self._budget = budget
        self._ends = set(possible_ends(garden))
        self._end_colour = (sum(garden.gate) + len(garden.sand) - 1) % 2

    def cover(self, headings: Iterable[Cell]) -> bool:
        """Join every cell, preferring lines along the first heading. False proves that there is no raking."""
        for tie in sorted(self.tied):
            self.toggle(*tie)
        if parity(self.garden) or any(self._lacks(cell) < 0 for cell in self.links):
            return False
        for heading in headings:
            self._budget.check()
            for cell in sorted(
                self.garden.sand, key=lambda cell: cell[0] * heading[0] + cell[1] * heading[1]
            ):
                other = step(cell, heading)
                unused = other in self.links and other not in self.links[cell]
                if unused and self._lacks(cell) and self._lacks(other):
                    self.toggle(cell, other)
        for cell in filter(self._has_end_colour, self.garden.sand):
            while self._lacks(cell):
                if not self._augment(cell, self._onward(cell), self.is_tied):
                    return False
        return True

    def is_tied(self, step: Step) -> bool:
        return step in self.tied

    def toggle(self, cell: Cell, other: Cell) -> None:
        for here, there in ((cell, other), (other, cell)):
            if there in self.links[here]:
                self.links[here].remove(there)
            else:
                self.links[here].append(there)

    def force(self, cell: Cell, other: Cell, kept: Callable[[Step], bool]) -> bool:
        """Join two neighbours, changing few other steps and none that is `kept`. False if that fails."""
        if not self._has_end_colour(cell):
            cell, other = other, cell
        for dropped in list(self.links[cell]):
            if not kept(ordered(cell, dropped)):
                self.toggle(cell, dropped)
                if self._augment(cell, [other], kept):
                    return True
                self.toggle(cell, dropped)
        return False

    def strands(self) -> list[list[Cell]]:
        """The stroke from the gate to FINISH, and then each loop."""
        seen: set[Cell] = set()
        strands = []
        for start in (self.garden.gate, *self.garden.sand):
            if start not in seen:
                strand = [start]
                for cell in strand:
                    seen.add(cell)
                    unseen = [other for other in self.links[cell] if other not in seen]
                    if unseen:
                        strand.append(unseen[0])
                strands.append(strand)
        return strands

    def _lacks(self, cell: Cell) -> int:
        """How many more steps a cell needs."""
        return (1 if cell in (FINISH, self.garden.gate) else 2) - len(self.links[cell])

    def _has_end_colour(self, cell: Cell) -> bool:
        return sum(cell) % 2 == self._end_colour

    def _onward(self, cell: Cell) -> tuple[Cell, ...]:
        neighbours = self.garden.neighbours[cell]
        return (*neighbours, FINISH) if cell in self._ends else neighbours

    def _augment(self, source: Cell, first_steps: Iterable[Cell], kept: Callable[[Step], bool]) -> bool:
        """Find an augmenting path from `source` by breadth-first search, and toggle its steps.

        Its steps are unused and used in turn, and it ends at a cell that lacks a step.
        """
        reached_from = {source: source}
        queue = [source]
        for index, cell in enumerate(queue):
            if index % _CELLS_BETWEEN_CHECKS == 0:
                self._budget.check()
            onward = first_steps if index == 0 else self._onward(cell)
            for other in onward:
                if other in reached_from or other in self.links[cell]:
                    continue
                reached_from[other] = cell
                if self._lacks(other):
                    while other != source:
                        self.toggle(other, reached_from[other])
                        other = reached_from[other]
                    return True
                for freed in self.links[other]:
                    if freed not in reached_from and not kept(ordered(other, freed)):
                        reached_from[freed] = other
                        queue.append(freed)
        return False
