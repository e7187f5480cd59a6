import pytest

from puzzles.errors import PuzzleError
from solvers.core.generating import numbered_files, parse_size


@pytest.mark.parametrize("size", ["7x9", "7X9", " 7 x 9 ", "7×9", "７ｘ９", (7, 9)])
def test_a_size_as_people_type_it(size):
    assert parse_size(size) == (7, 9)


@pytest.mark.parametrize("size", ["", "7", "7x", "0x3", "-1x3", "7x7x7", "7.5x2", "axb", (7,), (7, 0)])
def test_a_bad_size_shows_a_good_one(size):
    with pytest.raises(PuzzleError, match="like 7x7"):
        parse_size(size)


def test_numbered_files_sort_in_their_order(tmp_path):
    names = [path.name for path in numbered_files(tmp_path / "new", "level", ".samon", 100, force=False)]
    assert names == sorted(names)
    assert (names[0], names[-1]) == ("level-001.samon", "level-100.samon")


def test_an_existing_file_needs_force(tmp_path):
    (tmp_path / "level-02.samon").write_text("mine")
    with pytest.raises(PuzzleError, match="--force"):
        numbered_files(tmp_path, "level", ".samon", 3, force=False)
    assert len(numbered_files(tmp_path, "level", ".samon", 3, force=True)) == 3


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(PuzzleError, match="not a folder"):
        numbered_files(tmp_path / "taken" / "below", "level", ".samon", 1, force=True)


@pytest.mark.parametrize("count", [0, -1, 10**9])
def test_a_count_out_of_range(tmp_path, count):
    with pytest.raises(PuzzleError, match="--count"):
        numbered_files(tmp_path, "level", ".samon", count, force=False)
