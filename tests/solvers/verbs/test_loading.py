import pytest

import solvers
from puzzles import examples
from puzzles.garden import Garden
from solvers import PuzzleError, PuzzleWarning, Unsupported, load, load_all, loads
from solvers.families import family_of


def test_an_empty_garden_has_its_gate_in_the_south_west():
    assert load("garden-2x3") == loads("...\nG..")


@pytest.mark.parametrize("name", ["garden-0x3", "garden-99999x99999"])
def test_an_impossible_garden_is_refused(name):
    with pytest.raises(PuzzleError, match=name):
        load(name)


def test_a_misspelt_example_gets_a_suggestion():
    with pytest.raises(PuzzleError, match="did you mean 'blue-burr'"):
        load("blue-bur")


def test_a_file_hides_an_example_but_a_folder_does_not(written, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written("soma", "G.")
    written("blue-burr/puzzle.samon", "G.")
    assert isinstance(load("soma"), Garden)
    assert load("blue-burr").stick_length == 6


def test_a_folder_is_its_puzzle_files_in_order(written, tmp_path):
    for name in ("b.samon", "a.samon", ".hidden.samon", "proofs/puzzle.samon", "picture.svg"):
        written(name, "G.")
    with pytest.warns(PuzzleWarning, match=r"\.svg"):
        labels = [loaded.label for loaded in load_all(tmp_path)]
    assert labels == [str(tmp_path / "a.samon"), str(tmp_path / "b.samon")]
    with pytest.raises(PuzzleError, match="2 puzzles"), pytest.warns(PuzzleWarning):
        load(tmp_path)


def test_rule_and_goal_change_only_their_own_family():
    assert load("garden-3x3", rule="wide-rake").rule == "wide-rake"
    assert load("eight", goal="blank-first").goal == tuple(range(9))
    with pytest.raises(Unsupported, match="--rule does not apply"):
        load("soma", rule="plain")
    with pytest.raises(PuzzleError, match="did you mean 'wide-rake'"):
        load("garden-3x3", rule="widerake")


def test_something_else_is_no_puzzle():
    with pytest.raises(PuzzleError, match="not a puzzle"):
        solvers.solve(42)


@pytest.mark.parametrize("name", examples.files())
def test_each_example_is_written_so_that_it_reads_back_equal(name):
    puzzle = load(name)
    extension, text = family_of(puzzle).write(puzzle)
    assert loads(text, extension) == puzzle


def test_every_public_name_exists():
    assert all(callable(getattr(solvers, name)) for name in dir(solvers))
    assert solvers.all is solvers.all_solutions
