"""For each genre, a random puzzle with every clue that its random solution allows. It need not be unique.

With a drawn solution, the draft need not even allow that: the setter tries again.
"""

import math
import re
import string
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, product, takewhile
from typing import NamedTuple

from constraints import Model
from constraints.grid import EAST, SOUTH
from encoders.pencil import runs
from puzzles.errors import Unsupported
from puzzles.graphs import components
from puzzles.pencil import Genre, Pencil, rules
from puzzles.pencil.pzpr import dotted, sum_token
from puzzles.pencil.values import DOTS, STEPS, WALL, Cell
from solvers.families.pencil.drafter import Drafter, NoDraft


def sudoku(d: Drafter) -> Pencil:
    return d.puzzle(d.solution(d.puzzle()).values)


def jigsaw(d: Drafter) -> Pencil:
    """The rows trade cells until they are no rows."""
    if d.drawn:
        model = Model()
        digit, room = d.drawn.values, model.integers(d.grid.cells, 1, d.grid.height)
        for number in range(1, d.grid.height + 1):
            model.all_different(room[cell] for cell in room if digit[cell] == number)
            model.connected({cell: room[cell].equals(number) for cell in room}, d.grid.edges)
        values = d.sample(model)
        return replace(d.puzzle(digit, d.grid.rows), regions={cell: values[room[cell]] for cell in room})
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


def _kakuro_digits(d: Drafter) -> dict[Cell, int]:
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
    return digit


def kakuro(d: Drafter) -> Pencil:
    digit = d.drawn.values if d.drawn else _kakuro_digits(d)
    walls = set(d.grid.cells) - set(digit)

    def total(cell: Cell, way: Cell) -> str:
        return str(sum(map(digit.__getitem__, takewhile(digit.__contains__, d.grid.ray(cell, way)))) or "")

    return d.puzzle({cell: sum_token(total(cell, SOUTH), total(cell, EAST)) for cell in walls})


def fillomino(d: Drafter) -> Pencil:
    if d.drawn:
        return d.puzzle(d.drawn.values)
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
    sea, pools = d.marked or set(d.grid.cells), d.grid.windows(2, 2)
    for cell in d.shuffled(d.grid.cells) * (0 if d.drawn else 2):
        if any(cell in pool and sea.issuperset(pool) for pool in pools) or d.rng.random() < 0.2:
            land = components(set(d.grid.cells) - sea | {cell}, d.grid.neighbours)
            if len(components(sea - {cell}, d.grid.neighbours)) == 1 and max(map(len, land)) < 8:
                sea.discard(cell)
    islands = d.parts(set(d.grid.cells) - sea)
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
    def is_not_crossed(room: list[Cell]) -> bool:
        (top, left), (bottom, right) = room[0], room[-1]
        across = ([(r, c) for c in range(left - 1, right + 2)] for r in range(top, bottom + 1))
        down = ([(r, c) for r in range(top - 1, bottom + 2)] for c in range(left, right + 1))
        return all(any(cell in d.marked or cell not in d.grid for cell in line) for line in (*across, *down))

    rooms = d.rectangles(16, is_not_crossed) if d.drawn else d.rectangles(9)
    shaded = d.solution(d.puzzle({}, rooms), 1).values
    return d.puzzle({room[0]: sum(shaded[cell] for cell in room) for room in rooms}, rooms)


def lits(d: Drafter) -> Pencil:
    """Tetrominoes are laid against each other for as long as they fit."""
    if d.drawn:
        model = Model()
        cut = model.regions(sorted(d.marked), filter(d.marked.issuperset, d.grid.edges), 4)
        return d.seeded(cut.groups(d.sample(model)))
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
    if d.drawn:
        return d.seeded(d.parts(d.marked))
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
    shaded = d.marked if d.drawn else d.scattered(0.58 + 0.12 * d.symmetric)
    return d.with_margins(
        d.puzzle(),
        lambda line: (
            ",".join(str(len(list(run))) for on, run in groupby(line, shaded.__contains__) if on) or 0
        ),
    )


def akari(d: Drafter) -> Pencil:
    walls = d.scattered(0.1 if d.drawn else 0.25) - d.marked
    if d.drawn:
        # Walls go between lamps that see each other, and where no light falls.
        for run in runs(d.grid.rows + d.grid.columns, d.puzzle(dict.fromkeys(walls, WALL))):
            lamps = [place for place, cell in enumerate(run) if cell in d.marked]
            walls |= {d.rng.choice(run[first + 1 : last] or [run[last]]) for first, last in pairwise(lamps)}
        beams = runs(d.grid.rows + d.grid.columns, d.puzzle(dict.fromkeys(walls, WALL)))
        walls = set(d.grid.cells).difference(*(run for run in beams if not d.marked.isdisjoint(run)))
    lamp = d.solution(d.puzzle(dict.fromkeys(walls, WALL))).values
    return d.puzzle({cell: sum(lamp[other] for other in d.grid.neighbours(cell)) for cell in walls})


