"""Putting a packing in a box. The box becomes the first piece, and its cells become part of the target."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import product

from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.packing.lattice import Cell, Lattice, difference, shifted
from puzzles.packing.shapes import corner_of
from puzzles.packing.values import Packing, Piece, extents
from puzzles.packing.walls import Box

BOX = "box"


def closed_box(lattice: Lattice, target: tuple[Cell, ...]) -> Box:
    """Walls one cell thick round a target, with no opening."""
    if lattice.tile != "square":
        raise PuzzleError(f"a box needs cubes or squares, not the {lattice.name} lattice")
    if not target:
        raise PuzzleError("the target has no cells")
    size = tuple(extents(target))
    shift = tuple(1 - low for low in corner_of(target))
    limits.enforce(math.prod(size), limits.BOX_CELLS, "cells in the box around the target")
    inside = frozenset(product(*(range(1, side + 1) for side in size)))
    filled = inside.difference(shifted(cell, shift) for cell in target)
    return Box(size, wall=(Fraction(1),) * len(size), filled=filled)


def boxed(packing: Packing, box: Box) -> Packing:
    """The target must have the shape of the box's inside. It is moved there."""
    if any(piece.name == BOX for piece in packing.pieces):
        raise PuzzleError(f"the box is named {BOX}, so give that piece another name")
    if len(box.size) != packing.lattice.dimension:
        raise PuzzleError("a flat box is for squares, and a solid one for cubes")
    if not box.cells:
        raise PuzzleError("this box has no wall left")
    shift = tuple(1 - low for low in corner_of(packing.target))
    target = {shifted(cell, shift): packing.target_colours.get(cell, 0) for cell in packing.target}
    pairs = packing.colour_pairs
    piece = Piece(BOX, box.cells, weight=2)
    if _might_fit_otherwise(box):
        # A colour of its own holds it in its place, and one more keeps it out of the inside.
        own = 1 + max([*target.values(), *(colour for each in packing.pieces for colour in each.colours)])
        target = {cell: colour or own + 1 for cell, colour in target.items()} | dict.fromkeys(box.cells, own)
        pairs |= {(own, own), *((colour, own + 1) for colour in range(1, own))}
        piece = replace(piece, colours=(own,) * len(box.cells))
    return replace(
        packing,
        target=(*target, *box.cells),
        pieces=(piece, *packing.pieces),
        optional=frozenset(shifted(cell, shift) for cell in packing.optional),
        target_colours={cell: colour for cell, colour in target.items() if colour},
        colour_pairs=pairs,
        box=box,
    )


def _might_fit_otherwise(box: Box) -> bool:
    """Whether the box's cells could be placed in the target in some way that the box itself is not."""
    has_every_edge = all(len(box.walls_at(patch)) == 1 for patch in box.gaps)
    return bool(box.filled) or box.fineness > 1 or not has_every_edge


def unboxed(packing: Packing) -> tuple[Packing, Box] | None:
    """What `boxed` made this of, if it did."""
    if (box := packing.box) is None:
        return None
    walls = set(box.cells)
    origin = (1,) * packing.lattice.dimension
    holding = {own + more for own in packing.pieces[0].colours[:1] for more in (0, 1)}
    plain = replace(
        packing,
        target=tuple(difference(cell, origin) for cell in packing.target if cell not in walls),
        pieces=packing.pieces[1:],
        optional=frozenset(difference(cell, origin) for cell in packing.optional - walls),
        target_colours={
            difference(cell, origin): colour
            for cell, colour in packing.target_colours.items()
            if colour not in holding
        },
        colour_pairs=frozenset(pair for pair in packing.colour_pairs if pair[1] not in holding),
        box=None,
    )
    # A plain box is a piece like any other, so a program may have changed its count or its colours.
    if box.is_plain and boxed(plain, box) != packing:
        return None
    return plain, box
