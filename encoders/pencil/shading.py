"""The genres whose answer shades some cells, or puts something in them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations, pairwise, product
from typing import Any

from constraints import Clue, Grid, Literal, Model
from encoders.pencil import PencilModel, Unknowns, area, clue, margins, runs
from puzzles.pencil.values import Cell, Pencil

_TETROMINOES = {"L": "00 10 20 21", "I": "00 10 20 30", "T": "00 01 02 11", "S": "01 02 10 11"}


def _marks(model: Model, grid: Grid, clear: Collection[Cell] = ()) -> dict[Cell, Literal]:
    marked = model.variables(grid.cells)
    model.at_most(0, [marked[cell] for cell in clear])
    return marked


def _scattered(model: Model, grid: Grid, clear: Collection[Cell] = ()) -> dict[Cell, Literal]:
    """Shaded cells do not touch, and do not cut the others apart."""
    shaded = _marks(model, grid, clear)
    unshaded = {cell: ~literal for cell, literal in shaded.items()}
    for a, b in grid.edges:
        model.clause([unshaded[a], unshaded[b]])
    for cell in grid.cells if len(grid.cells) > 3 else ():
        model.clause([unshaded[other] for other in grid.neighbours(cell)])
    model.connected(unshaded, grid.edges)
    return shaded


def _wall(model: Model, grid: Grid, clear: Collection[Cell]) -> dict[Cell, Literal]:
    """Shaded cells are connected, and fill no 2x2 square."""
    shaded = _marks(model, grid, clear)
    for pool in grid.windows(2, 2):
        model.clause(~shaded[cell] for cell in pool)
    model.connected(shaded, grid.edges)
    return shaded


def nurikabe(model: PencilModel, grid: Grid, puzzle: Pencil) -> Unknowns:
    shaded = _wall(model, grid, puzzle.clues)
    owners: dict[Cell, list[Literal]] = {cell: [] for cell in grid.cells}
    shores = {cell: puzzle.clues.keys() & [cell, *grid.neighbours(cell)] for cell in grid.cells}
    lands = [
        area(model, grid, puzzle, start, lambda cell: shores[cell] <= {start})  # noqa: B023
        for start in puzzle.numbers
    ]
    if unsized := dict.fromkeys(
        cell for cell in puzzle.clues if model.droppable or cell not in puzzle.numbers
    ):
        cells = [cell for cell in grid.cells if len(shores[cell]) < 2 and shores[cell] <= unsized.keys()]
        lands.append(_islands(model, grid, cells, unsized))
    for land in lands:
        for cell, here in land.items():
            owners[cell].append(here)
            for other in grid.neighbours(cell):
                model.clause([~here, shaded[other], land.get(other, False)])
    for cell in grid.cells:
        model.exactly(1, [shaded[cell], *owners[cell]])
    return Unknowns(shaded)


def _islands(
    model: Model, grid: Grid, cells: Sequence[Cell], starts: Collection[Cell]
) -> dict[Cell, Literal]:
    """Any number of islands of any size among `cells`, each with just one of `starts`.

    They share one literal for each cell. A code in binary tells them apart, and a hub joins their starts.
    """
    land = model.variables(cells, answer=False)
    roots = {start: code for code, start in enumerate(starts) if start in land}
    places = range((len(starts) - 1).bit_length())
    bits = {cell: [model.variable(answer=False) for _ in places] for cell in cells}
    edges = [(a, b) for a, b in grid.edges if a in land and b in land]
    for a, b in edges:
        for one, other in zip(bits[a], bits[b], strict=True):
            model.clause([~land[a], ~land[b], ~one, other])
            model.clause([~land[a], ~land[b], one, ~other])
    has_root = model.any_of(land[start] for start in roots)
    for cell in cells:
        if cell in roots:
            for place, bit in enumerate(bits[cell]):
                model.clause([bit if roots[cell] >> place & 1 else ~bit])
        else:
            model.clause([~land[cell], *(land[other] for other in grid.neighbours(cell) if other in land)])
            model.implies(land[cell], has_root)
    hub: Any = "hub"
    model.connected({**land, hub: model.true}, [*edges, *((hub, start) for start in roots)])
    return land


def hitori(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    shaded = _scattered(model, grid)
    for line in grid.rows + grid.columns:
        twins = defaultdict(list)
        for cell in filter(puzzle.numbers.__contains__, line):
            twins[puzzle.numbers[cell]].append(cell)
        for number, cells in twins.items():
            if len(cells) > 1:
                model.at_most(
                    1,
                    [~shaded[cell] for cell in cells],
                    Clue(f"the {number}s at {', '.join(str(list(cell)) for cell in cells)}", tuple(cells)),
                )
    return Unknowns(shaded)


def heyawake(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    shaded = _scattered(model, grid)
    for cell, number in puzzle.numbers.items():
        model.exactly(
            number, [shaded[each] for each in puzzle.rooms[puzzle.regions[cell]]], clue(puzzle, cell)
        )
    for line in grid.rows + grid.columns:
        walls = [place for place, (a, b) in enumerate(pairwise(line)) if puzzle.has_wall(a, b)]
        for first, second in pairwise(walls):
            model.clause(shaded[cell] for cell in line[first : second + 2])
    return Unknowns(shaded)


def lits(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    shaded = _wall(model, grid, puzzle.outside)
    for a, b in sorted(puzzle.walls):
        model.clause([~shaded[a], ~shaded[b]])
    letter = {}
    for room in puzzle.rooms:
        places = list(_placements(set(room)))
        chosen = model.variables(places, answer=False)
        model.exactly(1, chosen.values())
        for cell in room:
            model.require(
                ~(shaded[cell] ^ model.any_of(chosen[place] for place in places if cell in place[1]))
            )
        letter[puzzle.regions[room[0]]] = {
            name: model.any_of(chosen[each] for each in places if each[0] == name) for name in _TETROMINOES
        }
    for a, b in grid.edges:
        if -1 != puzzle.regions[a] != puzzle.regions[b] != -1:
            for name in _TETROMINOES:
                model.clause(
                    [~shaded[a], ~shaded[b], *(~letter[puzzle.regions[cell]][name] for cell in (a, b))]
                )
    return Unknowns(shaded)


def _placements(room: set[Cell]) -> Iterator[tuple[str, frozenset[Cell]]]:
    for (name, shape), (row, column) in product(_orientations(), sorted(room)):
        if (cells := frozenset((row + r, column + c) for r, c in shape)) <= room:
            yield name, cells


@cache
def _orientations() -> list[tuple[str, tuple[Cell, ...]]]:
    """Each tetromino in each orientation, with its first cell at the origin."""
    found = set()
    for (name, text), down, across, way in product(_TETROMINOES.items(), (1, -1), (1, -1), (1, -1)):
        cells = sorted((down * int(r), across * int(c))[::way] for r, c in map(tuple, text.split()))
        found.add((name, tuple((r - cells[0][0], c - cells[0][1]) for r, c in cells)))
    return sorted(found)


def norinori(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    shaded = _marks(model, grid, puzzle.outside)
    for room in puzzle.rooms:
        model.exactly(2, [shaded[cell] for cell in room])
    for cell in grid.cells:
        beside = [shaded[other] for other in grid.neighbours(cell)]
        model.clause([~shaded[cell], *beside])
        for one, other in combinations(beside, 2):
            model.clause([~shaded[cell], ~one, ~other])
    return Unknowns(shaded)


def kuromasu(model: PencilModel, grid: Grid, puzzle: Pencil) -> Unknowns:
    shaded = _scattered(model, grid, puzzle.clues)
    for cell, number in puzzle.numbers.items():
        if number >= grid.height + grid.width:
            model.require(False, name=clue(puzzle, cell))
            continue
        arms = []
        for ray in grid.rays(cell):
            reach = number
            for far, other in enumerate(ray[:number] if not model.droppable else ()):
                if far < reach and other in puzzle.numbers:  # That clue would see all of this ray, too.
                    reach = min(reach, max(far, puzzle.numbers[other] - 1) + 1)
            arm = list(accumulate((~shaded[each] for each in ray[:reach]), lambda *both: model.all_of(both)))
            if len(arm) == reach:
                model.clause([~arm.pop()], clue(puzzle, cell))
            arms.append(arm)
        model.exactly_in_runs(number - 1, arms, clue(puzzle, cell))
    return Unknowns(shaded)


def nonogram(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    shaded = _marks(model, grid)
    for token, line, name in margins(grid, puzzle):
        blocks = [int(size) for size in token.split(",") if size != "0"]
        slack = len(line) + 1 - sum(blocks) - len(blocks)
        model.require(slack >= 0, name=name)
        # Entry p says that the last block so far has ended before place p, or that this one has begun by it.
        ended, first = [model.true] * len(line), 0
        for size in blocks if slack >= 0 else ():
            choices = [model.variable(answer=False) for _ in range(slack)]
            begun = [*[~model.true] * first, *choices, *[model.true] * (len(line) - first - slack)]
            for earlier, later in pairwise(choices):
                model.implies(earlier, later)
            for place in range(max(0, first - 1), first + slack):
                model.clause([~ended[place], begun[place], ~shaded[line[place]]], name)
                model.implies(begun[place + 1], ended[place] if first else True)
            ended = [~model.true] * size + begun
            for place in range(first, first + slack + size):
                model.clause([~begun[place], ended[place], shaded[line[place]]], name)
            first += size + 1
        for place in range(max(0, first - 1), len(line)):
            model.clause([~ended[place], ~shaded[line[place]]], name)
    return Unknowns(shaded)


def akari(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    lamp = _marks(model, grid, puzzle.clues)
    beams = defaultdict(list)
    for run in runs(grid.rows + grid.columns, puzzle):
        model.at_most(1, [lamp[cell] for cell in run])
        lit = model.any_of(lamp[cell] for cell in run)
        for cell in run:
            beams[cell].append(lit)
    for either in beams.values():
        model.clause(either)
    for cell, number in puzzle.numbers.items():
        model.exactly(number, [lamp[other] for other in grid.neighbours(cell)], clue(puzzle, cell))
    return Unknowns(lamp)


def _untouching(model: Model, grid: Grid, clear: Collection[Cell]) -> dict[Cell, Literal]:
    marked = _marks(model, grid, clear)
    for square in grid.windows(min(2, grid.height), min(2, grid.width)):
        model.at_most(1, [marked[cell] for cell in square])
    return marked


def starbattle(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    star = _untouching(model, grid, puzzle.outside)
    for house in grid.rows + grid.columns + puzzle.rooms:
        model.exactly(puzzle.setting("stars", 1), [star[cell] for cell in house])
    return Unknowns(star)


def tents(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    tent = _untouching(model, grid, puzzle.clues)
    tied = model.variables(
        ((tree, cell) for tree in puzzle.clues for cell in grid.neighbours(tree)), answer=False
    )
    for cell in grid.cells:
        model.exactly(
            1, [~tent[cell], *(tied[tree, cell] for tree in grid.neighbours(cell) if tree in puzzle.clues)]
        )
    for tree in puzzle.clues:
        model.exactly(
            1,
            [tied[tree, cell] for cell in grid.neighbours(tree)],
            Clue(f"the tree at {list(tree)}", (tree,)),
        )
    for token, line, name in margins(grid, puzzle):
        model.exactly(int(token), [tent[cell] for cell in line], name)
    return Unknowns(tent)
