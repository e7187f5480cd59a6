"""Random pieces, and measurements of meshes that use none of the product's code."""

import numpy as np

from puzzles.packing import CUBE, HEX, PRISM, SQUARE, TRIANGLE

LATTICES = [SQUARE, TRIANGLE, HEX, CUBE, PRISM, TRIANGLE.with_phase(1), PRISM.with_phase(1)]


def random_piece(lattice, size, chance):
    cells = {(0,) * lattice.dimension}
    while len(cells) < size:
        cells.add(chance.choice(lattice.neighbours(chance.choice(sorted(cells)))))
    return tuple(sorted(cells))


def centre_of(lattice, cell):
    """Where a cell stands, with x east, y north and z up."""
    east, south = np.mean(lattice.corners(cell), axis=0)
    return east, -south, (cell[0] if lattice.solid else 0) + 0.5


def winding(triangles, point):
    """1 inside a closed surface that faces outwards, and 0 outside: its solid angle, in whole spheres."""
    a, b, c = (np.asarray(triangles) - point).transpose(1, 0, 2)
    la, lb, lc = (np.linalg.norm(corner, axis=1) for corner in (a, b, c))
    spread = la * lb * lc + (a * b).sum(1) * lc + (b * c).sum(1) * la + (c * a).sum(1) * lb
    return round(np.arctan2((a * np.cross(b, c)).sum(1), spread).sum() / (2 * np.pi))


def overhang(mesh):
    """The area of a trimesh that is off the bed and leans past 45 degrees."""
    off_the_bed = mesh.triangles[:, :, 2].max(axis=1) > mesh.bounds[0, 2] + 1e-5
    return mesh.area_faces[off_the_bed & (mesh.face_normals[:, 2] < -np.sqrt(0.5) - 1e-4)].sum()
