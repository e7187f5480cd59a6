"""Spheres and tetrahedra; and boxes, which also stand for more cells than are drawn."""

import random
from itertools import product
from xml.etree import ElementTree

import pytest

import solvers
from puzzles.packing import SYMMETRIES, Packing, Piece
from puzzles.packing.space_lattices import RHOMBIC, SPHERE, TETRA_OCTA
from tests.support.random_designs import random_clump


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("lattice", [SPHERE, RHOMBIC, TETRA_OCTA], ids=lambda lattice: lattice.name)
def test_engines_and_files_agree(lattice, seed, tmp_path):
    packing = random_clump(lattice, random.Random(seed))
    for symmetry in ("distinct", "fixed"):
        counts = {
            solvers.count(packing, symmetry=symmetry, engine=e).count for e in ("native", "sat", "cpsat")
        }
        for name in ("p.xmpuzzle", "p.toml"):
            solvers.export(packing, tmp_path / name)
            counts.add(solvers.count(tmp_path / name, symmetry=symmetry).count)
        assert counts == {len(list(solvers.all(packing, symmetry=symmetry)))} != {0}
    solvers.view(packing, tmp_path / "p.svg")
    assert len(list(ElementTree.parse(tmp_path / "p.svg").iter())) > 9
    for verb in (solvers.disassemble, lambda packing: solvers.export(packing, tmp_path / "p.stl")):
        with pytest.raises(solvers.Unsupported, match=lattice.name):
            verb(packing)


def test_two_spheres_pair_four_that_all_touch_in_three_ways():
    four = [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)]
    packing = Packing(SPHERE, four, [Piece("pair", four[:2], 2, 2)])
    assert [solvers.count(packing, symmetry=each).count for each in ("fixed", "distinct")] == [3, 1]


@pytest.mark.parametrize("engine", ["native", "sat", "cpsat"])
def test_spheres_that_stand_apart_take_burrtools_further_orientations(engine):
    pieces = [Piece("A", [(0, 0, 0), (0, 3, 3)]), Piece("B", [(0, 0, 0)])]
    packing = Packing(SPHERE, [(0, 0, 0), (0, 2, 0), (4, 1, 1)], pieces)
    assert solvers.count(packing, engine=engine, symmetry="fixed").count == 2
    assert solvers.count(packing, engine=engine).count == 1


def test_it_does_not_matter_which_twin_is_drawn():
    target = [(0, 0, 0), (0, 3, 3), (4, 1, 1), (4, 4, 4)]
    for symmetry in SYMMETRIES:
        counts = set()
        for ends in product([(0, 3, 3), (4, 1, 1)], repeat=2):
            packing = Packing(SPHERE, target, [Piece(str(end), [(0, 0, 0), end]) for end in ends])
            counts.add(solvers.count(packing, symmetry=symmetry).count)
            counts.add(len(set(solvers.all(packing, symmetry=symmetry))))
        assert len(counts) == 1 and 0 not in counts


BOXED = """lattice = "cube"
target = "##\\n##\\n\\n##\\n##"
[box]
top = "%s"
[[piece]]
shape = "##\\n##"
count = 2
"""


@pytest.mark.parametrize("top, separable", [("open", 2), ("..\\n##", 1), (".#\\n##", 0)])
def test_a_box_lets_out_what_fits_its_opening(top, separable, tmp_path):
    packing = solvers.loads(BOXED % top)
    assert solvers.disassemble(packing).separable == separable
    solvers.export(packing, tmp_path / "box.toml")
    assert "[box]" in (tmp_path / "box.toml").read_text()
    assert solvers.load(tmp_path / "box.toml") == packing
