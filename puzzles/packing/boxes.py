"""A box round a target: walls one cell thick, with openings. It becomes a piece that stands still."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from puzzles.errors import PuzzleError
from puzzles.packing.lattice import Cell, difference, shifted
from puzzles.packing.values import Packing, Piece, extents
from puzzles.wording import plural

BOX = "box"
OPEN = "open"
# For each wall: the axis that crosses it, and which end of that; then the axes down and along its picture,
# each with its sense. A side wall is seen from outside, and the top and the bottom from above.
WALLS = {
    "bottom": (0, 0, (1, 1), (2, 1)),
    "top": (0, 1, (1, 1), (2, 1)),
    "north": (1, 0, (0, -1), (2, -1)),
    "south": (1, 1, (0, -1), (2, 1)),
    "west": (2, 0, (0, -1), (1, 1)),
    "east": (2, 1, (0, -1), (1, -1)),
}


def boxed(packing: Packing, walls: Mapping[str, str]) -> Packing:
    """Each of `walls` is "open", or a picture with # for wall and . for a gap. The others are whole."""
    if packing.lattice.tile != "square":
        raise PuzzleError(f"a box needs cubes or squares, not the {packing.lattice.name} lattice")
    if any(piece.name == BOX for piece in packing.pieces):
        raise PuzzleError(f"the box is named {BOX}, so give that piece another name")
    shift = tuple(1 - min(axis) for axis in zip(*packing.target, strict=True))
    inside = {shifted(cell, shift): packing.target_colours.get(cell, 0) for cell in packing.target}
    sizes = extents(packing.target)
    cells = set(product(*(range(size + 2) for size in sizes))) - inside.keys()
    for name, picture in walls.items():
        cells -= _gaps(_wall(name, sizes), name, picture)
    pairs, colour = packing.colour_pairs, 0
    if len(inside) < math.prod(sizes):
        # Such a box might also fit the other way round, so it is held in its place by a colour.
        colour = 1 + max([*inside.values(), *(each for piece in packing.pieces for each in piece.colours)])
        inside = {cell: under or colour + 1 for cell, under in inside.items()}
        pairs |= {(colour, colour), *((each, colour + 1) for each in range(1, colour))}
    box = Piece(BOX, tuple(sorted(cells)), colours=(colour,) * len(cells) * bool(colour), weight=2)
    return replace(
        packing,
        target=(*inside, *cells),
        pieces=(box, *packing.pieces),
        optional=frozenset(shifted(cell, shift) for cell in packing.optional),
        target_colours={cell: each for cell, each in (inside | dict.fromkeys(cells, colour)).items() if each},
        colour_pairs=pairs,
    )


def unboxed(packing: Packing) -> tuple[Packing, dict[str, str]] | None:
    """What `boxed` made this of, if it did."""
    box, *others = packing.pieces
    if (
        box.name != BOX
        or not others
        or any(piece.name == BOX for piece in others)
        or packing.lattice.tile != "square"
    ):
        return None
    walls, origin = set(box.cells), (1,) * packing.lattice.dimension
    if not (inside := tuple(difference(cell, origin) for cell in packing.target if cell not in walls)):
        return None
    pictures = {}
    for name in list(WALLS)[0 if packing.lattice.solid else 2 :]:
        rows = ["".join(".#"[cell in walls] for cell in row) for row in _wall(name, extents(inside))]
        if any("." in row for row in rows):
            pictures[name] = "\n".join([*rows, ""]) if any("#" in row for row in rows) else OPEN
    optional = frozenset(difference(cell, origin) for cell in packing.optional - walls)
    plain = replace(
        packing,
        target=inside,
        pieces=packing.pieces[1:],
        optional=optional,
        target_colours={},
        colour_pairs=frozenset(),
    )
    return (plain, pictures) if boxed(plain, pictures) == packing else None


def _wall(name: str, sizes: list[int]) -> list[list[Cell]]:
    """The cells of a wall that lie against the inside, as rows of its picture."""
    axis, end, *across = WALLS[name]
    solid = [1, *sizes][-3:]
    if len(sizes) == 2 and not axis:
        raise PuzzleError(f"a flat box has no {name}; open its north, south, west or east")
    down, along = (range(1, solid[each] + 1)[::sense] for each, sense in across)
    places = (
        [{axis: end * (solid[axis] + 1), across[0][0]: row, across[1][0]: column} for column in along]
        for row in down
    )
    return [[(place[0], place[1], place[2])[-len(sizes) :] for place in row] for row in places]


def _gaps(wall: list[list[Cell]], name: str, picture: str) -> set[Cell]:
    rows = ["." * len(wall[0])] * len(wall) if picture.strip().lower() == OPEN else picture.split()
    if list(map(len, rows)) != list(map(len, wall)) or not set("".join(rows)) <= set("#."):
        size = f"{plural(len(wall), 'row')} of {len(wall[0])}"
        raise PuzzleError(f'the {name} of this box is "open", or {size}, with # for wall and . for a gap')
    return {
        cell
        for cells, marks in zip(wall, rows, strict=True)
        for cell, mark in zip(cells, marks, strict=True)
        if mark == "."
    }
