import pytest

from puzzles.errors import PuzzleError
from puzzles.garden import Garden, Raking
from puzzles.garden.answers import from_text
from puzzles.garden.drawing import draw
from solvers import all_solutions

GARDEN = Garden.empty(2, 3)
RAKING = Raking(((1, 0), (0, 0), (0, 1), (1, 1), (1, 2), (0, 2)))


@pytest.mark.parametrize("text", ["NESEN", "u r d r u", "↑→↓→↑", "2 3 6\n1 4 5", "bcf\nade", "ABE\nGCD"])
def test_each_way_to_write_a_raking(text):
    assert from_text(GARDEN, text) == RAKING


def test_a_started_raking_leaves_dots():
    assert from_text(GARDEN, "12.\nG..") == Raking(RAKING.path[:3])


def test_each_drawing_of_each_start_reads_back():
    garden = Garden.empty(3, 4)
    starts = {Raking(raking.path[:length]) for raking in all_solutions(garden) for length in range(1, 13)}
    assert {from_text(garden, draw(garden, start).plain) for start in starts} == starts


@pytest.mark.parametrize("text", ["aab\nG..", "ab\ncd", "a1.\nG.."])
def test_an_unclear_picture_is_refused(text):
    with pytest.raises(PuzzleError, match="write a raking"):
        from_text(GARDEN, text)
