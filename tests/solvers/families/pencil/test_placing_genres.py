"""What the formats of fleets, magnets, thermometers and the like have of their own."""

import pytest

import solvers
from puzzles.pencil.pzpr import address, board


def count(text, genre=None):
    return solvers.count(solvers.loads(text, genre=genre)).count


@pytest.mark.parametrize(
    ("size", "genre", "expected"),
    [
        ((4, 4), "dominosa", 36),  # The domino tilings.
        ((2, 2), "slant", 15),  # All but the diamond.
        ((2, 2), "shakashaka", 2),  # The diamond, or nothing.
        ((2, 2), "snake", 12),  # Four each of one, two and three cells.
    ],
)
def test_an_empty_grid_has_its_known_count(size, genre, expected):
    extra = genre == "slant"
    rows = [". " * (size[1] + extra)] * (size[0] + extra)
    assert count("\n".join([f"genre: {genre}", *rows])) == expected


def test_a_total_of_no_mines_is_kept():
    assert count("1 2 0\n- -", "minesweeper") == 1
    assert count("1 2\n- -", "minesweeper") == 4


def test_a_token_grid_counts_the_ships_of_each_length():
    puzzle = solvers.loads("1 6 1 0 1\n- - - - - -\n-\n- - - - - -", genre="battleship")
    assert puzzle.settings == {"fleet": "3,1"}
    assert solvers.count(puzzle).count == 6


@pytest.mark.parametrize("fleet", ["3,2,2,1,1,1", "6,1", "1,2"])
def test_any_fleet_goes_to_puzzlink_and_back(fleet):
    puzzle = solvers.loads(f"genre: battleship\nfleet: {fleet}\n. n\n* .")
    assert solvers.loads(address.write(puzzle)) == solvers.loads(board.write(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("battleship/2/2/jj//p", "straight ships"),
        ("battleship/2/2/jj/1/22u", "straight ships"),
        ("battleship/2/2/jj/2/11g", "damaged"),
        ("battleship/2/2/jj", "no fleet"),
        ("magnets/x/2/2/n00", "variant 'x'"),
        ("tilepaint/2/2/0011i1111", "clues inside"),
    ],
)
def test_an_address_that_we_cannot_keep_is_refused_with_its_cause(query, cause):
    with pytest.raises(solvers.PuzzleError, match=cause):
        solvers.loads(f"https://puzz.link/p?{query}")


def test_a_dash_among_given_magnets_is_a_pole():
    margins = "1 2\n- -\n- -\n-\n-\n"
    assert count(margins + "1 1", "magnets") == 3
    assert count(margins + "- .\n1 1", "magnets") == 1


def test_a_thermometer_in_a_token_grid_has_no_gap():
    assert count("1 3\n- - -\n-\n1.3 1.2 1.1", "thermometers") == 4
    with pytest.raises(solvers.PuzzleError, match="thermometer 1"):
        count("1 3\n- - -\n-\n1.1 1.3 1.2", "thermometers")
