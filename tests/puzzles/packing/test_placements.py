import pickle
import random
from itertools import islice

import pytest

from benchmarks.classics import DOMINO, tray
from puzzles.errors import PuzzleError
from puzzles.packing import SQUARE, Packing, Piece
from puzzles.packing.classes import equivalents, labellings
from puzzles.packing.labels import hands, labellings_of
from puzzles.packing.placements import Placements
from tests.support.brute_packings import random_packing


@pytest.mark.parametrize("labelled", [False, True])
def test_placements_are_sorted_and_read_back(labelled):
    for seed in range(30):
        placements = Placements(random_packing(random.Random(seed)), labelled)
        assert list(placements) == sorted(set(placements)) == list(pickle.loads(pickle.dumps(placements)))
        for index in range(len(placements)):
            assert placements.indices(placements.assembly([index])) == (index,)


def test_too_many_placements_are_refused():
    bars = tuple(Piece(str(size), tuple((0, column) for column in range(size))) for size in range(2, 12))
    with pytest.raises(PuzzleError, match="too many placements"):
        Placements(Packing(SQUARE, tray((300, 300), DOMINO).target, bars))


def test_each_hand_gives_every_entry_its_fewest():
    packing = Packing(
        SQUARE, tray((2, 4), DOMINO).target, (Piece("a", DOMINO, 0, 3), Piece("b", DOMINO, 2, 3))
    )
    dealt = list(hands(packing, packing.kinds[0], 3))
    assert all(sum(entry == 1 for entry, _ in hand) >= 2 for hand in dealt)
    assert len(dealt) == len(set(dealt)) == (3 * 3 + 1) * 6 == labellings_of(packing, [3]) // 4**3


def test_labellings_come_lazily():
    placements = Placements(tray((1, 400), DOMINO), labelled=True)
    row = [index for index, each in enumerate(placements) if each.cells[0] % 2 == each.variant == 0]
    assert len(set(islice(placements.labellings(row), 5))) == 5


def test_what_an_assembly_stands_for():
    square = tray((2, 2), DOMINO)
    placements = Placements(square)
    across, down = placements.assembly([0, 3]), placements.assembly([1, 2])
    assert equivalents(square, down, "rotations") == [across, down]
    assert (
        equivalents(square, down, "fixed")
        == equivalents(square, down, "distinct", placements.assembly([1]))
        == [down]
    )
    assert labellings(square, down) == 2 * 4**2
