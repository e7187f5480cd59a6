"""The spellings and boards of the genres whose answers are loops."""

import pytest

import solvers
from puzzles.pencil.pzpr import board


@pytest.mark.parametrize(
    ("genre", "written", "token"),
    [("balance", "4w", "w4"), ("geradeweg", "0", "?"), ("moonsun", "x", "m"), ("pipelink", "we", "ew")],
)
def test_a_token_grid_may_spell_a_clue_otherwise(genre, written, token):
    regions = "1 1\n1 1\n" if genre == "moonsun" else ""
    assert solvers.loads(f"2 2\n{written} -\n- -\n{regions}", genre=genre).clues == {(0, 0): token}


@pytest.mark.parametrize("genre", ["moonsun", "doubleback"])
def test_a_board_with_a_wall_in_a_region_has_no_line_of_flags(genre):
    puzzle = solvers.loads(f"https://puzz.link/p?{genre}/2/2/g0")
    assert puzzle.walls
    assert board.write(puzzle).splitlines()[:5] == ["pzprv3.2", genre, "2", "2", "1 "]
