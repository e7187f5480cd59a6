"""STL and OBJ files as cube cells. x is east, y is north and z is up."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from puzzles import limits
from puzzles.errors import PuzzleError, missing_extra, warn
from puzzles.named_files import open_named
from puzzles.packing.lattice import Cell
from puzzles.reading.text import decode, numbered_lines
from puzzles.wording import printable

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Corners = NDArray[np.float64]  # By triangle, corner and axis.
    Numbers = NDArray[np.int64]

# In cells. A face this near a grid plane is on it, which leaves room for a printed piece's clearance.
_ON_GRID = 0.03
# Rays pass just beside the cells' centres, where the diagonals of square faces cross.
_RAY = np.array([0.5 + 1e-5 * math.e, 0.5 + 1e-5 * math.pi])
_MOST_RAY_TESTS = 20_000_000
_RAY_TESTS_AT_ONCE = 200_000


def read_mesh(path: Path, cell_size: float) -> list[Cell]:
    """The cells whose centres are inside a mesh, on a grid that is centred on the box around it."""
    mesh = f"mesh {printable(str(path))}"
    try:
        if isinstance(cell_size, bool) or not 0 < cell_size < math.inf:
            raise PuzzleError(f"the cell size must be a number above 0, not {cell_size}")
        corners, counts = _on_grid(_triangles(path), cell_size)
        inside = _inside(corners, counts)
        limits.enforce(int(inside.sum()), limits.SHAPE_CELLS, "cells (try a larger cell size)")
        if not inside.any():
            raise PuzzleError(f"no cell of size {cell_size:g} has its centre in the mesh; try a smaller size")
    except PuzzleError as error:
        raise PuzzleError(f"{mesh}: {error.cause}") from None
    if (stray := _share_off_grid(corners)) > 1e-6:
        warn(
            f"{mesh} does not sit on a grid of size {cell_size:g}: {100 * stray:.3g}% of "
            "its surface is off it, so the cells only come close to its shape; check the cell size"
        )
    found = np.argwhere(inside.transpose()[:, ::-1])
    return [tuple(cell) for cell in (found - found.min(axis=0)).tolist()]


def _triangles(path: Path) -> Corners:
    try:
        with open_named(path) as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise PuzzleError(f"cannot read: {getattr(error, 'strerror', None) or error}") from None
    limits.enforce(len(data), limits.FILE_BYTES, "bytes in the file")
    try:
        import trimesh
    except ImportError:
        raise missing_extra("print", "reading a mesh") from None
    kind, data = _in_plain_form(data)
    try:
        with np.errstate(all="ignore"):
            mesh = trimesh.load_mesh(io.BytesIO(data), kind, process=False, skip_materials=True)
            corners = np.array(mesh.triangles, np.float64)
    except Exception:  # The loaders raise whatever a damaged file happens to cause.
        raise PuzzleError(f"this {kind.upper()} file is damaged; export it again") from None
    if corners.shape[1:] != (3, 3) or not len(corners):
        raise PuzzleError("there are no faces in this file; it must be a whole STL or OBJ file")
    if not np.isfinite(corners).all():
        raise PuzzleError("a vertex of the mesh is not a finite number")
    return corners


def _in_plain_form(data: bytes) -> tuple[str, bytes]:
    """The format, by the content, and the file with its text as the loaders expect it."""
    if len(data) == 84 + 50 * int.from_bytes(data[80:84], "little"):
        return "stl", data
    try:
        text = "\n".join(line.text.strip() for line in numbered_lines(decode(data).lower()))
    except PuzzleError:
        raise PuzzleError("this is not an STL or OBJ file, or it has been cut short") from None
    if re.search(r"^outer\s+loop", text, re.MULTILINE):
        return "stl", text.encode()
    if other := re.search(r"^(surf|call)[ \t]", text, re.MULTILINE):
        raise PuzzleError(f"the statement {other[1]} is not read; export the model with faces only")
    # Only the geometry matters. Materials and textures would need other files and libraries.
    geometry = re.findall(r"^[vf][ \t][^#\n]*", text.replace("\\\n", " "), re.MULTILINE)
    return "obj", "\n".join(_with_plain_indices(geometry)).encode()


def _with_plain_indices(lines: list[str]) -> Iterator[str]:
    """An OBJ face may count back from the latest vertex, and the loader would count from the file's last."""
    vertices = 0
    for line in lines:
        kind, *words = line.split()
        if kind == "v":
            vertices += 1
            yield " ".join(["v", *words[:3]])
            continue
        indices = [word.partition("/")[0] for word in words]
        if len(indices) < 3 or not all(re.fullmatch(r"-?[1-9][0-9]{0,8}", index) for index in indices):
            raise PuzzleError(f"{line[:60]!r} is not a face of three or more vertices")
        yield " ".join(["f", *(str(vertices + 1 + int(i)) if i[0] == "-" else i for i in indices)])


