"""What `--shape` may name: a block, a picture, a mesh, or the target of a packing."""

import math
import os
import re
from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import dropwhile, product
from pathlib import Path
from typing import NamedTuple

from puzzles import examples, limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.packing import CUBE, SQUARE, Packing
from puzzles.packing.boxes import BOX, boxed, unboxed
from puzzles.packing.lattice import Cell, difference
from puzzles.packing.picture_text import Picture, read_picture
from puzzles.packing.shapes import at_origin, corner_of, images, shape_of
from puzzles.packing.toml_format import ONLY_CELLS, names_mesh, read_target
from puzzles.packing.values import PieceSet, extents
from puzzles.packing.voxels import read_mesh
from puzzles.packing.walls import Box
from puzzles.reading.recognition import apparent_format, declared_format
from puzzles.reading.text import decode, fold, is_title, numbered_lines
from solvers.core.generating import parse_size
from solvers.families.reading import read_puzzles
from solvers.runtime.files import blaming, read_bytes

ShapeSource = str | os.PathLike[str] | Sequence[int]


class Target(NamedTuple):
    """Cube cells that start at the origin, and the box round them if they have one."""

    cells: tuple[Cell, ...]
    optional: frozenset[Cell]
    box: Box | None


def read_shape(source: ShapeSource, thickness: int | None = None, cell_size: float | None = None) -> Target:
    """`thickness` repeats a flat shape in so many layers."""
    name = os.fsdecode(source) if isinstance(source, str | os.PathLike) else "x".join(map(str, source))
    box = None
    if names_mesh(name):
        shape = _mesh(Path(name), cell_size)
    elif cell_size is not None:
        raise PuzzleError("--cell-size applies only to a --shape that is an STL or OBJ file")
    elif re.fullmatch(r"[-0-9x×*,\s]*", fold(name).lower()) and not os.path.isfile(name):  # noqa: PTH113
        shape = _block(name)
    else:
        shape, box = _drawn(name)
    if box and thickness is not None:
        raise PuzzleError("--thickness does not go with a --shape that has a box; draw its layers")
    shape = _in_layers(shape, thickness)
    corner = corner_of(shape.cells)
    return Target(at_origin(shape.cells), frozenset(difference(cell, corner) for cell in shape.optional), box)


def _block(size: str) -> Picture:
    is_flat = len(re.findall(r"[x×*,]", fold(size).lower())) == 1
    sides = parse_size(size, "6x10" if is_flat else "5x5x5", "--shape")
    limits.enforce(math.prod(sides), limits.CUT_CELLS, "cells to cut")
    return Picture(SQUARE if is_flat else CUBE, tuple(product(*map(range, sides))), frozenset())


def _mesh(path: Path, cell_size: float | None) -> Picture:
    if cell_size is None:
        raise PuzzleError("a mesh needs the length of a cell's side; add --cell-size", file=str(path))
    return Picture(CUBE, tuple(read_mesh(path, cell_size)), frozenset())


def _drawn(name: str) -> tuple[Picture, Box | None]:
    with blaming(name):
        if name != "-" and not os.path.exists(name):  # noqa: PTH110
            if garden := examples.empty_garden(name):
                return _target_of(garden, name)
            file = examples.file(name)
            return _target_of(read_puzzles(read_bytes(file), file)[0], name)
        data = read_bytes(name)
        text = "" if name.lower().endswith((".xmpuzzle", ".gz")) else decode(data)
        kind = declared_format(text) or apparent_format(text)
        if not text or kind in ("burr", "puz", "xmpuzzle", "scad"):
            return _target_of(read_puzzles(data, Path(name))[0], name)
        limits.enforce(len(text), limits.TYPED_BYTES, "characters for a picture")
        if kind == "toml":
            return read_target(text, Path(name).parent)
        lines = list(dropwhile(lambda line: _is_heading(line.text), numbered_lines(text)))
        return read_picture(
            "\n".join(line.text for line in lines), CUBE, lines[0].number if lines else 1
        ), None


