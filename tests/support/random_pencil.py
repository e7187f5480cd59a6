"""Tiny random pencil puzzles of any genre, and their answers by brute force over the rule check."""

import re
from itertools import combinations, compress, permutations, product

from constraints import Grid
from puzzles.pencil import Answer, Pencil, rules
from puzzles.pencil.pzpr import walled

TOKENS = [
    *"0112223344?#wbTo>v+",
    "3\\",
    "\\4",
    "4\\3",
    "1-",
    "2/",
    "6*",
    "3+",
    "5",
    "6",
    "0n",
    "1e",
    "1s",
    "?w",
]
SIZES = {
    "numbers": [(2, 2), (3, 3), (3, 3), (1, 1)],
    "lines": [(2, 3), (3, 3), (3, 2), (1, 3)],
    "regions": [(2, 3), (3, 2), (1, 4)],
}
OWN_SIZES = {
    "kakuro": [(2, 2), (1, 3)],
    "fillomino": [(2, 2), (1, 4)],
    "slitherlink": [(2, 2), (1, 3)],
    "starbattle": [(1, 1), (3, 3), (4, 4)],
    "yajilin": [(2, 3), (3, 2), (3, 3)],
    "lits": [(3, 3), (2, 5), (4, 3)],
}


def random_pencil(genre, rng):
    sizes = OWN_SIZES.get(genre.name) or SIZES.get(genre.kind) or [(3, 3), (2, 4), (1, 4), (3, 2)]
    grid = Grid(*rng.choice(sizes))
    regions, walls = {}, rng.choice([0.2, 0.5, 0.7])
    if genre.regions:
        regions = walled(grid.cells, {edge for edge in grid.edges if rng.random() < walls})
        if genre.name == "starbattle":
            regions = {(r, c): r if rng.random() < 0.8 else rng.randrange(grid.height) for r, c in grid.cells}
        if rng.random() < 0.15 and genre.holes:
            regions[rng.choice(grid.cells)] = -1
    places = grid.cells
    if genre.regions == "clued":
        places = sorted({region: cell for cell, region in regions.items() if region >= 0}.values())
    tokens = [token for token in TOKENS if re.fullmatch(genre.marks, token)]
    clues = {
        cell: rng.choice(tokens) for cell in rng.sample(places, min(len(places), rng.randint(0, 3))) if tokens
    }
    if genre.name == "numberlink":
        clues = dict(
            zip(rng.sample(places, 4 if len(places) > 3 and rng.random() < 0.5 else 2), "1122", strict=False)
        )
    if genre.name == "galaxies":
        clues = {
            cell: token
            if (cell[0] + 1 < grid.height and cell[1] + 1 < grid.width and "#" not in clues.values())
            or token == "#"
            else "o"
            for cell, token in clues.items()
        }
    numbers = [token for token in ["0", "1", "1", "2", "1,1", "3"] if re.fullmatch(genre.margins, token)]
    lengths = {side: grid.width if side in ("top", "bottom") else grid.height for side in genre.sides}
    margins = {
        (side, n): rng.choice(numbers) for side in lengths for n in range(lengths[side]) if rng.random() < 0.2
    }
    choices = {"tallest": "123", "diagonals": ["yes", "no"], "fill": ["yes", "no"], "stars": "1"}
    choices |= {"largest": "233", "outside": ["yes", "yes", "no"]}
    settings = {key: rng.choice(choices[key]) for key in genre.keys if rng.random() < 0.5}
    stubs = set()
    if genre.walls and rng.random() < 0.4:
        stubs = {edge for edge in grid.edges if rng.random() < 0.2}
    return Pencil(genre, grid.height, grid.width, clues, regions, margins, settings, walls=stubs)


def answers_of(puzzle):
    return {answer for answer in _candidates(puzzle) if rules.fault(puzzle, answer) is None}


def _subsets(items):
    return (list(compress(items, bits)) for bits in product((0, 1), repeat=len(items)))


def _candidates(puzzle):
    genre, grid = puzzle.genre, Grid(puzzle.rows, puzzle.columns)
    cells = [cell for cell in grid.cells if not rules.takes_none(puzzle, cell)]
    if genre.square:
        # A row holds no number twice, and no more empty lots than it must.
        digits = range(1, puzzle.setting("tallest", puzzle.rows) + 1)
        rows = set(permutations([*digits, *[0] * (puzzle.rows - len(digits))], puzzle.rows))
        return map(Answer, product(rows, repeat=puzzle.rows))
    if genre.kind == "numbers":
        digits = range(1, 10 if genre.name == "kakuro" else 5)
        return (
            Answer.of(puzzle, dict(zip(cells, each, strict=True)))
            for each in product(digits, repeat=len(cells))
        )
    if genre.kind == "regions":
        return (Answer.of(puzzle, walled(cells, set(walls))) for walls in _subsets(grid.edges))
    if genre.name == "hashi":
        pairs = [(a, b) for a, b in combinations(puzzle.clues, 2)]
        return (
            Answer.of(puzzle, {}, [pair for pair, n in zip(pairs, times, strict=True) for _ in range(n)])
            for times in product(range(3), repeat=len(pairs))
        )
    if genre.kind == "lines":
        edges = Grid(puzzle.rows + genre.on_corners, puzzle.columns + genre.on_corners).edges
        return (
            Answer.of(
                puzzle,
                {
                    cell: cell not in puzzle.clues and not any(cell in line for line in lines)
                    for cell in cells
                },
                lines,
            )
            for lines in _subsets(edges)
        )
    marks = combinations(cells, 4) if len(cells) == 16 else _subsets(cells)
    return (Answer.of(puzzle, {cell: cell in marked for cell in cells}) for marked in marks)
