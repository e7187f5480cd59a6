import random

import pytest
import trimesh

import solvers
from puzzles.packing.box_parts import box_parts, whole_box
from puzzles.packing.meshes import surface_of, union
from tests.support.box_puzzles import NOTCHED
from tests.support.scaled_boxes import random_boxed
from tests.support.solids import overhang

GAP = 0.02


def box_with(walls, target='"""\n###\n###\n###\n\n###\n###\n###\n\n###\n###\n###\n"""'):
    piece = '[[piece]]\nshape = "#"\ncount = [0, 27]'
    return solvers.loads(f'lattice = "cube"\ntarget = {target}\n[box]\nwall = 0.25\n{walls}\n{piece}').box


def overhangs(parts):
    upright = [*parts.trays, *(lid.rotate((180, 0, 0)) for lid in parts.lids)]
    meshes = [trimesh.Trimesh(*surface_of(solid)) for solid in upright]
    assert all(mesh.is_volume for mesh in meshes)
    assert all(len(solid.decompose()) == 1 for solid in upright)
    return sum(map(overhang, meshes))


@pytest.mark.parametrize("seed", range(16))
def test_the_parts_need_no_supports_and_make_up_the_box(seed):
    chance = random.Random(seed)
    box = solvers.loads(random_boxed(chance, flat=seed % 4 == 0).text()).box
    gap, bevel = chance.choice([0, GAP, 0.06]), chance.choice([0, 0.1])
    parts, whole = box_parts(box, gap, bevel, snaps=True), whole_box(box, gap, bevel)
    assert (overhangs(parts) > 1e-6) == parts.has_overhang
    solids = parts.trays + parts.lids
    joined = union(solids)
    assert joined.volume() == pytest.approx(sum(solid.volume() for solid in solids), abs=1e-6)
    assert 0.85 * whole.volume() < joined.volume() <= whole.volume() + 1e-6


def test_the_lid_rests_on_the_walls_snaps_in_and_leaves_the_inside_whole():
    box = solvers.loads(NOTCHED).box
    parts = box_parts(box, GAP, 0, snaps=True)
    (tray,), (lid,) = parts.trays, parts.lids
    assert not (parts.has_overhang or parts.is_loose)
    assert ((tray + lid) - whole_box(box, GAP, 0)).volume() < 1e-9
    for shift in [(0, 0, -0.005), (0, 0, 0.1), (0.03, 0, 0), (-0.03, 0, 0), (0, 0.03, 0), (0, -0.03, 0)]:
        assert (lid.translate(shift) ^ tray).volume() > 1e-5
    # Only the ridges stand in its way as it goes on.
    assert (lid.translate((0, 0, 0.1)) ^ tray).volume() < 0.01


def test_an_open_box_is_one_part_whichever_side_is_open():
    for side in ("top", "west", "bottom"):
        parts = box_parts(box_with(f'{side} = "open"'), GAP, 0, snaps=True)
        assert (len(parts.trays), parts.lids, overhangs(parts)) == (1, [], 0)


def test_the_wall_above_a_window_hangs_from_the_lid():
    windows = "\n".join(f'{side} = "### #.# ###"' for side in ("top", "south", "east"))
    parts = box_parts(box_with(windows), GAP, 0.05, snaps=True)
    assert (len(parts.trays), len(parts.lids), parts.has_overhang) == (1, 1, False)
    assert overhangs(parts) < 1e-6


def test_a_box_that_no_side_suits_is_known_to_need_supports():
    windows = "\n".join(f'{side} = ".#. ### .#."' for side in ("top", "south", "east"))
    parts = box_parts(box_with(windows), GAP, 0, snaps=True)
    assert parts.has_overhang
    assert overhangs(parts) > 0.1
