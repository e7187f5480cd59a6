import random

import pytest

from puzzles.errors import PuzzleError
from puzzles.packing.puz import read_puz
from solvers.verbs.loading import loads

CLEAN = "3 2 2\n0.5 0.5 0.5\n1 1 2\n1 0 2\n7 7 2\n1 7 7\n"
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def test_x_goes_fastest_and_handedness_is_kept():
    packing = read_puz(CLEAN)
    assert {piece.name: piece.cells for piece in packing.pieces} == {
        "1": ((0, 0, 0), (0, 1, 0), (0, 1, 1), (1, 0, 0)),
        "2": ((0, 0, 2), (0, 1, 2), (1, 1, 2)),
        "7": ((1, 0, 1), (1, 0, 2), (1, 1, 0), (1, 1, 1)),
    }
    assert (len(packing.target), packing.optional) == (11, frozenset())


@pytest.mark.parametrize("extension", ["puz", "txt", ""])
@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  \n\n   "),
        CLEAN.rstrip(),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", ", "),
        CLEAN.translate(FULL_WIDTH),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        f"# 3 pieces\n{CLEAN}",
        f"My small cube\n{CLEAN}",
        f"# 組木\n{CLEAN}".encode("cp932"),
        f"```text\n{CLEAN}```\n",
    ],
    ids=lambda typed: repr(typed[:14]),
)
def test_as_people_save_it(typed, extension):
    assert loads(typed, extension) == read_puz(CLEAN)


@pytest.mark.parametrize(
    "text, line, cause",
    [
        ("3 2 2\n1 1\n", 1, "starts with three sizes"),
        ("\n3 -2 2\n1 1 1\n", 2, "a size must be a whole number"),
        ("1 1 1\n1 x 1\n1", 2, "a voxel dimension must be a number"),
        ("# title\n2 1 1\n1 1 1\n1\n1.5", 5, "a cell must be a whole number"),
        ("2 1 1\n1 1 1\n1", 3, "2 cells, but only 1"),
        ("2 1 1\n1 1 1\n1 1\n2 2", 4, "2 cells, but more"),
        ("1000 1000 1000\n1 1 1\n1", 1, "too many cells in the box"),
        ("100 100 11\n1 1 1\n" + "1 " * 110_000, None, "too many filled cells"),
        ("1 1 1\n1 1 1\n0", None, "no cells"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_errors(text, line, cause):
    with pytest.raises(PuzzleError, match=cause) as raised:
        read_puz(text)
    assert raised.value.line == line


def test_damage_gives_a_puzzle_or_a_clear_error():
    chance, outcomes = random.Random(1), set()
    for _ in range(1500):
        marks = list(CLEAN)
        for _ in range(chance.randint(1, 3)):
            marks[chance.randrange(len(marks))] = chance.choice([*"0129 \n#-.e,\0²\x1c", "", "9" * 5000])
        try:
            outcomes.add(bool(read_puz("".join(marks)).target))
        except PuzzleError:
            outcomes.add(False)
    assert outcomes == {True, False}
