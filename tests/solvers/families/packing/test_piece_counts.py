import random
from collections import Counter

import pytest

import solvers
from tests.support.brute_packings import random_packing
from tests.support.cli import run_cli


@pytest.mark.filterwarnings("ignore::solvers.PuzzleWarning")
@pytest.mark.parametrize("seed", range(30))
def test_the_sets_of_pieces_are_those_of_the_listing(seed):
    chance = random.Random(seed)
    packing, symmetry = random_packing(chance), chance.choice(["distinct", "rotations", "fixed"])
    listed = Counter(
        frozenset(Counter(placed.name for placed in assembly.pieces).items())
        for assembly in solvers.all(packing, symmetry=symmetry)
    )
    result = solvers.count(packing, symmetry=symmetry, by_pieces=True)
    assert {frozenset(each.pieces.items()): each.count for each in result.by_pieces or ()} == listed
    assert result.count == listed.total()


def test_the_command_gives_copies_by_name():
    text = """target = "####"
    piece = [{ name = "one", shape = "#", count = [0, 2] }, { name = "two", shape = "##", count = [0, 2] }]"""
    rows = run_cli("count", "-", "--by-pieces", "--symmetry", "fixed", "--json", stdin=text).json["by_pieces"]
    assert sorted(rows, key=lambda row: row["count"]) == [
        {"pieces": {"two": 2}, "count": 1},
        {"pieces": {"one": 2, "two": 1}, "count": 3},
    ]