def _target_of(puzzle: object, name: str) -> tuple[Picture, Box | None]:
    if not isinstance(puzzle, Packing) or isinstance(puzzle, PieceSet):
        raise PuzzleError("--shape takes a picture, a mesh or a packing, and this is none", file=name)
    puzzle, box = unboxed(puzzle) or (puzzle, None)
    beyond_cells = {
        "the piece named box": any(piece.name == BOX for piece in puzzle.pieces),
        "the target's colours": puzzle.target_colours,
        "the limit on holes": puzzle.hole_limit is not None,
    }
    for what, is_there in beyond_cells.items():
        if is_there:
            raise Unsupported(f"{what} {ONLY_CELLS}", file=name)
    return Picture(puzzle.lattice, puzzle.target, puzzle.optional), box


def _is_heading(text: str) -> bool:
    return not text or fold(text).lstrip().startswith(";") or is_title(text, "#?.")


def _in_layers(shape: Picture, thickness: int | None) -> Picture:
    if shape.lattice.tile != "square":
        raise PuzzleError(f"only cubes can be cut, and this shape is on the {shape.lattice.name} lattice")
    if thickness is None and shape.lattice.solid:
        return shape
    if thickness is not None and thickness < 1:
        raise PuzzleError(f"--thickness must be 1 or more, not {thickness}")
    if len({cell[:-2] for cell in shape.cells}) > 1:
        raise PuzzleError("--thickness repeats a flat picture, but this shape has several layers")
    layers = range(thickness or 1)
    limits.enforce((thickness or 1) * len(shape.cells), limits.CUT_CELLS, "cells to cut")
    cells = tuple((layer, *cell[-2:]) for layer in layers for cell in shape.cells)
    return Picture(CUBE, cells, frozenset((layer, *cell[-2:]) for layer in layers for cell in shape.optional))


def _laid_flat(shape: Target) -> Target:
    """For flat pieces. A shape that is one cell thick, such as 6x10x1, is turned to be one layer."""
    sides = extents(shape.cells)
    if 1 not in sides:
        raise Unsupported("this --shape does not lie on the square lattice of the pieces, which are flat")
    thin = sides.index(1)
    cells, optional = ([cell[:thin] + cell[thin + 1 :] for cell in each] for each in shape[:2])
    return Target(tuple(cells), frozenset(optional), shape.box)


def with_target(pieces: Packing, shape: Target) -> Packing:
    """If the pieces cannot fill the shape, its hidden cells may stay empty. A box hides them all."""
    if in_box := unboxed(pieces):
        inside = shape_of(CUBE, [(0, *cell)[-3:] for cell in in_box[0].target])
        if (
            shape_of(CUBE, shape.cells) not in images(CUBE, inside, CUBE.rotations)
            or shape.optional
            or shape.box
        ):
            raise Unsupported("this file's box gives the target, and --shape asks for another")
        return pieces
    if not isinstance(pieces, PieceSet):
        raise Unsupported("--shape is for a file that holds only pieces, and this one has a target")
    if pieces.lattice.tile == "square" and not pieces.lattice.solid:
        shape = _laid_flat(shape)
    elif pieces.lattice.tile != "square":
        raise Unsupported(f"this --shape does not lie on the {pieces.lattice.name} lattice of the pieces")
    cells, optional = set(shape.cells), set(shape.optional)
    if pieces.volumes[1] < len(cells - optional):
        optional |= {cell for cell in cells if shape.box or cells.issuperset(pieces.lattice.neighbours(cell))}
    settings = {field.name: getattr(pieces, field.name) for field in fields(pieces) if field.init}
    packing = replace(Packing(**settings), target=tuple(cells), optional=frozenset(optional))
    return boxed(packing, shape.box) if shape.box else packing
