import random
from collections import Counter
from itertools import product

import pytest

from puzzles.packing import CUBE, SQUARE
from solvers.families.packing.disassembly import workspace
from solvers.families.packing.disassembly.moves import take_apart
from solvers.runtime.budget import Stopped
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from tests.support.brute_slides import (
    assembled,
    first_separation,
    inseparable_parts,
    moved,
    random_tangle,
    replay,
)
from tests.support.solids import LATTICES


def drawn(picture):
    """The cells of each letter in a flat picture, in alphabetical order."""
    cells = {}
    for row, line in enumerate(picture.split()):
        for column, mark in enumerate(line):
            cells.setdefault(mark, set()).add((row, column))
    return [cells[mark] for mark in sorted(cells) if mark != "."]


def apart(lattice, shapes, listed=0, **settings):
    found = take_apart(*assembled(lattice, shapes, **settings), Run(), listed)
    if found.moves:
        printed = found.to_json()
        left = replay(lattice, printed["solution"], printed["moves"])
        assert not left or "groups" in settings
    return found


def agrees_with_every_subset(lattice, shapes, found):
    level, positions = first_separation(lattice, shapes)
    parts = inseparable_parts(lattice, dict(enumerate(shapes)))
    assert found.separable == (not parts)
    if not parts:
        assert found.level == level
        return
    assert set(found.stuck.pieces) in parts
    if level is None:
        listed = {tuple(map(moved, shapes, position.shifts)) for position in found.stuck.listed}
        assert found.stuck.positions == len(positions)
        assert listed == positions


def compare_on_tangles(lattice, tries, each_kind):
    """Most tangles are dull, so the slow search gets a few of each outcome."""
    chance = random.Random(f"{lattice.name}{lattice.phase}{tries}")
    compared = Counter()
    for _ in range(tries):
        shapes = random_tangle(lattice, chance, chance.choice([2, 3, 3, 4, 4, 5]))
        if len(shapes) < 2:
            continue
        found = take_apart(*assembled(lattice, shapes), Run(), listed=40)
        if found.stuck and found.stuck.positions > 40:
            continue
        kind = found.level or ("stuck", bool(found.stuck.opening), found.stuck.positions > 1)
        if compared[kind] < each_kind and (each_kind > 2 or len(shapes) < 5):
            compared[kind] += 1
            agrees_with_every_subset(lattice, shapes, apart(lattice, shapes, listed=40))
    return compared


@pytest.mark.parametrize("lattice", LATTICES[:5], ids=lambda lattice: lattice.name)
def test_levels_and_positions_agree_with_trying_every_subset(lattice):
    compared = compare_on_tangles(lattice, tries=80, each_kind=2)
    assert compared[1] and compared[2] and compared["stuck", False, True]


@pytest.mark.slow
@pytest.mark.parametrize("lattice", LATTICES, ids=lambda lattice: f"{lattice.name}{lattice.phase}")
def test_many_more_tangles(lattice):
    assert compare_on_tangles(lattice, tries=1500, each_kind=4)[3]


def test_pieces_that_do_not_touch_move_as_one():
    """Two bolts must both go up before the bar is free: one move, and not two."""
    shapes = drawn("""
        AAAAAAAA
        AA.A.AAA
        AABACAAA
        ADBDCDDD
        ADDDDDDD
        AAAAAAAA
    """)
    assert apart(SQUARE, shapes, groups=[((1, 1),)] * 3 + [()]).level == 2
    assert first_separation(SQUARE, shapes)[0] == 2


def test_a_long_slide_is_one_move_and_may_stop_part_way():
    found = apart(SQUARE, drawn("AAAA.AAA AB.....A AAAAAAAA"), weight=[2, 1])
    assert [move.to_json() for move in found.moves] == [
        {"pieces": [1], "shift": [0, 3], "separates": False},
        {"pieces": [1], "shift": [-1, 0], "separates": True},
    ]


@pytest.mark.parametrize("weights, mover", [([1, 5], 0), ([5, 1], 1)])
def test_the_heaviest_piece_stands_still(weights, mover):
    assert apart(SQUARE, drawn("AB"), weight=weights).moves[0].pieces == (mover,)


