"""`generate`: its grades, the looks of its puzzles, and how it gives up."""

import pytest

import solvers
from encoders.pencil import AROUND, SHADED, ClueEquals, Count
from puzzles.pencil import Genre, InCells, Number, Shading
from puzzles.pencil.rule import Rule


def made(genre, size, count=1, **options):
    puzzles = solvers.generate_pencil(genre, size, count=count, workers=1, **options).puzzles
    assert len(puzzles) == count
    return puzzles


@pytest.mark.slow
@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
@pytest.mark.parametrize("genre", ["slitherlink", "lits"])
def test_a_puzzle_has_the_grade_that_is_asked_for(genre, grade):
    (each,) = made(genre, "7x7", difficulty=grade)
    explanation = solvers.solve(each.puzzle, explain=True).explanation
    assert (explanation.grade, explanation.score) == (grade, each.score)


def test_a_masyu_has_both_pearls():
    for each in made("masyu", "5x5", 5):
        assert set(each.puzzle.clues.values()) == {"w", "b"}


def test_each_clue_of_a_yajilin_has_a_number():
    (each,) = made("yajilin", "6x6")
    assert {token[0].isdigit() for token in each.puzzle.clues.values()} == {True}


def test_a_kakuro_fills_its_grid():
    (each,) = made("kakuro", "7x8")
    white = each.solution.values
    assert ({r for r, _ in white}, {c for _, c in white}) == (set(range(1, 7)), set(range(1, 8)))
    assert len(white) > 0.6 * 6 * 7


@pytest.mark.parametrize(
    ("genre", "size", "keys"),
    [("slitherlink", "5x5", {"fill": "yes"}), ("fillomino", "4x4", {"largest": "3"})],
)
def test_a_key_holds_though_the_recipe_knows_nothing_of_it(genre, size, keys):
    (each,) = made(genre, size, keys=keys)
    assert each.puzzle.settings == keys
    assert solvers.unique(each.puzzle).solutions == (each.solution,)


def test_an_impossible_size_is_refused_at_once():
    result = solvers.generate_pencil("fivecells", "3x4")
    assert result.status == "unsolvable"
    assert "empty 3x4 grid" in result.reason


def test_the_search_says_why_it_gave_up():
    result = solvers.generate_pencil("starbattle", "4x4", keys={"stars": 2}, patience=0.3, workers=1)
    assert result.puzzles == ()
    assert "found no answer to start from" in result.reason


class UnshadedWithoutClues(Rule):
    """It reads where clues stand, so it makes a model whose clues are switched off claim too much."""

    def check(self, filled, place):
        return "the corner is shaded" if filled.values[0, 0] and not filled.puzzle.clues else None

    def encode(self, model, place):
        if not model.puzzle.clues:
            model.clause([~model.cells[0, 0]])


def test_a_rule_that_reads_where_clues_stand_gets_a_unique_puzzle_with_no_spare_clue():
    rules = [UnshadedWithoutClues(), ClueEquals(Count(SHADED, AROUND))]
    solvers.register_genre(Genre("corner", layers=[InCells(Number(0, 8))], answer=Shading(), rules=rules))
    for each in made("corner", "4x4", 5):
        assert solvers.unique(each.puzzle).solutions == (each.solution,)
        assert not solvers.spare(each.puzzle).clues


def test_a_suguru_keeps_as_many_givens_as_published_ones():
    (each,) = made("suguru", "5x5")
    assert 0.4 < len(each.puzzle.clues) / 25 < 0.6


@pytest.mark.slow
@pytest.mark.parametrize(("genre", "size", "grade"), [("kakuro", "8x8", "medium"), ("killer", "6x6", "easy")])
def test_a_recipe_that_heeds_the_grade_gives_a_unique_puzzle_of_it(genre, size, grade):
    (each,) = made(genre, size, difficulty=grade)
    explanation = solvers.solve(each.puzzle, explain=True).explanation
    assert (explanation.unique, explanation.grade) == (True, grade)