def _on_grid(corners: Corners, cell_size: float) -> tuple[Corners, list[int]]:
    """The corners measured in cells from the grid's own corner, and its number of cells along each axis."""
    low = corners.min(axis=(0, 1)).tolist()
    high = corners.max(axis=(0, 1)).tolist()
    sides = [end - start for start, end in zip(low, high, strict=True)]
    counts = [round(min(side / cell_size, 1e12)) for side in sides]
    size = " x ".join(f"{side:.4g}" for side in sides)
    if 0 in counts:
        raise PuzzleError(
            f"the mesh measures {size}, too thin for cells of size {cell_size:g}; check its units"
        )
    limits.enforce(math.prod(counts), limits.BOX_CELLS, f"cells of size {cell_size:g} in a mesh of {size}")
    return (corners - low - np.array(sides) / 2) / cell_size + np.array(counts) / 2, counts


def _inside(corners: Corners, counts: list[int]) -> NDArray[np.bool_]:
    """Which cells, by x, y and z, are inside: a ray up each column counts the faces that it passes."""
    crossed = np.zeros((counts[0], counts[1], counts[2] + 1), np.int64)
    entered = np.zeros_like(crossed)
    for triangles, columns in _ray_tests(corners):
        x, y = (triangles[:, :, :2] - (columns + _RAY)[:, None]).transpose(2, 0, 1)
        # Twice the area that the ray makes with the side opposite each corner.
        areas = x[:, [1, 2, 0]] * y[:, [2, 0, 1]] - x[:, [2, 0, 1]] * y[:, [1, 2, 0]]
        hit = (areas > 0).all(axis=1) | (areas < 0).all(axis=1)
        heights = np.average(triangles[hit, :, 2], axis=1, weights=areas[hit])
        above = (*columns[hit].T, np.clip(np.rint(heights).astype(np.int64), 0, counts[2]))
        np.add.at(crossed, above, 1)
        np.add.at(entered, above, np.where(areas[hit, 0] < 0, 1, -1))
    if not entered.sum(axis=2).any():
        return np.asarray(entered.cumsum(axis=2)[:, :, :-1] != 0)
    if (crossed.sum(axis=2) % 2).any():
        raise PuzzleError("the mesh is not closed, so it has no inside; mend its holes and export it again")
    # Some faces point the wrong way, so only the number of them can be trusted.
    return np.asarray(crossed.cumsum(axis=2)[:, :, :-1] % 2 == 1)


def _ray_tests(corners: Corners) -> Iterator[tuple[Corners, Numbers]]:
    """Each triangle with each column whose ray passes through the box around it, in batches."""
    first = np.ceil(corners[:, :, :2].min(axis=1) - _RAY).astype(np.int64)
    spans = np.ceil(corners[:, :, :2].max(axis=1) - _RAY).astype(np.int64) - first
    ends = spans.prod(axis=1).cumsum()
    limits.enforce(int(ends[-1]), _MOST_RAY_TESTS, "faces over cells (try a larger cell size)")
    for start in range(0, ends[-1], _RAY_TESTS_AT_ONCE):
        tests = np.arange(start, min(start + _RAY_TESTS_AT_ONCE, ends[-1]))
        owners = np.searchsorted(ends, tests, side="right")
        within = np.divmod(ends[owners] - 1 - tests, spans[owners, 1])
        yield corners[owners], first[owners] + np.stack(within, axis=1)


def _share_off_grid(corners: Corners) -> float:
    """The part of the surface's area that lies in no plane of the grid."""
    near = np.abs(corners - np.rint(corners[:, :1])) <= _ON_GRID + 1e-6
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
    return float(areas[~np.any(near.all(axis=1), axis=1)].sum() / areas.sum())
