"""Regions of two like blocks are listed where they are few, and else paired off cell by cell."""

import random

import pytest

import solvers
from encoders.pencil.registry import BUILT_IN
from encoders.pencil.rules import twins
from puzzles.pencil import Pencil
from tests.support.random_pencil import answers_of


def half_grey(rows, columns, seed):
    rng = random.Random(seed)
    blank = Pencil(BUILT_IN["dbchoco"], rows, columns)
    grey = dict.fromkeys(rng.sample(blank.cells, len(blank.cells) // 2), "g")
    return blank.having(grey=grey, clues={rng.choice(blank.cells): rng.choice("?234")})


@pytest.mark.parametrize("most_blocks", [0, 400])
def test_pairing_off_gives_the_answers_that_listing_does(monkeypatch, most_blocks):
    sizes = [(1, 6), (6, 2), (3, 4), (4, 4), (4, 5)]
    puzzles = [half_grey(*size, seed) for size in sizes for seed in range(6)]
    listed = [set(solvers.all(puzzle)) for puzzle in puzzles]
    assert sum(map(bool, listed)) > 5
    monkeypatch.setattr(twins, "_MOST_REGIONS", -1)
    monkeypatch.setattr(twins, "_MOST_BLOCKS", most_blocks)
    assert [set(solvers.all(puzzle)) for puzzle in puzzles] == listed


def test_listing_agrees_with_brute_force():
    puzzles = [half_grey(*size, seed) for size in [(2, 4), (4, 2), (6, 1)] for seed in range(4)]
    expected = [answers_of(puzzle) for puzzle in puzzles]
    assert any(expected)
    assert [set(solvers.all(puzzle)) for puzzle in puzzles] == expected
