"""pzprjs judges our addresses, our boards and our answers, where it is at hand."""

import random
from contextlib import suppress

import pytest

import solvers
from encoders.pencil.registry import GENRES
from puzzles.pencil import checking
from puzzles.pencil.pzpr import board
from tests.support import pzprjs
from tests.support.random_pencil import random_pencil

pytestmark = pytest.mark.skipif(not pzprjs.is_at_hand(), reason=f"{pzprjs.VARIABLE} names no copy of pzprjs")
every_linked_genre = pytest.mark.parametrize("name", [name for name, genre in GENRES.items() if genre.link])


def disagreements(puzzle, rng):
    answers = [*solvers.all(puzzle, limit=25), *pzprjs.near_misses(puzzle, rng, 5)]
    return list(pzprjs.disagreements(puzzle, answers))


@every_linked_genre
def test_an_example_and_random_puzzles_are_judged_alike(name):
    rng = random.Random(0)
    assert disagreements(solvers.load(name), rng) == []
    for _ in range(10):
        with suppress(solvers.Unsupported):
            assert disagreements(random_pencil(GENRES[name], rng), rng) == []


@every_linked_genre
def test_its_own_boards_are_judged_alike(name):
    accepted = 0
    for case in pzprjs.own_boards(GENRES[name]):
        try:
            entered = board.read(case["board"], GENRES)
            answer = entered.answer()
            fault = checking.fault(entered.puzzle, answer)
        except solvers.PuzzleError as error:
            answer, fault = None, str(error)
        if not (answer and pzprjs.is_only_empty(case["broken"], answer)):
            assert (fault is None) == (case["broken"] is None), (case, fault)
        if fault is None:
            assert solvers.count(entered.puzzle, given=answer).count == 1, case
            accepted += 1
    assert accepted


@pytest.mark.parametrize("address", ["heyawake/4/3/d40010", "country/4/4/b4g0006g", "fillomino/3/1/ig"])
def test_the_answers_to_an_address_with_walls_are_those_that_pzprjs_accepts(address):
    puzzle = solvers.loads(f"https://puzz.link/p?{address}")
    candidates = pzprjs.near_misses(puzzle, random.Random(0), 100)
    verdicts = pzprjs.verdicts([board.write(puzzle, answer) for answer in candidates])
    accepted = {answer for answer, verdict in zip(candidates, verdicts, strict=True) if not verdict["broken"]}
    assert accepted == set(solvers.all(puzzle)) < set(candidates)