def test_a_piece_that_rattles_in_a_closed_cage():
    cage = set(product(range(5), repeat=3)) - set(product(range(1, 4), repeat=3))
    found = apart(CUBE, [cage, {(2, 2, 2)}], listed=5)
    assert (found.separable, found.level, found.stuck.positions) == (False, None, 27)
    assert [position.parent for position in found.stuck.listed] == [None, 0, 0, 0, 0]


@pytest.mark.parametrize("rows_a_slice", [100, 2**20])
def test_positions_survive_the_growth_of_their_table(monkeypatch, rows_a_slice):
    monkeypatch.setattr(workspace, "_ROWS_A_SLICE", rows_a_slice)
    monkeypatch.setattr(workspace, "_FIRST_ROWS", 32)
    monkeypatch.setattr(workspace, "_FUEL", 1000)
    cage = set(product(range(5), repeat=3)) - set(product(range(1, 4), repeat=3))
    dots = [{(1, 1, column)} for column in (1, 2, 3)]
    assert apart(CUBE, [cage, *dots]).stuck.positions == 27 * 26 * 25
    # The hole is two layers up and one row along from the nearest dot.
    assert apart(CUBE, [cage - {(3, 2, 4)}, *dots]).level == 3


def test_a_side_that_is_stuck_comes_with_the_moves_before_it():
    stuck = apart(SQUARE, drawn("AAAAC AB.AC AAAAC")).stuck
    assert (stuck.pieces, stuck.positions, len(stuck.opening)) == ((0, 1), 2, 1)


def test_more_than_64_pieces():
    """Seventy beads slide along their tube, one by one, and drop out at its end."""
    tube = set(product(range(3), range(74))) - {(1, column) for column in range(1, 73)} - {(2, 72)}
    found = apart(SQUARE, [tube, *({(1, column)} for column in range(1, 71))])
    assert found.dotted_level == ".".join(["2"] * 70)


def test_many_rattling_pieces_do_not_hide_a_near_way_out():
    """Forty pieces rattle in cells of their own, so there are 2**40 positions."""
    rattles = [{(1, column)} for column in range(1, 120, 3)]
    hollow = {(1, column + along) for ((_, column),) in rattles for along in (0, 1)}
    cage = set(product(range(3), range(124))) - hollow - {(1, 121), (1, 122), (0, 122)}
    found = apart(SQUARE, [cage, {(1, 121)}, *rattles], groups=[((1, 1),), (), *[((1, 1),)] * 40])
    assert found.dotted_level == "2"


def test_a_search_without_end_is_stopped_and_never_stuck():
    cage = set(product(range(12), repeat=3)) - set(product(range(1, 11), repeat=3))
    packing, assembly = assembled(CUBE, [cage, *({(1, 1, column)} for column in range(1, 9))])
    with pytest.raises(Stopped, match="time limit"):
        take_apart(packing, assembly, Run(Options(time_limit=0.2)))


@pytest.mark.parametrize(
    "groups, separable",
    [
        ([(), (), ()], False),
        ([((1, 1),), ((1, 1),), ()], True),
        ([((1, 1),), ((2, 1),), ()], False),
        ([((1, 1), (2, 1)), ((2, 1),), ()], True),
        ([((1, 1),), (), ((1, 1),)], False),
    ],
)
def test_only_pieces_of_one_group_may_stay_together(groups, separable):
    assert apart(SQUARE, drawn("AAAC ABAC AAAC"), groups=groups).separable == separable


def test_a_group_does_not_excuse_the_first_separation():
    assert not apart(SQUARE, drawn("AAA ABA AAA"), groups=[((1, 1),)] * 2).separable


def test_one_piece_is_no_solution():
    assert apart(SQUARE, drawn("AA")).stuck.positions == 1


def test_the_dotted_level_drops_trailing_ones_and_keeps_inner_ones():
    assert apart(SQUARE, drawn("ABC")).dotted_level == "1"
    assert apart(SQUARE, drawn("AA.AC AB.AC AAAAC")).dotted_level == "1.2"
    assert apart(SQUARE, drawn("AA.ACD AB.ACD AAAACD")).dotted_level == "1.1.2"
