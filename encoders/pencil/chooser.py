"""The random choices from which layouts and answers are made."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from random import Random
from typing import Any, TypeVar

from constraints import Assignment, Grid, Model
from encoders.pencil.encoding import encode
from puzzles.pencil.geometry import Cell
from puzzles.pencil.rule import Rule
from puzzles.pencil.values import Answer, Pencil

T = TypeVar("T")


class DeadEnd(Exception):
    """The random choices led nowhere."""


@dataclass
class Chooser:
    """`blank` has the genre, the size and the keys.

    `sampler(model, share, held)` gives a random solution in which some literals hold.
    """

    blank: Pencil
    rng: Random
    symmetric: bool
    sampler: Callable[[Model, float, Sequence[int]], Assignment]
    # The grade that is asked for, if any: "easy", "medium" or "hard".
    grade: str | None = None

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.blank.rows, self.blank.columns)

    def with_clues(self, clues: Mapping[Cell, object]) -> Pencil:
        return self.blank.having(clues=clues)

    def with_rooms(self, rooms: Iterable[Iterable[Cell]]) -> Pencil:
        """The rooms spread over any cells that are left, the small ones fastest."""
        regions = {cell: number for number, room in enumerate(rooms) for cell in room}
        speed = {number: self.rng.uniform(0.2, 1) for number in sorted(set(regions.values()))}
        while len(regions) < len(self.grid.cells):
            steps = [(a, b) for a in regions for b in self.grid.neighbours(a) if b not in regions]
            if not steps:
                raise DeadEnd
            size = Counter(regions.values())
            weights = [speed[regions[a]] / size[regions[a]] ** 2 for a, _ in steps]
            ((inner, outer),) = self.rng.choices(steps, weights)
            regions[outer] = regions[inner]
        return self.blank.having(regions=regions)

    def marking(self, cells: Iterable[Cell]) -> Answer:
        """The answer in which just these cells are shaded, or hold the object."""
        return Answer.of(self.blank, dict.fromkeys(self.grid.cells, 0) | dict.fromkeys(cells, 1))

    def labelling(self, regions: Iterable[Iterable[Cell]]) -> Answer:
        return Answer.of(self.blank, {cell: n for n, region in enumerate(regions) for cell in region})

    def sample(self, model: Model, share: float) -> Assignment:
        return self.sampler(model, share, ())

    def solution(
        self,
        puzzle: Pencil,
        share: float = 0.5,
        without: Iterable[Rule] = (),
        like: tuple[Answer, Set[Cell]] | None = None,
    ) -> Answer:
        """A random one. It may be `like` an answer, from which it then differs only in some cells."""
        encoding = encode(puzzle, without=without)
        held = []
        if like:
            answer, window = like
            held = [
                mark for mark, cells in encoding.unknowns.marks(answer).items() if window.isdisjoint(cells)
            ]
        return encoding.decode(self.sampler(encoding.model, share, held))

    def near(self, cell: Cell, reach: int) -> set[Cell]:
        """The square that reaches so far from a cell."""
        spans = (range(middle - reach, middle + reach + 1) for middle in cell)
        return {(r, c) for r, c in product(*spans) if (r, c) in self.grid}

    def with_opposites(self, cells: Collection[Cell]) -> set[Cell]:
        """The cells and, if the puzzle is to be symmetric, their images after a half turn."""
        if not self.symmetric:
            return set(cells)
        return {*cells, *((self.grid.height - 1 - r, self.grid.width - 1 - c) for r, c in cells)}

    def shuffled(self, items: Iterable[T]) -> list[T]:
        listed: list[Any] = list(items)
        return self.rng.sample(sorted(listed), len(listed))

    def beside(self, cells: Iterable[Cell]) -> set[Cell]:
        return {other for cell in cells for other in self.grid.neighbours(cell)}

    def way(self, start: Set[Cell], goals: Set[Cell], free: Set[Cell]) -> set[Cell]:
        """The cells of a shortest way through `free` cells, from any of `start` to the nearest goal."""
        ways = {cell: set[Cell]() for cell in sorted(start)}
        queue = list(ways)
        for cell in queue:
            if cell in goals:
                return ways[cell]
            for other in self.shuffled(self.grid.neighbours(cell)):
                if other in free and other not in ways:
                    ways[other] = ways[cell] | {other}
                    queue.append(other)
        raise DeadEnd

    def scattered(self, share: float) -> set[Cell]:
        """That share of the cells, or one more."""
        chosen = set[Cell]()
        for cell in self.shuffled(self.grid.cells):
            if len(chosen) < share * len(self.grid.cells):
                chosen |= self.with_opposites([cell])
        return chosen

    def grown(
        self, sizes: Sequence[int], fits: Callable[[list[Cell], Cell], bool] = lambda *_: True, least: int = 1
    ) -> list[list[Cell]]:
        """A partition into regions, each grown towards one of the sizes by cells that it `fits`.

        One of fewer than `least` cells then joins the smallest neighbour that fits it, if any.
        """
        free = set(self.grid.cells)
        regions = []
        for seed in self.grid.cells:
            if seed in free:
                free.remove(seed)
                region = [seed]
                regions.append(region)
                for _ in range(self.rng.choice(sizes) - 1):
                    if options := sorted(each for each in self.beside(region) & free if fits(region, each)):
                        cell = self.rng.choice(options)
                        free.remove(cell)
                        region.append(cell)
        for region in sorted(regions, key=len):
            if len(region) < least:
                rim = self.beside(region).difference(region)
                touching = [other for other in regions if not rim.isdisjoint(other)]
                if hosts := [other for other in touching if all(fits(other, cell) for cell in region)]:
                    min(hosts, key=len).extend(region)
                    regions.remove(region)
        return regions

    def rectangles(self, most: int, fits: Callable[[list[Cell]], bool] = bool) -> list[list[Cell]]:
        """A partition into rectangles of at most so many cells."""
        free = set(self.grid.cells)
        found = []
        sizes = [
            (height, width) for height, width in product(range(1, 7), repeat=2) if height * width <= most
        ]
        for top, left in self.grid.cells:
            if (top, left) in free:
                blocks = (list(product(range(top, top + h), range(left, left + w))) for h, w in sizes)
                options = [cells for cells in blocks if free.issuperset(cells) and fits(cells)]
                if not options:
                    raise DeadEnd
                found += self.rng.choices(options, [_appeal(cells) for cells in options])
                free.difference_update(found[-1])
        return found


def _appeal(rectangle: Sequence[Cell]) -> float:
    """Single cells and strips are left for the gaps."""
    height, width = (last - first + 1 for first, last in zip(rectangle[0], rectangle[-1], strict=True))
    if height == width == 1:
        return 0.01
    return min(len(rectangle), 4) ** 2 * (1 if min(height, width) > 1 else 0.3)


def marked(answer: Answer) -> set[Cell]:
    return {cell for cell, value in answer.values.items() if value}
