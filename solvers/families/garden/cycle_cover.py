"""One stroke and any number of loops that together cover the sand.

Steps join cells of opposite chequerboard colours, so this is a bipartite matching: each cell needs two
steps, and the gate one. The stroke's free end takes its second step to an imagined cell, FINISH.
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
        self.tied = {ordered(*pair) for pair in pairwise(given.path if given else ())}
        for ring in garden.rings.values():
            if len(steps := ring_steps(garden, ring)) < len(ring):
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
                if not self._augment(cell, self._onward(cell), self.tied.__contains__):
                    return False
        return True

    def toggle(self, cell: Cell, other: Cell) -> None:
        for here, there in ((cell, other), (other, cell)):
            if there in self.links[here]:
                self.links[here].remove(there)
            else:
                self.links[here].append(there)

    def force(self, cell: Cell, other: Cell, kept: Callable[[Step], bool]) -> bool:
        """Join two neighbours, changing as few other steps as will do and none that is `kept`."""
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
                    strand += [other for other in self.links[cell] if other not in seen][:1]
                strands.append(strand)
        return strands

    def _lacks(self, cell: Cell) -> int:
        return (1 if cell in (FINISH, self.garden.gate) else 2) - len(self.links[cell])

    def _has_end_colour(self, cell: Cell) -> bool:
        return sum(cell) % 2 == self._end_colour

    def _onward(self, cell: Cell) -> tuple[Cell, ...]:
        neighbours = self.garden.neighbours[cell]
        return (*neighbours, FINISH) if cell in self._ends else neighbours

    def _augment(self, source: Cell, first_steps: Iterable[Cell], kept: Callable[[Step], bool]) -> bool:
        """Seek a way to a cell that lacks a step, by steps unused and used in turn, and toggle them all."""
        reached_from = {source: source}
        queue = [source]
        for index, cell in enumerate(queue):
            if index % _CELLS_BETWEEN_CHECKS == 0:
                self._budget.check()
            for other in self._onward(cell) if index else first_steps:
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
