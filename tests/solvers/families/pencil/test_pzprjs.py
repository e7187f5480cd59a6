"""pzprjs judges our addresses, our boards and our answers, where it is at hand."""

import random
from contextlib import suppress

import pytest

import solvers
from puzzles.pencil.pzpr import ADDRESS_PARTS
from solvers.families.pencil.genres import GENRES
from tests.support import pzprjs
from tests.support.random_pencil import random_pencil

pytestmark = pytest.mark.skipif(not pzprjs.is_at_hand(), reason=f"{pzprjs.VARIABLE} names no copy of pzprjs")


def disagreements(puzzle, rng):
    answers = [*solvers.all(puzzle, limit=25), *pzprjs.near_misses(puzzle, rng, 5)]
    return list(pzprjs.disagreements(puzzle, answers))


@pytest.mark.parametrize("name", ADDRESS_PARTS)
def test_an_example_and_random_puzzles_are_judged_alike(name):
    rng = random.Random(0)
    assert disagreements(solvers.load(name), rng) == []
    for _ in range(10):
        with suppress(solvers.Unsupported):
            assert disagreements(random_pencil(GENRES[name], rng), rng) == []


@pytest.mark.parametrize("address", ["heyawake/4/3/d40010", "country/4/4/b4g0006g", "fillomino/3/1/ig"])
def test_the_answers_to_an_address_with_walls_are_those_that_pzprjs_accepts(address):
    puzzle = solvers.loads(url := f"https://puzz.link/p?{address}")
    candidates = pzprjs.near_misses(puzzle, random.Random(0), 100)
    verdicts = pzprjs.verdicts(url, puzzle, candidates)
    accepted = {answer for answer, verdict in zip(candidates, verdicts, strict=True) if not verdict["broken"]}
    assert accepted == set(solvers.all(puzzle)) < set(candidates)
