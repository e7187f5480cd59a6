"""The random choices from which puzzles are drafted."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from typing import TypeVar

from constraints import Assignment, Grid, Model
from encoders.pencil import encode, margins
from puzzles.graphs import components
from puzzles.pencil import Answer, Genre, Pencil
from puzzles.pencil.values import Cell
from solvers.engines.sat import incremental
from solvers.families.pencil.genres import GENRES
from solvers.runtime.run import Run

T = TypeVar("T")


class NoDraft(Exception):
    """The random choices led to no solution."""


class Drafter:
    """`drawn` is the solution that the setter wants, if any."""

    def __init__(
        self, genre: Genre, grid: Grid, rng: Random, symmetric: bool, run: Run, drawn: Answer | None = None
    ) -> None:
        self.genre, self.grid, self.rng, self.symmetric, self.run = genre, grid, rng, symmetric, run
        self.drawn = drawn
        self.marked = {cell for cell, value in drawn.values.items() if value} if drawn else set()

    def puzzle(
        self, clues: Mapping[Cell, object] | None = None, rooms: Iterable[Iterable[Cell]] = (), like: str = ""
    ) -> Pencil:
        regions = {cell: number for number, room in enumerate(rooms) for cell in room}
        tokens = {cell: str(clue) for cell, clue in (clues or {}).items()}
        return Pencil(
            GENRES[like] if like else self.genre, self.grid.height, self.grid.width, tokens, regions
        )

    def solution(self, puzzle: Pencil, share: float = 0.5) -> Answer:
        """The drawn one, or else a random one."""
        if self.drawn:
            return self.drawn
        encoding = encode(puzzle)
        return encoding.decode(self.sample(encoding.model, share))

    def sample(self, declared: Model, share: float = 0.5) -> Assignment:
        """Each of a few variables is held to a random value, if that leaves a solution."""
        model = declared.flat
        variables = self.shuffled(model.answers or model.answer_variables)
        with incremental(model, self.run) as solver:
            if (values := solver.solve()) is None:
                raise NoDraft
            held: list[int] = []
            for variable in variables[: len(self.grid.cells) // (1 if model.answers else 2)]:
                literal = variable if self.rng.random() < share or not model.answers else -variable
                if found := values if values.holds(literal) else solver.solve([*held, literal]):
                    values, held = found, [*held, literal]
        return values

    def parts(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        return sorted(map(sorted, components(sorted(cells), self.grid.neighbours)))

    def drawn_regions(self) -> list[list[Cell]]:
        values = self.drawn.values if self.drawn else {}
        return [[cell for cell in values if values[cell] == label] for label in sorted(set(values.values()))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return self.rng.sample(listed := sorted(items), len(listed))  # type: ignore[type-var]

    def scattered(self, share: float) -> set[Cell]:
        cells = {cell for cell in self.grid.cells if self.rng.random() < share / (1 + self.symmetric)}
        return cells | {
            (self.grid.height - 1 - r, self.grid.width - 1 - c) for r, c in cells if self.symmetric
        }

    def grown(
        self, sizes: Sequence[int], fits: Callable[[list[Cell], Cell], bool] = lambda *_: True
    ) -> list[list[Cell]]:
        """A partition into regions, each grown towards one of the sizes."""
        free, regions = set(self.grid.cells), []
        for seed in self.grid.cells:
            if seed in free:
                free.remove(seed)
                regions.append(region := [seed])
                for _ in range(self.rng.choice(sizes) - 1):
                    if options := sorted(each for each in self.around(region) & free if fits(region, each)):
                        free.remove(cell := self.rng.choice(options))
                        region.append(cell)
        return regions

    def seeded(self, seeds: Iterable[Iterable[Cell]]) -> Pencil:
        """Regions that hold their solution and no more. The other cells are outside, for now."""
        regions = {cell: number for number, seed in enumerate(seeds) for cell in seed}
        return Pencil(
            self.genre, self.grid.height, self.grid.width, {}, dict.fromkeys(self.grid.cells, -1) | regions
        )

    def rectangles(self, most: int, fits: Callable[[list[Cell]], bool] = bool) -> list[list[Cell]]:
        free, found = set(self.grid.cells), []
        for top, left in self.grid.cells:
            if (top, left) in free:
                sizes = ((h, w) for h, w in product(range(1, 7), repeat=2) if h * w <= most)
                options = [
                    cells
                    for h, w in sizes
                    if free.issuperset(cells := list(product(range(top, top + h), range(left, left + w))))
                    and fits(cells)
                ]
                if not options:
                    raise NoDraft
                found += self.rng.choices(options, [min(len(cells), 4) ** 2 for cells in options])
                free.difference_update(found[-1])
        return found

    def around(self, cells: Iterable[Cell]) -> set[Cell]:
        return {other for cell in cells for other in self.grid.neighbours(cell)}

    def with_margins(self, puzzle: Pencil, clue: Callable[[list[Cell]], object]) -> Pencil:
        places = [(side, place) for side in self.genre.sides for place in range(puzzle.length(side))]
        lines = margins(self.grid, replace(puzzle, margins=dict.fromkeys(places, "1")))
        return replace(
            puzzle,
            margins={place: str(clue(line)) for place, (_, line, _) in zip(places, lines, strict=True)},
        )
