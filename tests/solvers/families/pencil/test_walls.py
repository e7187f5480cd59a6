"""Walls that part no two regions."""

import pytest

import solvers
from puzzles.pencil.pzpr import address as puzzlink
from puzzles.pencil.pzpr import board as pzprv3
from puzzles.pencil.text import write_pencil
from solvers.families.pencil.family import FAMILY
from solvers.web.drawings import drawing_of

STUB = "https://puzz.link/p?heyawake/4/3/d40010"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (STUB, 1),
        ("https://puzz.link/p?country/4/4/b4g0006g", 22),
        ("https://puzz.link/p?fillomino/3/1/ig", 1),
        ("pzprv3/fillomino/1/2/. . /. . /X /", 0),
        ("genre: lits\nwalls: 0,0-0,1\nregions:\naaa\naaa", 4),
    ],
)
def test_a_wall_counts_in_every_format_and_mirror_image(text, count):
    puzzle = solvers.loads(text)
    assert puzzle.walls
    assert solvers.count(puzzle, engine="cpsat").count == count
    assert {solvers.count(image).count for image in puzzle.images()} == {count}
    for write in (write_pencil, puzzlink.write, pzprv3.write):
        assert solvers.loads(write(puzzle)) == puzzle


def test_a_wall_that_no_rule_heeds_is_left_out():
    assert solvers.loads("https://puzz.link/p?norinori/2/2/g0") == solvers.loads(
        "genre: norinori\nregions:\naa\naa"
    )


def test_a_wall_is_drawn():
    walled, plain = (solvers.loads(f"genre: fillomino\n{walls}..") for walls in ("walls: 0,0-0,1\n", ""))
    assert FAMILY.draw(walled, None).plain.count("│") == FAMILY.draw(plain, None).plain.count("│") + 1
    assert drawing_of(walled)["clues"] == {"walls:0,0,0,1": "#"}


def test_walls_that_would_cut_a_room_in_two_have_no_address():
    with pytest.raises(solvers.Unsupported, match="such regions"):
        puzzlink.write(solvers.loads("genre: lits\nwalls: 0,0-0,1\nregions:\naaaaa"))


def test_two_large_regions_may_meet_at_a_wall():
    puzzle = solvers.loads("genre: fillomino\nwalls: 0,10-0,11\n" + "." * 23)
    given = {"cells": [[11] * 11 + [12] * 12]}
    assert solvers.count(puzzle, given=given).count == 1
    assert solvers.conflict(puzzle, given=given).clues is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("genre: fillomino\nwalls: 0,0-0,2\n...", "between two neighbours"),
        ("genre: fillomino\nwalls: 0,2-0,3\n...", "between two neighbours"),
        ("genre: fillomino\nwalls: a\n...", "line 2: 'a' is no wall"),
        ("genre: nurikabe\nwalls: 0,0-0,1\n...", "unknown key 'walls'"),
    ],
)
def test_a_bad_wall_is_refused(text, cause):
    with pytest.raises(solvers.PuzzleError, match=cause):
        solvers.loads(text)
