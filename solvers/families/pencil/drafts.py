"""For each genre, a random puzzle with every clue that its random solution allows. It need not be unique."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, product, takewhile
from random import Random
from typing import NamedTuple, TypeVar

from constraints import Grid
from constraints.grid import EAST, NORTH, SOUTH, WEST
from encoders.pencil import encode, margins, runs
from puzzles.graphs import components
from puzzles.pencil import Answer, Genre, Pencil
from puzzles.pencil.pzpr import DOTS, sum_token
from puzzles.pencil.values import WALL, Cell
from solvers.engines.sat import incremental
from solvers.families.pencil.genres import GENRES
from solvers.runtime.run import Run

T = TypeVar("T")

_WAYS = {"n": NORTH, "s": SOUTH, "w": WEST, "e": EAST}


class NoDraft(Exception):
    """The random choices led to no solution."""


class Drafter:
    def __init__(self, genre: Genre, grid: Grid, rng: Random, symmetric: bool, run: Run) -> None:
        self.genre, self.grid, self.rng, self.symmetric, self.run = genre, grid, rng, symmetric, run

    def puzzle(
        self, clues: Mapping[Cell, object] | None = None, rooms: Iterable[Iterable[Cell]] = (), like: str = ""
    ) -> Pencil:
        regions = {cell: number for number, room in enumerate(rooms) for cell in room}
        tokens = {cell: str(clue) for cell, clue in (clues or {}).items()}
        return Pencil(
            GENRES[like] if like else self.genre, self.grid.height, self.grid.width, tokens, regions
        )

    def solution(self, puzzle: Pencil, share: float = 0.5) -> Answer:
        """A random one. Each of a few variables is held to a random value, if that leaves a solution."""
        encoding = encode(puzzle)
        variables = self.shuffled(encoding.model.answers or encoding.model.answer_variables)
        with incremental(encoding.model, self.run) as solver:
            if (values := solver.solve()) is None:
                raise NoDraft
            held: list[int] = []
            for variable in variables[: len(self.grid.cells) // (1 if encoding.model.answers else 2)]:
                literal = variable if self.rng.random() < share or not encoding.model.answers else -variable
                if found := values if values.holds(literal) else solver.solve([*held, literal]):
                    values, held = found, [*held, literal]
        return encoding.decode(values)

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

    def rectangles(self, most: int) -> list[list[Cell]]:
        free, found = set(self.grid.cells), []
        for top, left in self.grid.cells:
            if (top, left) in free:
                sizes = ((h, w) for h, w in product(range(1, 7), repeat=2) if h * w <= most)
                options = [
                    cells
                    for h, w in sizes
                    if free.issuperset(cells := list(product(range(top, top + h), range(left, left + w))))
                ]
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


def sudoku(d: Drafter) -> Pencil:
    return d.puzzle(d.solution(d.puzzle()).values)


def jigsaw(d: Drafter) -> Pencil:
    """The rows trade cells until they are no rows."""
    rooms = [set(row) for row in d.grid.rows]
    for _ in range(20 * len(d.grid.cells) * (len(rooms) > 1)):
        one, other = d.rng.sample(rooms, 2)
        borders = sorted(one & d.around(other)), sorted(other & d.around(one))
        traded = {d.rng.choice(cells) for cells in borders if cells}
        if all(len(components(room ^ traded, d.grid.neighbours)) == 1 for room in (one, other)):
            one ^= traded
            other ^= traded
    return d.puzzle(d.solution(d.puzzle({}, rooms)).values, rooms)


def killer(d: Drafter) -> Pencil:
    digit = d.solution(d.puzzle(like="sudoku")).values
    cages = d.grown([2, 2, 2, 3, 3, 4], lambda cage, cell: digit[cell] not in map(digit.get, cage))
    return d.puzzle({cage[0]: sum(digit[cell] for cell in cage) for cage in cages}, cages)


def kenken(d: Drafter) -> Pencil:
    digit, cages, clues = d.solution(d.puzzle(like="skyscrapers")).values, d.grown([2, 2, 3, 3, 4]), {}
    for cage in cages:
        *rest, top = sorted(digit[cell] for cell in cage)
        options = [f"{top + sum(rest)}+", f"{top * math.prod(rest)}*"] if rest else [str(top)]
        if len(rest) == 1:
            options += [f"{top - rest[0]}-", *[f"{top // rest[0]}/"] * 2 * (top % rest[0] == 0)]
        clues[cage[0]] = d.rng.choice(options)
    return d.puzzle(clues, cages)


def skyscrapers(d: Drafter) -> Pencil:
    height = d.solution(d.puzzle()).values
    return d.with_margins(
        d.puzzle(height),
        lambda line: len({max(map(height.__getitem__, line[: n + 1])) for n in range(len(line))}),
    )


def kakuro(d: Drafter) -> Pencil:
    """Digits at the ends of the range make sums that can be reached in few ways."""
    walls = d.scattered(0.2) | set(d.grid.rows[0] + d.grid.columns[0])
    while True:
        stretches = list(runs(d.grid.rows + d.grid.columns, d.puzzle(dict.fromkeys(walls, WALL))))
        if not (odd := {run[len(run) // 2] for run in stretches if not 1 < len(run) < 6}):
            break
        walls |= odd
    digit: dict[Cell, int] = {}
    cells = sorted(set(d.grid.cells) - walls)
    if 3 * len(cells) < len(d.grid.cells):
        raise NoDraft
    high = {tuple(run): d.rng.random() < 0.5 for run in stretches}
    for cell in cells:
        own = [run for run in high if cell in run]
        free = sorted(set(range(1, 10)).difference(digit.get(each) for run in own for each in run))
        digit[cell] = free[(0, len(free) // 2, -1)[sum(high[run] for run in own)]]

    def total(cell: Cell, way: Cell) -> str:
        return str(sum(map(digit.__getitem__, takewhile(digit.__contains__, d.grid.ray(cell, way)))) or "")

    return d.puzzle({cell: sum_token(total(cell, SOUTH), total(cell, EAST)) for cell in walls})


def fillomino(d: Drafter) -> Pencil:
    size = {cell: len(region) for region in d.grown([2, 3, 4, 5, 6]) for cell in region}

    def alike(cell: Cell) -> list[Cell]:
        return [each for each in d.grid.neighbours(cell) if size[each] == size[cell]]

    while True:
        regions = components(d.grid.cells, alike)
        if not (wrong := [region for region in regions if len(region) != size[min(region)]]):
            return d.puzzle(size)
        if len(wrong[0]) > 9:
            raise NoDraft
        size.update(dict.fromkeys(wrong[0], len(wrong[0])))


def nurikabe(d: Drafter) -> Pencil:
    """Land rises from an open sea until no pool is left."""
    sea, pools = set(d.grid.cells), d.grid.windows(2, 2)
    for cell in d.shuffled(d.grid.cells) * 2:
        if any(cell in pool and sea.issuperset(pool) for pool in pools) or d.rng.random() < 0.2:
            land = components(set(d.grid.cells) - sea | {cell}, d.grid.neighbours)
            if len(components(sea - {cell}, d.grid.neighbours)) == 1 and max(map(len, land)) < 8:
                sea.discard(cell)
    islands = sorted(map(sorted, components(set(d.grid.cells) - sea, d.grid.neighbours)))
    return d.puzzle({d.rng.choice(island): len(island) for island in islands})


def hitori(d: Drafter) -> Pencil:
    shaded, size = d.solution(d.puzzle(), 1).values, max(d.grid.height, d.grid.width)
    rows, columns, digits = (d.shuffled(range(size)) for _ in range(3))
    number = {(r, c): 1 + digits[(rows[r] + columns[c]) % size] for r, c in d.grid.cells}
    for r, c in filter(shaded.get, shaded):
        number[r, c] = d.rng.choice(
            [number[cell] for cell in d.grid.rows[r] + d.grid.columns[c] if not shaded[cell]] or [1]
        )
    return d.puzzle(number)


def heyawake(d: Drafter) -> Pencil:
    shaded = d.solution(d.puzzle({}, rooms := d.rectangles(9)), 1).values
    return d.puzzle({room[0]: sum(shaded[cell] for cell in room) for room in rooms}, rooms)


def lits(d: Drafter) -> Pencil:
    """Tetrominoes are laid against each other for as long as they fit."""
    pieces: list[set[Cell]] = []
    shape: dict[Cell, list[int]] = {}
    pools = d.grid.windows(2, 2)
    for _ in range(6 * len(d.grid.cells)):
        piece: set[Cell] = set()
        while len(piece) < 4 and (free := (d.around(piece or shape) or set(d.grid.cells)) - {*piece, *shape}):
            piece.add(d.rng.choice(sorted(free)))
        # The distances between its cells tell a tetromino, whichever way it is turned.
        form = sorted((a - c) ** 2 + (b - e) ** 2 for a, b in piece for c, e in piece)
        is_new = len(piece) == 4 and form not in map(shape.get, d.around(piece))
        if is_new and not any(map(piece.union(shape).issuperset, pools)):
            pieces.append(piece)
            shape |= dict.fromkeys(piece, form)
    return d.seeded(pieces)


def norinori(d: Drafter) -> Pencil:
    dominoes: list[Sequence[Cell]] = []
    for pair in d.shuffled(d.grid.edges):
        if d.around(pair).isdisjoint(cell for domino in dominoes for cell in domino):
            dominoes.append(pair)
    return d.seeded(dominoes)


def starbattle(d: Drafter) -> Pencil:
    star = d.solution(d.puzzle({}, d.grid.rows), 1).values
    return d.seeded([cell] for cell in star if star[cell])


def kuromasu(d: Drafter) -> Pencil:
    white = {cell for cell, shaded in d.solution(d.puzzle(), 0.4).values.items() if not shaded}
    return d.puzzle(
        {
            cell: 1 + sum(len(list(takewhile(white.__contains__, ray))) for ray in d.grid.rays(cell))
            for cell in white
        }
    )


def nonogram(d: Drafter) -> Pencil:
    shaded = d.scattered(0.58 + 0.12 * d.symmetric)
    return d.with_margins(
        d.puzzle(),
        lambda line: (
            ",".join(str(len(list(run))) for on, run in groupby(line, shaded.__contains__) if on) or 0
        ),
    )


def akari(d: Drafter) -> Pencil:
    lamp = d.solution(d.puzzle(dict.fromkeys(walls := d.scattered(0.25), WALL))).values
    return d.puzzle({cell: sum(lamp[other] for other in d.grid.neighbours(cell)) for cell in walls})


def tents(d: Drafter) -> Pencil:
    tree_of: dict[Cell, Cell] = {}
    for tent in d.shuffled(d.grid.cells):
        trees = sorted(d.around([tent]) - set(tree_of.values()))
        if (
            trees
            and tent not in tree_of.values()
            and tree_of.keys().isdisjoint(d.grid.neighbours(tent, diagonal=True))
        ):
            tree_of[tent] = d.rng.choice(trees)
    return d.with_margins(
        d.puzzle(dict.fromkeys(tree_of.values(), "T")), lambda line: len(tree_of.keys() & line)
    )


def slitherlink(d: Drafter) -> Pencil:
    sides = Counter(cell for a, b in d.solution(d.puzzle(), 0.7).edges for cell in (a, (b[0] - 1, b[1] - 1)))
    return d.puzzle({cell: sides[cell] for cell in d.grid.cells})


def masyu(d: Drafter) -> Pencil:
    edges, ends = d.solution(d.puzzle(), 0.7).edges, dict[Cell, list[Cell]]()
    for a, b in edges + [edge[::-1] for edge in edges]:
        ends.setdefault(a, []).append(b)
    turns = {cell for cell, (a, b) in ends.items() if a[0] != b[0] and a[1] != b[1]}
    return d.puzzle(
        {cell: "wb"[cell in turns] for cell in ends if (cell in turns) == turns.isdisjoint(ends[cell])}
    )


def yajilin(d: Drafter) -> Pencil:
    shaded, clues = d.solution(d.puzzle(dict.fromkeys(walls := d.scattered(0.15), WALL)), 0.3).values, {}
    for cell in sorted(walls):
        way = max(_WAYS, key=lambda way: d.rng.random() * len(d.grid.ray(cell, _WAYS[way])))
        clues[cell] = f"{sum(shaded[each] for each in d.grid.ray(cell, _WAYS[way]))}{way}"
    return d.puzzle(clues)


def country(d: Drafter) -> Pencil:
    rooms = d.grown([2, 3, 4, 5])
    loop = {cell for edge in d.solution(d.puzzle({}, rooms)).edges for cell in edge}
    return d.puzzle({room[0]: len(loop.intersection(room)) for room in rooms}, rooms)


def numberlink(d: Drafter) -> Pencil:
    """Paths that never run beside themselves are joined end to end for as long as they can be."""
    paths = {cell: [cell] for cell in d.grid.cells}
    for a, b in d.shuffled(d.grid.edges) * 2:
        one, other = paths[a], paths[b]
        end_to_end = one is not other and a in (one[0], one[-1]) and b in (other[0], other[-1])
        if end_to_end and sum(paths[each] is other for cell in one for each in d.grid.neighbours(cell)) == 1:
            joined = one[:: 1 if one[-1] == a else -1] + other[:: 1 if other[0] == b else -1]
            paths |= dict.fromkeys(joined, joined)
    ends = sorted({(path[0], path[-1]) for path in paths.values() if len(path) > 2})
    if len({path[0] for path in paths.values()}) > len(ends) + 1:
        raise NoDraft
    return d.puzzle({end: number for number, pair in enumerate(ends, 1) for end in pair})


def hashi(d: Drafter) -> Pencil:
    bridges, water = Counter({d.rng.choice(d.grid.cells): 0}), set[Cell]()
    for _ in range(3 * len(d.grid.cells)):
        start = d.rng.choice(sorted(bridges))
        *span, end = [start, *d.rng.choice(d.grid.rays(start))[: d.rng.randint(2, 4)]]
        is_clear = len(span) > 1 and water.isdisjoint([*span, end]) and bridges.keys().isdisjoint(span[1:])
        if (
            is_clear
            and bridges.keys().isdisjoint(d.grid.neighbours(end))
            and (end not in bridges or d.rng.random() < 0.3)
        ):
            bridges.update([start, end] * d.rng.randint(1, 2))
            water.update(span[1:])
    return d.puzzle(+bridges)


def shikaku(d: Drafter) -> Pencil:
    return d.puzzle({d.rng.choice(cells): len(cells) for cells in d.rectangles(12)})


def galaxies(d: Drafter) -> Pencil:
    free, clues = set(d.grid.cells), {}
    for r, c in d.shuffled(d.grid.cells):
        if cores := [(y, x) for y, x in DOTS if free.issuperset(product((r, r + y), (c, c + x)))]:
            y, x = d.rng.choice(cores)
            clues[r, c], region = DOTS[y, x], set(product((r, r + y), (c, c + x)))
            for _ in range(d.rng.randint(2, 5)):
                pairs = [
                    {(a, b), (2 * r + y - a, 2 * c + x - b)} for a, b in sorted(d.around(region) - region)
                ]
                region |= d.rng.choice([pair for pair in pairs if pair <= free] or [set()])
            free -= region
    return d.puzzle(clues)


class Recipe(NamedTuple):
    """`spared` is what takes the place of a clue that is not needed: "" for nothing, or None if all stay."""

    draft: Callable[[Drafter], Pencil]
    side: int
    spared: str | None = None


RECIPES = {
    recipe.draft.__name__: recipe
    for recipe in (
        *(Recipe(sudoku, 9, ""), Recipe(killer, 9, ""), Recipe(jigsaw, 7, ""), Recipe(kakuro, 7)),
        *(Recipe(kenken, 6, ""), Recipe(skyscrapers, 5, ""), Recipe(fillomino, 7, ""), Recipe(nurikabe, 7)),
        *(Recipe(hitori, 8), Recipe(heyawake, 8, ""), Recipe(lits, 7), Recipe(norinori, 8)),
        *(Recipe(kuromasu, 9, ""), Recipe(nonogram, 15), Recipe(akari, 10, WALL), Recipe(starbattle, 8)),
        *(Recipe(tents, 10), Recipe(slitherlink, 10, ""), Recipe(masyu, 7, ""), Recipe(yajilin, 8, WALL)),
        *(
            Recipe(country, 7, ""),
            Recipe(numberlink, 7),
            Recipe(hashi, 11),
            Recipe(shikaku, 10),
            Recipe(galaxies, 10),
        ),
    )
}
