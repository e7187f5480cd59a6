import re

import pytest

from puzzles.packing import CUBE, SQUARE
from puzzles.packing.lattice import LATTICES
from tests.support.cli import ROOT

GROUP_SIZES = {"square": 4, "triangle": 6, "hex": 6, "cube": 24, "prism": 12}


@pytest.mark.parametrize("phase", [0, 1])
@pytest.mark.parametrize("name", LATTICES)
def test_transforms_are_different_and_keep_neighbours_together(name, phase):
    lattice = LATTICES[name].with_phase(phase)
    cell = (5, 3, 7 + phase)[-lattice.dimension :]
    patch = [cell, *lattice.neighbours(cell)]
    images = [tuple(lattice.transformed(patch, turn)) for turn in lattice.rotations + lattice.reflections]
    assert len(set(images)) == 2 * len(lattice.rotations) == 2 * GROUP_SIZES[name]
    assert all(set(lattice.neighbours(centre)) == set(around) for centre, *around in images)


def test_flat_orientations_turn_clockwise_after_mirroring():
    north_north_east = [(-2, 1)]
    assert SQUARE.transformed(north_north_east, SQUARE.rotations[1]) == [(1, 2)]
    assert SQUARE.transformed(north_north_east, SQUARE.reflections[1]) == [(-1, 2)]


def test_cube_orientations_are_those_in_the_manual():
    manual = (ROOT / "docs" / "packings.md").read_text(encoding="utf-8")
    axes = {"l": 1, "r": 2, "c": 3, "-l": -1, "-r": -2, "-c": -3}
    rows = re.findall(r"\| (\d+) \| `([-lrc ]+)`", manual)
    table = {int(index): [tuple(axes[axis] for axis in image.split())] for index, image in rows}
    assert table == {index: CUBE.transformed([(1, 2, 3)], turn) for index, turn in enumerate(CUBE.rotations)}
