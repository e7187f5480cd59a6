"""Which clues a hint or a conflict names."""

import random

import pytest

import solvers
from encoders.pencil import Unknowns
from puzzles.pencil import Answer, Genre, Pencil
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.rule import Rule
from puzzles.pencil.symbols.numbers import Number
from tests.support.random_pencil import answers_of


def check_mosaic(puzzle, answer):
    for (row, column), number in puzzle.numbers.items():
        block = [(row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
        if sum(answer.values.get(cell, 0) for cell in block) != number:
            yield f"the {number} at {[row, column]} is wrong"


def encode_mosaic(model, grid, puzzle):
    """As in the manual, no constraint has a name."""
    shaded = model.variables(grid.cells)
    for cell, number in puzzle.numbers.items():
        model.require(
            shaded[cell] + sum(shaded[each] for each in grid.neighbours(cell, diagonal=True)) == number
        )
    return Unknowns(shaded)


MOSAIC = Genre("mosaic", "shading", check_mosaic, encode_mosaic, marks="[0-9]")


@pytest.fixture(autouse=True)
def mosaic(own_registry):
    solvers.register_genre(MOSAIC)


def first_clues(puzzle):
    return [clue.name for clue in solvers.hint(puzzle, Answer.of(puzzle, {})).deductions[-1].clues]


def names(puzzle, **options):
    return [clue.name for clue in solvers.conflict(solvers.loads(puzzle), **options).clues]


def test_the_clues_of_a_genre_with_no_names_are_blamed():
    assert names("genre: mosaic\n4.\n.0") == ["the 4 at r1c1", "the 0 at r2c2"]
    given = {"cells": [[None, None, 1], [0, None, None]]}
    assert names("genre: mosaic\n4..\n...", given=given) == ["the 4 at r1c1", "given 0 at r2c1"]
    assert solvers.conflict(solvers.loads("genre: mosaic\n4.\n..")).clues is None


def test_what_is_named_in_such_a_genre_suffices_and_has_nothing_to_spare():
    def answers(puzzle, cells):
        return answers_of(puzzle.having(clues={cell: puzzle.clues[cell] for cell in cells}))

    conflicts = hints = 0
    for seed in range(30):
        rng = random.Random(seed)
        places = rng.sample([(r, c) for r in range(2) for c in range(4)], 3)
        puzzle = Pencil(MOSAIC, 2, 4, {"clues": {cell: rng.randint(1, 4) for cell in places}})
        if (clues := solvers.conflict(puzzle).clues) is not None:
            cells = {clue.cells[0] for clue in clues}
            assert not answers(puzzle, cells)
            assert all(answers(puzzle, cells - {cell}) for cell in cells)
            conflicts += 1
            continue
        hint = solvers.hint(puzzle, Answer.of(puzzle, {}))
        if hint.deductions and len(hint.deductions) == 1:
            cells = {clue.cells[0] for clue in hint.deductions[0].clues}
            for kept in [cells, *(cells - {cell} for cell in cells)]:
                values = {answer.values[hint.next.cell] for answer in answers(puzzle, kept)}
                assert (values == {hint.next.value}) == (kept == cells)
            hints += 1
    assert conflicts and hints


@pytest.mark.parametrize(
    "text", ["genre: nurikabe\n? ? .", "genre: numberlink\n1 2\n2 1", "genre: galaxies\no."]
)
def test_clues_that_clash_by_their_places_are_not_called_blameless(text):
    result = solvers.conflict(solvers.loads(text))
    assert result.clues == ()
    assert "the clues that stand in it" in result.reason
    assert "no clue is to blame" not in solvers.describe(result)


def test_a_fillomino_conflict_needs_no_model_of_every_size():
    rows = (" ".join("122"[(r + c) % 3] for c in range(48)) for r in range(48))
    assert len(names("\n".join(["genre: fillomino", *rows]), time_limit=120)) in (2, 3)
    large = names("genre: fillomino\n. ? ? 3 .\n? 3 . 5 3\n. . 5 20 .\n. . . 5 .", time_limit=120)
    assert len(large) == 2
    assert "the 20 at r3c4" in large


def test_a_clue_that_cannot_fit_is_the_conflict():
    assert len(names("genre: kuromasu\n999999 999999 999999\n. . .\n. . .")) == 1


def test_a_rule_that_reads_numbers_without_saying_so_is_still_blamed_rightly():
    class WholeMosaic(Rule):
        def check(self, filled, place):
            return next(check_mosaic(filled.puzzle, filled.answer), None)

        def encode(self, model, place):
            model.adopt(encode_mosaic(model, model.grid, model.puzzle))

    solvers.register_genre(Genre("whole", Shading(), layers=[InCells(Number(0))], rules=[WholeMosaic()]))
    assert names("genre: whole\n4.\n.0") == ["the 4 at r1c1", "the 0 at r2c2"]
    assert first_clues(solvers.loads("genre: whole\n4.\n..")) == ["the 4 at r1c1"]


def test_a_conflict_names_the_trees_that_it_needs():
    crowded = "genre: tents\ntop: . . . . .\nleft: 0 .\n. . . . .\nT . . T T"
    assert names(crowded) == ["the T at r2c5", "the 0 on the left of row 1"]
    assert names("genre: tents\nT . T") == ["the T at r1c1", "the T at r1c3"]
