from itertools import combinations, product

import numpy as np
import pytest

import solvers
from puzzles.packing import SQUARE, Assembly, PlacedPiece
from puzzles.render.pictures.palette import PALETTE, channels, entry_colour, piece_colours

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def lab(colour, vision):
    rgb = np.array(channels(colour)) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    x, y, z = np.cbrt(TO_XYZ @ np.clip(vision @ linear, 0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def least_difference(colours, vision):
    return min(np.linalg.norm(lab(a, vision) - lab(b, vision)) for a, b in combinations(colours, 2))


@pytest.mark.parametrize("vision", VISIONS)
def test_every_two_colours_differ_plainly(vision):
    assert least_difference(PALETTE, VISIONS[vision]) > 15


def test_the_measure_sees_red_and_green_merge():
    pair = ["#d62728", "#2ca02c"]
    assert least_difference(pair, VISIONS["deuteranopia"]) < 15 < least_difference(pair, VISIONS["usual"])


def test_neighbours_differ_when_the_palette_runs_out():
    cells = list(product(range(12), range(12)))
    assembly = Assembly(tuple(PlacedPiece(0, "a", (cell,)) for cell in cells))
    colour = dict(zip(cells, piece_colours(SQUARE, assembly), strict=True))
    assert all(colour[cell] != colour.get(other) for cell in cells for other in SQUARE.neighbours(cell))


def test_pieces_have_the_colours_of_the_key_even_when_the_palette_runs_out():
    puzzle = solvers.load("heptiamonds")
    assembly = solvers.solve(puzzle).solution
    colours = piece_colours(puzzle.lattice, assembly)
    assert colours == [entry_colour(placed.piece) for placed in assembly.pieces]
    assert len(set(colours)) == len(colours) > len(PALETTE)