def tents(d: Drafter) -> Pencil:
    tree_of: dict[Cell, Cell] = {}
    for tent in d.shuffled(d.marked if d.drawn else d.grid.cells):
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
    walls = set(d.grid.cells).difference(d.marked, *d.drawn.edges) if d.drawn else d.scattered(0.15)
    shaded, clues = d.solution(d.puzzle(dict.fromkeys(walls, WALL)), 0.3).values, {}
    for cell in sorted(walls):
        way = max(STEPS, key=lambda way: d.rng.random() * len(d.grid.ray(cell, STEPS[way])))
        clues[cell] = f"{sum(shaded[each] for each in d.grid.ray(cell, STEPS[way]))}{way}"
    return d.puzzle(clues)


def _rooms_along(d: Drafter, edges: list[tuple[Cell, Cell]]) -> list[list[Cell]]:
    """Short stretches of a loop. Each patch of the other cells joins one that it touches."""
    room = {cell: [cell] for edge in edges for cell in edge}
    for a, b in d.shuffled(edges):
        if len(joined := room[a] + room[b]) <= d.rng.randint(2, 5) and room[a] is not room[b]:
            room |= dict.fromkeys(joined, joined)
    for patch in d.parts(set(d.grid.cells) - set(room)) if room else ():
        room[d.rng.choice(sorted(d.around(patch) & room.keys()))] += patch
    return list(map(list, sorted({tuple(sorted(cells)) for cells in room.values()}))) or [d.grid.cells]


def country(d: Drafter) -> Pencil:
    rooms = _rooms_along(d, d.drawn.edges) if d.drawn else d.grown([2, 3, 4, 5])
    loop = {cell for edge in d.solution(d.puzzle({}, rooms)).edges for cell in edge}
    return d.puzzle({room[0]: len(loop.intersection(room)) or "?" for room in rooms}, rooms)


def numberlink(d: Drafter) -> Pencil:
    """Paths that never run beside themselves are joined end to end for as long as they can be."""
    paths = {cell: [cell] for cell in d.grid.cells}
    for a, b in d.drawn.edges if d.drawn else d.shuffled(d.grid.edges) * 2:
        one, other = paths[a], paths[b]
        end_to_end = one is not other and a in (one[0], one[-1]) and b in (other[0], other[-1])
        contacts = (paths[each] is other for cell in one for each in d.grid.neighbours(cell))
        if end_to_end and (d.drawn or sum(contacts) == 1):
            joined = one[:: 1 if one[-1] == a else -1] + other[:: 1 if other[0] == b else -1]
            paths |= dict.fromkeys(joined, joined)
    ends = sorted({(path[0], path[-1]) for path in paths.values() if len(path) > 2 - bool(d.drawn)})
    if len({path[0] for path in paths.values()}) > len(ends) + 1 and not d.drawn:
        raise NoDraft
    return d.puzzle({end: number for number, pair in enumerate(ends, 1) for end in pair})


def hashi(d: Drafter) -> Pencil:
    if d.drawn:
        return d.puzzle(Counter(island for bridge in d.drawn.edges for island in bridge))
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
    return d.puzzle({d.rng.choice(cells): len(cells) for cells in d.drawn_regions() or d.rectangles(12)})


def galaxies(d: Drafter) -> Pencil:
    if d.drawn:
        doubled = [(cells[0][0] + cells[-1][0], cells[0][1] + cells[-1][1]) for cells in d.drawn_regions()]
        return d.puzzle(dotted(doubled))
    free, clues = set(d.grid.cells), {}
    for r, c in d.shuffled(d.grid.cells):
        if dots := [dot for dot, (y, x) in DOTS.items() if free.issuperset(product((r, r + y), (c, c + x)))]:
            clues[r, c] = d.rng.choice(dots)
            y, x = DOTS[clues[r, c]]
            region = set(product((r, r + y), (c, c + x)))
            for _ in range(d.rng.randint(2, 5)):
                pairs = [
                    {(a, b), (2 * r + y - a, 2 * c + x - b)} for a, b in sorted(d.around(region) - region)
                ]
                region |= d.rng.choice([pair for pair in pairs if pair <= free] or [set()])
            free -= region
    return d.puzzle(clues)


def any_genre(d: Drafter) -> Pencil:
    """For a user's genre: each cell gets a number or a letter that the rule check accepts."""
    if d.genre.regions:
        raise Unsupported(f"there is no generator for {d.genre.name}, since it has regions")
    puzzle = d.puzzle()
    answer = d.solution(puzzle)
    words = [*map(str, range(max(10, len(d.grid.cells) + 1))), *string.ascii_letters]
    places: list[tuple[str, object, str]] = [
        ("clues", cell, d.genre.marks) for cell in d.shuffled(d.grid.cells)
    ]
    places += [
        ("margins", (side, n), d.genre.margins) for side in d.genre.sides for n in range(puzzle.length(side))
    ]
    for field, place, pattern in places:
        d.run.budget.check()
        tokens = d.shuffled(word for word in words if re.fullmatch(pattern, word))
        trials = (replace(puzzle, **{field: {**getattr(puzzle, field), place: token}}) for token in tokens)  # type: ignore[arg-type]
        puzzle = next((trial for trial in trials if rules.fault(trial, answer) is None), puzzle)
    return puzzle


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


def recipe_for(genre: Genre) -> Recipe:
    return RECIPES.get(genre.name, Recipe(any_genre, 7, ""))
