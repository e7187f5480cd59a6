import random
from collections import Counter
from itertools import combinations, islice, product

import numba
import numpy as np
import pytest

from puzzles.packing.puz import read_puz
from solvers.families.packing.interlocking.annealer import Annealer
from solvers.families.packing.interlocking.attempts import attempt, first_chain
from solvers.families.packing.interlocking.level_kernel import RIM, first_separation
from solvers.families.packing.interlocking.spec import CutSpec, at_origin
from solvers.runtime.budget import Budget
from tests.support.brute_cuts import is_connected, level_of
from tests.support.reference import reference


def box(*sides):
    return tuple(product(*map(range, sides)))


ARCH = tuple(cell for cell in box(3, 5, 6) if cell[1] < 3 or cell[2] not in (2, 3))
SPECS = [
    CutSpec(box(4, 4, 4), 3, 1),
    CutSpec(box(4, 4, 4), 6, 3),
    CutSpec(box(3, 4, 5), 2, 2),
    CutSpec(box(3, 3, 3), 4, 1),
    CutSpec(box(2, 4, 4), 3, 2),
    CutSpec(box(3, 3, 3), 5, 0),
    CutSpec(ARCH, 4, 0),
]


def annealer_for(spec, seed):
    return first_chain(spec, random.Random(seed), Budget())


def parts_of(spec, cut):
    return [
        [cell for cell, owner in zip(spec.cells, cut, strict=False) if owner == piece]
        for piece in range(spec.pieces + 1)
    ]


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: f"{len(spec.cells)} cells in {spec.pieces}")
def test_every_cut_is_sound_and_has_the_level_that_brute_force_finds(spec):
    annealer = annealer_for(spec, 1)
    annealer.advance()
    for _ in range(8):
        level, cut, _ = annealer.advance()
        *pieces, holes = parts_of(spec, cut)
        assert level == level_of(pieces)
        assert all(is_connected(piece) for piece in pieces)
        assert 3 * min(map(len, pieces)) >= sum(map(len, pieces)) / spec.pieces
        assert len(holes) == spec.holes
        assert set(holes) <= {spec.cells[index] for index in spec.hollows}


def test_the_table_still_matches_the_cut_after_many_changes():
    spec = CutSpec(ARCH, 4, 2)
    annealer = annealer_for(spec, 2)
    annealer.advance()
    table, pieces = annealer.table, parts_of(spec, annealer.cut.owners)
    counts = Counter(
        table.centres[first, second] + np.subtract(here, there) @ table.strides
        for first, second in combinations(range(spec.pieces), 2)
        for here, there in product(pieces[first], pieces[second])
    )
    start = len(table.overlaps) // 7
    assert counts == {
        entry: count for entry, count in enumerate(table.overlaps) if entry >= start and count > 0
    }


def test_an_offshoot_leaves_its_parent_alone():
    parent, control = annealer_for(SPECS[0], 3), annealer_for(SPECS[0], 3)
    twin = parent.fork(4, Budget()).advance()
    assert parent.advance() == control.advance() != twin


def test_a_lower_goal_meets_the_same_cuts_sooner():
    unhurried = next(candidate for candidate in attempt(SPECS[0], 99, 0, 0, Budget()) if candidate.level >= 5)
    hurried = next(
        candidate for candidate in attempt(SPECS[0], unhurried.level, 0, 0, Budget()) if candidate.level >= 5
    )
    assert hurried.cut == unhurried.cut


def test_each_seed_and_attempt_starts_afresh():
    starts = [
        next(attempt(SPECS[0], 9, seed, number, Budget())) for seed, number in product((0, 1), repeat=2)
    ]
    assert len({candidate.cut for candidate in starts}) == 4


def test_an_attempt_offers_nothing_where_holes_would_cut_the_shape_in_two():
    bar = box(1, 1, 5)
    candidates = list(islice(attempt(CutSpec(bar, 2, 1, frozenset(bar[2:3])), 1, 0, 0, Budget()), 5))
    assert [candidate.level for candidate in candidates] == [0]


@pytest.mark.slow
def test_the_kernel_gives_the_published_level_unless_two_pieces_leave_each_others_box():
    paths = sorted(reference("interlocking").glob("*.puz"))
    measure = numba.njit(lambda table, walk, part: first_separation(table, walk, part))
    declined = []
    assert paths
    for path in paths:
        pieces = read_puz(path.read_text()).pieces
        owners = {cell: number for number, piece in enumerate(pieces) for cell in piece.cells}
        spec = CutSpec(at_origin(owners), len(pieces), 0)
        annealer = Annealer(spec, [owners[cell] for cell in sorted(owners)], 0, Budget())
        level, seen, _ = measure(annealer.table, annealer.walk, 2 ** len(pieces) - 1)
        if level:
            assert level == int(path.stem.split("_L")[1])
        else:
            assert RIM in annealer.table.overlaps[annealer.walk.entries[:seen]]
            declined.append(path.stem)
    assert declined == ["Cube_5x5x5_E1_K4_L16", "Cube_5x5x5_E1_K5_L14"]
