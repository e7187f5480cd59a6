"""The random choices from which layouts and answers are made."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from random import Random
from typing import Any, TypeVar

from constraints import Assignment, Grid, Model
from encoders.pencil.encoding import encode
from puzzles.pencil.geometry import Cell
from puzzles.pencil.rule import Rule
from puzzles.pencil.values import OUTSIDE, Answer, Pencil

T = TypeVar("T")


class DeadEnd(Exception):
    """The random choices led nowhere."""


@dataclass
class Chooser:
    """`blank` has the genre, the size and the keys. `sample(model, share)` gives a random solution."""

    blank: Pencil
    rng: Random
    symmetric: bool
    sample: Callable[[Model, float], Assignment]

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.blank.rows, self.blank.columns)

    def with_clues(self, clues: Mapping[Cell, object]) -> Pencil:
        return self.blank.having(clues=clues)

    def with_rooms(self, rooms: Iterable[Iterable[Cell]]) -> Pencil:
        """The generator adds each cell that is left over to a room, so that the answer stays the only one."""
        regions = {cell: number for number, room in enumerate(rooms) for cell in room}
        return self.blank.having(regions=dict.fromkeys(self.grid.cells, OUTSIDE) | regions)

    def marking(self, cells: Iterable[Cell]) -> Answer:
        """The answer in which just these cells are shaded, or hold the object."""
        return Answer.of(self.blank, dict.fromkeys(self.grid.cells, 0) | dict.fromkeys(cells, 1))

    def labelling(self, regions: Iterable[Iterable[Cell]]) -> Answer:
        return Answer.of(self.blank, {cell: n for n, region in enumerate(regions) for cell in region})

    def solution(self, puzzle: Pencil, share: float = 0.5, without: Iterable[Rule] = ()) -> Answer:
        encoding = encode(puzzle, without=without)
        return encoding.decode(self.sample(encoding.model, share))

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
        """About that share of the cells."""
        if not self.symmetric:
            return {cell for cell in self.grid.cells if self.rng.random() < share}
        half = {cell for cell in self.grid.cells if self.rng.random() < share / 2}
        return half | {(self.grid.height - 1 - r, self.grid.width - 1 - c) for r, c in half}

    def grown(
        self, sizes: Sequence[int], fits: Callable[[list[Cell], Cell], bool] = lambda *_: True
    ) -> list[list[Cell]]:
        """A partition into regions, each grown towards one of the sizes by cells that it `fits`."""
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
                found += self.rng.choices(options, [min(len(cells), 4) ** 2 for cells in options])
                free.difference_update(found[-1])
        return found


def marked(answer: Answer) -> set[Cell]:
    return {cell for cell, value in answer.values.items() if value}
