"""A model grows with its grid, and not with the numbers in it."""

import pytest

import solvers
from constraints.cnf import Lowering
from encoders.pencil import encode
from encoders.pencil.genres import galaxies
from encoders.pencil.registry import GENRES
from puzzles.pencil import Pencil


def clauses(puzzle, **purpose):
    return len(Lowering(encode(puzzle, **purpose).model.flat).formula.clauses)


def takes(genre, token):
    return genre.has_layer("clues") and genre.layer("clues").symbol(token)


def lattice(name, token, side):
    places = range(1, side, 3)
    return Pencil(GENRES[name], side, side, {"clues": {(r, c): token for r in places for c in places}})


@pytest.mark.parametrize(
    ("name", "token", "purpose"),
    [
        ("galaxies", "o", {"narrowing": 1}),
        ("nurikabe", "?", {}),
        ("shikaku", "?", {}),
        ("nurikabe", "3", {"traced": True}),
        ("shikaku", "9", {"traced": True}),
        ("fillomino", "3", {"traced": True}),
    ],
)
def test_four_times_the_cells_take_not_much_more_than_four_times_the_clauses(name, token, purpose):
    small, large = (clauses(lattice(name, token, side), **purpose) for side in (12, 24))
    assert large < 6 * small


@pytest.mark.parametrize("traced", [False, True])
@pytest.mark.parametrize("name", [name for name in GENRES if takes(GENRES[name], "999999")])
def test_a_huge_clue_makes_no_huge_model(name, traced):
    genre = GENRES[name]
    rooms = {(r, c): r for r in range(3) for c in range(3)} if genre.has_layer("regions") else {}
    side = 8 if name == "samurai" else 3  # Five grids do not fit in 3x3.
    puzzle = Pencil(genre, side, side, {"clues": {(0, 0): "999999", (2, 2): "999999"}, "regions": rooms})
    assert clauses(puzzle, traced=traced) < 220 * side**2


def test_more_heights_than_lots_are_refuted_at_once():
    puzzle = Pencil(GENRES["skyscrapers"], 16, 16, settings={"tallest": "99"})
    assert solvers.solve(puzzle, time_limit=60).status == "unsolvable"


def test_a_fillomino_with_too_many_sizes_is_refused():
    with pytest.raises(solvers.PuzzleError, match="too many sizes"):
        solvers.forced(Pencil(GENRES["fillomino"], 48, 48))


def test_galaxies_with_too_many_pairs_of_a_dot_and_a_cell_are_refused(monkeypatch):
    monkeypatch.setattr(galaxies, "_MOST_PAIRS", 300)
    with pytest.raises(solvers.PuzzleError, match="too many pairs of a dot and a cell"):
        solvers.forced(lattice("galaxies", "o", 12))


def test_galaxies_lose_no_solution_by_being_kept_near_their_centres(monkeypatch):
    monkeypatch.setattr(galaxies, "_GALAXIES_FOR_A_CELL", 0.05)
    puzzle = solvers.loads("genre: galaxies\n..o..\no...o\n..o..\no...o\n..o..")
    assert encode(puzzle, narrowing=1).model.beyond
    found = list(solvers.all(puzzle))
    assert len(found) == len(set(found)) == solvers.count(encode(puzzle).model).count > 1
