import random
from dataclasses import replace
from itertools import product

import pytest

import solvers
from puzzles.packing import CUBE, SQUARE, SYMMETRIES, Packing, Piece
from solvers.families.packing.disassembly import workspace
from tests.support.brute_slides import inseparable_parts, random_tangle

RING = tuple(cell for cell in product(range(3), repeat=2) if cell != (1, 1))


def ring_and_dots(dots=2, **settings):
    """A dot inside the ring is stuck, and one beside it is not."""
    target = tuple(product(range(3), range(4)))
    pieces = (Piece("ring", RING), Piece("dot", ((0, 0),), dots, dots))
    return replace(Packing(SQUARE, target, pieces, optional=frozenset(target)), **settings)


def comes_apart(packing, assembly):
    cells = {index: placed.cells for index, placed in enumerate(assembly.pieces)}
    return len(cells) > 1 and not inseparable_parts(packing.lattice, cells)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("engine", ["native", "sat", "cpsat"])
def test_it_keeps_just_the_assemblies_that_come_apart(engine, symmetry):
    packing = ring_and_dots(dots=1 if symmetry == "labelled" else 2)
    every = list(solvers.all_solutions(packing, symmetry=symmetry))
    expected = {assembly for assembly in every if comes_apart(packing, assembly)}
    assert 0 < len(expected) < len(every)
    options = {"symmetry": symmetry, "engine": engine}
    listed = list(solvers.all_solutions(packing, separable=True, **options))
    assert (len(listed), set(listed)) == (len(expected), expected)
    assert solvers.count(packing, separable=True, **options).count == len(expected)
    assert solvers.solve(packing, separable=True, **options).solution in expected
    result = solvers.disassemble(packing, **options)
    assert (result.assemblies, result.separable) == (len(every), len(expected))


def test_labelled_copies_are_dealt_every_way():
    # Two places for the ring and eight turns; three pairs of cells, two orders and eight turns of each dot.
    expected = 2 * 8 * 3 * 2 * 8 * 8
    assert solvers.count(ring_and_dots(), separable=True, symmetry="labelled").count == expected
    assert len(set(solvers.all_solutions(ring_and_dots(), separable=True, symmetry="labelled"))) == expected


@pytest.mark.parametrize("seed", range(4))
def test_random_roomy_packings(seed):
    chance = random.Random(seed)
    cage = max(random_tangle(SQUARE, chance, 2), key=len)
    target = tuple(product(range(6), repeat=2))
    pieces = (Piece("cage", tuple(cage)), Piece("bar", ((0, 0), (0, 1), (0, 2), (1, 2)), 0, 2))
    packing = Packing(SQUARE, target, pieces, optional=frozenset(target), max_holes=32 - len(cage))
    found = []
    result = solvers.disassemble(packing, each=found.append)
    assert result.assemblies == len(found) == solvers.count(packing).count
    assert result.separable == sum(bool(each.moves) for each in found)
    assert result.level == max((each.level for each in found if each.moves), default=None)
    assert result.level == solvers.disassemble(packing).level
    for each in chance.sample(found, min(4, len(found))):
        assert each.separable == comes_apart(packing, each.solution)


def test_unique_counts_only_what_comes_apart():
    packing = ring_and_dots(dots=3)
    assert solvers.unique(packing).verdict == "multiple"
    assert solvers.unique(packing, separable=True).verdict == "unique"
    result = solvers.unique(ring_and_dots(dots=4), separable=True)
    assert (result.verdict, result.reason) == ("none", "no assembly comes apart under straight slides")


@pytest.mark.parametrize("room, separable", [(1, 0), (2, 1)])
def test_a_group_holds_only_so_many_copies(room, separable):
    """Two rings each hold a dot for good."""
    pieces = (Piece("ring", RING, 2, 2, groups=((1, 2),)), Piece("dot", ((0, 0),), 2, 2, groups=((1, room),)))
    packing = Packing(SQUARE, tuple(product(range(3), range(6))), pieces)
    assert solvers.count(packing, separable=True).count == separable


def test_copies_may_be_shared_among_groups():
    shared = ((1, 1), (2, 1))
    pieces = (Piece("ring", RING, 2, 2, groups=shared), Piece("dot", ((0, 0),), 2, 2, groups=shared))
    assert solvers.disassemble(Packing(SQUARE, tuple(product(range(3), range(6))), pieces)).separable == 1


@pytest.mark.parametrize("cells, assemblies", [(((0, 0),), 4), (RING, 1)])
def test_assemblies_of_fewer_than_two_pieces_do_not_come_apart(cells, assemblies):
    target = ((0, 0), (0, 1))
    packing = Packing(SQUARE, target, (Piece("a", cells, 0, 2),), optional=frozenset(target))
    found = []
    result = solvers.disassemble(packing, symmetry="fixed", each=found.append)
    assert (result.assemblies, result.separable, len(found)) == (assemblies, assemblies // 4, assemblies)


def test_workers_change_nothing():
    runs = []
    for workers in (1, 3):
        found = []
        result = solvers.disassemble("loves-dozen", workers=workers, each=found.append)
        runs.append((found, result.solution, result.moves))
    assert runs[0] == runs[1]


@pytest.mark.slow
def test_a_cluster_changes_nothing():
    pytest.importorskip("distributed")
    alone = solvers.disassemble("loves-dozen")
    shared = solvers.disassemble("loves-dozen", cluster="local", workers=2)
    assert (shared.assemblies, shared.separable, shared.moves) == (154, 90, alone.moves)


@pytest.mark.parametrize("symmetry", ["distinct", "fixed"])
def test_a_separable_count_keeps_a_checkpoint(tmp_path, symmetry):
    options = {"separable": True, "symmetry": symmetry}
    expected = solvers.count("loves-dozen", **options).count
    for _ in range(2):
        assert solvers.count("loves-dozen", checkpoint=tmp_path / "count", **options).count == expected
    with pytest.raises(solvers.PuzzleError):
        solvers.count("loves-dozen", checkpoint=tmp_path / "count", symmetry=symmetry)


class TestTooManyPositions:
    @pytest.fixture
    def packing(self, monkeypatch):
        """Three dots, each in one cell of a hollow cage or beside it. Three inside outgrow the table."""
        monkeypatch.setattr(workspace, "_MOST_ROWS", 1024)
        cage = set(product(range(5), repeat=3)) - set(product(range(1, 4), repeat=3))
        spare = {(1, 1, 1), (1, 1, 2), (1, 2, 1), (0, 0, 5), (0, 1, 5), (0, 2, 5)}
        pieces = (Piece("cage", tuple(cage)), Piece("dot", ((0, 0, 0),), 3, 3))
        return Packing(CUBE, (*cage, *spare), pieces, optional=frozenset(spare))

    def test_that_assembly_is_unknown_and_the_others_are_decided(self, packing):
        found = []
        result = solvers.disassemble(packing, each=found.append)
        assert (result.status, result.assemblies, result.separable, result.level) == (
            "stopped",
            20,
            None,
            None,
        )
        assert result.so_far == {"assemblies": 20, "separable": 1, "unknown": 1, "level": 1}
        assert [each.separable for each in found].count(None) == 1
        assert "--memory-limit" in result.reason

    def test_no_count_or_verdict_is_claimed(self, packing):
        assert solvers.count(packing, separable=True).count is None
        assert solvers.unique(packing, separable=True).verdict == "unknown"
        assert solvers.solve(packing, separable=True).status == "solved"
