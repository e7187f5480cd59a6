"""The forms that only `sat` gets have the same solutions as the whole model."""

from itertools import product
from random import Random

import pytest

import solvers
from encoders.pencil import encode
from encoders.pencil.registry import GENRES
from puzzles.pencil import Pencil
from puzzles.pencil.geometry import beside

MOST = 6


def ends_of_random_paths(rng, cells):
    free, clues = set(cells), {}
    for start in rng.sample(cells, len(cells)):
        path, length = [start], rng.randint(2, 5)
        while len(path) < length and (onward := [c for c in beside(path[-1]) if c in free and c not in path]):
            path.append(rng.choice(onward))
        if start in free and len(path) > 1:
            clues[start] = clues[path[-1]] = str(len(clues) // 2 + 1)
            free -= set(path)
    return clues


def counts_of_borders(rng, cells):
    return {cell: rng.choice("2223") for cell in cells if rng.random() < 0.3}


@pytest.mark.parametrize(
    ("genre", "clues"), [("numberlink", ends_of_random_paths), ("fivecells", counts_of_borders)]
)
def test_the_narrowed_search_loses_no_solution(genre, clues):
    rng, counts = Random(0), set()
    for _ in range(30):
        rows = rng.randint(2, 5)
        puzzle = Pencil(GENRES[genre], rows, 5, {"clues": clues(rng, list(product(range(rows), range(5))))})
        whole = len(list(solvers.all(encode(puzzle).model, engine="sat", limit=MOST)))
        assert len(list(solvers.all(puzzle, engine="sat", limit=MOST))) == whole
        counts.add(whole)
    assert {1, 2, MOST} <= counts
