import random
from collections import Counter
from itertools import combinations, islice, product

import numba
import numpy as np
import pytest

from puzzles.packing.puz import read_puz
from solvers.interlocking.annealer import Annealer
from solvers.interlocking.attempts import attempt
from solvers.interlocking.blank import Blank, at_origin
from solvers.interlocking.founding import found
from solvers.interlocking.level_kernel import RIM, first_separation
from solvers.runtime.budget import Budget
from tests.support.brute_cuts import is_connected, level_of
from tests.support.reference import reference


def box(*sides):
    return tuple(product(*map(range, sides)))


ARCH = tuple(cell for cell in box(3, 5, 6) if cell[1] < 3 or cell[2] not in (2, 3))
BLANKS = [
    Blank(box(4, 4, 4), 3, 1),
    Blank(box(4, 4, 4), 6, 3),
    Blank(box(3, 4, 5), 2, 2),
    Blank(box(3, 3, 3), 4, 1),
    Blank(box(2, 4, 4), 3, 2),
    Blank(box(3, 3, 3), 5, 0),
    Blank(ARCH, 4, 0),
]


def annealer_for(blank, seed):
    return found(blank, random.Random(seed), Budget())


def parts_of(blank, cut):
    return [
        [cell for cell, owner in zip(blank.cells, cut, strict=False) if owner == piece]
        for piece in range(blank.pieces + 1)
    ]


@pytest.mark.parametrize("blank", BLANKS, ids=lambda blank: f"{len(blank.cells)} cells in {blank.pieces}")
def test_every_cut_is_sound_and_has_the_level_that_brute_force_finds(blank):
    annealer = annealer_for(blank, 1)
    annealer.advance()
    for _ in range(8):
        level, cut, _ = annealer.advance()
        *pieces, holes = parts_of(blank, cut)
        assert level == level_of(pieces)
        assert all(is_connected(piece) for piece in pieces)
        assert 3 * min(map(len, pieces)) >= sum(map(len, pieces)) / blank.pieces
        assert len(holes) == blank.holes
        assert set(holes) <= {blank.cells[index] for index in blank.hollows}


def test_the_table_still_matches_the_cut_after_many_changes():
    blank = Blank(ARCH, 4, 2)
    annealer = annealer_for(blank, 2)
    annealer.advance()
    table, pieces = annealer.table, parts_of(blank, annealer.cut.owners)
    counts = Counter(
        table.centres[first, second] + np.subtract(here, there) @ table.strides
        for first, second in combinations(range(blank.pieces), 2)
        for here, there in product(pieces[first], pieces[second])
    )
    start = len(table.overlaps) // 7
    assert counts == {
        entry: count for entry, count in enumerate(table.overlaps) if entry >= start and count > 0
    }


def test_an_offshoot_leaves_its_parent_alone():
    parent, control = annealer_for(BLANKS[0], 3), annealer_for(BLANKS[0], 3)
    twin = parent.offshoot(4, Budget()).advance()
    assert parent.advance() == control.advance() != twin


def test_a_lower_goal_meets_the_same_cuts_sooner():
    unhurried = next(offer for offer in attempt(BLANKS[0], 99, 0, 0, Budget()) if offer.level >= 5)
    hurried = next(offer for offer in attempt(BLANKS[0], unhurried.level, 0, 0, Budget()) if offer.level >= 5)
    assert hurried.cut == unhurried.cut


def test_each_seed_and_attempt_starts_afresh():
    starts = [
        next(attempt(BLANKS[0], 9, seed, number, Budget())) for seed, number in product((0, 1), repeat=2)
    ]
    assert len({offer.cut for offer in starts}) == 4


def test_an_attempt_offers_nothing_where_holes_would_cut_the_shape_in_two():
    bar = box(1, 1, 5)
    offers = list(islice(attempt(Blank(bar, 2, 1, frozenset(bar[2:3])), 1, 0, 0, Budget()), 5))
    assert [offer.level for offer in offers] == [0]


@pytest.mark.slow
def test_the_kernel_gives_the_published_level_unless_two_pieces_leave_each_others_box():
    paths = sorted(reference("interlocking").glob("*.puz"))
    measure = numba.njit(lambda table, walk, part: first_separation(table, walk, part))
    declined = []
    assert paths
    for path in paths:
        pieces = read_puz(path.read_text()).pieces
        owners = {cell: number for number, piece in enumerate(pieces) for cell in piece.cells}
        blank = Blank(at_origin(owners), len(pieces), 0)
        annealer = Annealer(blank, [owners[cell] for cell in sorted(owners)], 0, Budget())
        level, seen, _ = measure(annealer.table, annealer.walk, 2 ** len(pieces) - 1)
        if level:
            assert level == int(path.stem.split("_L")[1])
        else:
            assert RIM in annealer.table.overlaps[annealer.walk.entries[:seen]]
            declined.append(path.stem)
    assert declined == ["Cube_5x5x5_E1_K4_L16", "Cube_5x5x5_E1_K5_L14"]
