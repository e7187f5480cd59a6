from itertools import product

import pytest

from puzzles.errors import PuzzleError, PuzzleWarning
from puzzles.packing import CUBE
from puzzles.packing.burr import read_burr
from puzzles.packing.shapes import shape_of
from tests.support.samples import BURR


def test_the_target_has_104_cells_of_which_32_are_hidden():
    packing = read_burr(BURR)
    assert (len(packing.target), len(packing.optional)) == (104, 32)
    assert len(read_burr(f"length: 8\n{BURR}").target) == 152


def test_a_stick_has_the_handedness_that_the_format_gives_it():
    rows = ["1001", "1000", "1111", "1110"]
    ends = list(product((-3, 2), (-1, -2), (-1, 0)))
    wood = [(j - 2, -1 - i // 2, i % 2 - 1) for i, j in product(range(4), repeat=2) if rows[i][j] == "1"]
    orientations = read_burr(BURR).orientations[3]
    assert shape_of(CUBE, ends + wood) in orientations
    assert shape_of(CUBE, [(-x, y, z) for x, y, z in ends + wood]) not in orientations


def test_a_stick_that_falls_apart_is_named():
    with pytest.warns(PuzzleWarning, match="stick 6 falls apart"):
        read_burr(BURR.replace("1111\n1111\n1111\n1111", "1011\n1011\n1011\n1011"))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (BURR.replace("0110", "011"), 15, "not a row of a stick"),
        (BURR.replace("0110\n", ""), 12, "stick 3 has 3 rows"),
        (BURR[25:], 26, "six sticks, but this has 5"),
        (f"length: 7\n{BURR}", 1, "even number"),
    ],
    ids=["short row", "short stick", "five sticks", "length"],
)
def test_an_error_gives_its_line_and_cause(text, line, cause):
    with pytest.raises(PuzzleError, match=cause) as raised:
        read_burr(text)
    assert raised.value.line == line
