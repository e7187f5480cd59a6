"""A ? in a genre whose regions hold numbers."""

import pytest

import solvers


def finished(tmp_path, text):
    """The verdict on a pzprv3 board, as an answer to its own puzzle."""
    (file := tmp_path / "board.pzprv3").write_text(text)
    return solvers.check(file, file)


@pytest.mark.parametrize("genre", ["suguru", "hakyuu", "cojun", "makaro"])
def test_it_tells_nothing_where_every_cell_has_a_number(genre):
    puzzle = solvers.loads(f"genre: {genre}\n? 2 .\nregions:\n0 0 0")
    assert {answer.cells for answer in solvers.all(puzzle)} == {((1, 2, 3),), ((3, 2, 1),)}


def test_in_nanro_its_cell_has_a_number():
    puzzle = solvers.loads("https://puzz.link/p?nanro/3/1/0.h")
    assert puzzle.clues == {(0, 0): "?"}
    assert {answer.cells for answer in solvers.all(puzzle)} == {((1, 0, 0),), ((2, 2, 0),), ((3, 3, 3),)}


@pytest.mark.parametrize(
    ("board", "cells"),
    [
        ("nanro/1/3/1/0 0 0 /- . . /. 2 - /", ((2, 2, 0),)),
        ("nanro/1/3/1/0 0 0 /- . . /. + + /", ((3, 3, 3),)),
        ("nanro/1/3/1/0 0 0 /- . . /. 3 - /", None),
        # The first way to fill in the region on the left would put two 2s side by side.
        ("suguru/1/4/0 1 0 /- - . . /. . 2 1 /", ((2, 1, 2, 1),)),
        ("suguru/1/4/0 1 0 /- - . . /. . 2 2 /", None),
    ],
)
def test_a_finished_board_need_not_show_what_it_hides(board, cells, tmp_path):
    result = finished(tmp_path, f"pzprv3/{board}")
    assert (result.solution.cells if result.valid else None) == cells


def test_a_wrong_board_that_hides_too_much_is_refused(tmp_path):
    with pytest.raises(solvers.Unsupported, match="hide too many numbers"):
        finished(tmp_path, f"pzprv3/suguru/1/9/{'0 ' * 8}/{'- ' * 7}. . /{'. ' * 7}9 9 /")
