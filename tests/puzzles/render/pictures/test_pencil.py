"""What a newcomer needs of a printed puzzle."""

from itertools import pairwise

import pytest

import solvers
from puzzles.pencil import Genre, Pencil
from puzzles.pencil.figures import INK, THIN, Disc, Level, Polygon, Stroke, Text
from puzzles.render.pictures.pencil import figures_of, pencil_picture
from puzzles.render.pictures.svg import text_width
from tests.support.svg import texts


def drawn(puzzle, kind):
    return [figure for figure in figures_of(puzzle) if isinstance(figure, kind)]


def test_no_clue_of_a_yajilin_looks_like_a_shaded_cell():
    (made,) = solvers.generate_pencil("yajilin", "5x5", workers=1).puzzles
    for puzzle in (made.puzzle, solvers.loads("genre: yajilin\n. . #\n. . .\n. . 0n")):
        assert puzzle.clues
        assert [
            each for each in drawn(puzzle, Polygon) if (each.fill, each.level) == (INK, Level.GROUND)
        ] == []


def test_the_letters_of_a_users_genre_are_not_drawn_as_arrows():
    genre = Genre("letters", "shading", lambda puzzle, answer: [], lambda *_: None, marks="[wb]")
    puzzle = Pencil(genre, 1, 2, {"clues": {(0, 0): "w", (0, 1): "b"}})
    assert texts(pencil_picture(puzzle).svg()) == ["w", "b"]
    assert drawn(puzzle, Polygon) == []


def test_a_killers_cages_are_dashed_and_its_boxes_bold():
    borders = [stroke for stroke in drawn(solvers.load("killer"), Stroke) if stroke.level == Level.BORDERS]
    assert sum(not stroke.dashed for stroke in borders) == 4 * 9
    assert sum(stroke.dashed for stroke in borders) > 81


def test_a_nonograms_numbers_stand_apart_and_every_fifth_line_is_heavier():
    puzzle = solvers.loads(f"genre: nonogram\ntop: {'. ' * 23}\nleft: 11,11 {'. ' * 5}")
    for left, right in pairwise(sorted(drawn(puzzle, Text), key=lambda text: text.centre)):
        assert right.centre[1] - left.centre[1] - text_width("11", left.size) > 0.6 * left.size
    assert len(drawn(puzzle, Text)) == 2
    heavy = [
        stroke.points for stroke in drawn(puzzle, Stroke) if len(stroke.points) == 2 and stroke.width > THIN
    ]
    assert {x for (_, x), (_, other) in heavy if x == other} == {5, 10, 15, 20}
    assert {y for (y, _), (other, _) in heavy if y == other} == {5}


def test_a_loop_is_seen_to_pass_over_a_pearl():
    assert {disc.level < Level.LINES for disc in drawn(solvers.load("masyu"), Disc)} == {True}


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        ("akari", "as far as a black cell"),
        ("skyscrapers", "the height of a tower"),
        ("hashi", "across or down"),
        ("hitori", "may touch at a corner"),
        ("tents", "not even at a corner"),
        ("heyawake", "A cell with a number may be shaded"),
        ("samurai", "from 1 to 9."),
        ("doppelblock", "from 1 to 4."),
        ("kakurasu", "what each cell is worth"),
        ("genre: nurikabe\n? .\n. .", "A ? stands for"),
    ],
)
def test_the_printed_rules_say_what_a_newcomer_would_ask(puzzle, words):
    loaded = solvers.loads(puzzle) if "\n" in puzzle else solvers.load(puzzle)
    assert words in " ".join(loaded.instructions())
