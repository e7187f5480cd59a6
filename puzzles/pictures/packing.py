"""A packing's target, its assemblies and its loose pieces, on any lattice."""

from __future__ import annotations

from puzzles.packing import Assembly, Packing, Piece
from puzzles.pictures.flat import Region, regions_picture
from puzzles.pictures.layout import columns_for, grid, lines, stack
from puzzles.pictures.palette import entry_colour, piece_colours
from puzzles.pictures.solid import lying, solid_picture, turned_over
from puzzles.pictures.svg import FAINT_INK, Picture

TRAY = "#e9e2d3"
_MAY_STAY_EMPTY = "#faf8f2"
_TRAY_EDGE = "#a79d89"


def packing_picture(packing: Packing, assembly: Assembly | None = None) -> Picture:
    """The assembly, whole or partial. With none, the empty target and the loose pieces."""
    if assembly is None:
        return stack([tray_picture(packing), *([_pieces_picture(packing)] if packing.pieces else [])], 28)
    colours = piece_colours(packing.lattice, assembly)
    pairs = zip(assembly.pieces, colours, strict=True)
    return _filled(packing, [Region(placed.cells, colour, placed.name) for placed, colour in pairs])


def tray_picture(packing: Packing) -> Picture:
    return _filled(packing, [])


def _pieces_picture(packing: Packing) -> Picture:
    pictures = loose_pictures(packing)
    return grid(pictures, columns_for(pictures, 0.6), 22, align=1)


def loose_pictures(packing: Packing) -> list[Picture]:
    """Each entry over its name. A solid one is shown from both sides, unless it is one layer thick."""
    pictures = []
    for index, piece in enumerate(packing.pieces):
        drawing = _loose(packing, piece, entry_colour(index))
        pictures.append(stack([drawing, *lines(caption(piece), max(drawing.width, 110), 14, weight=600)], 5))
    return pictures


def caption(piece: Piece) -> str:
    copies = f"{piece.most}" if piece.fewest == piece.most else f"{piece.fewest}–{piece.most}"
    return piece.name if copies == "1" else f"{piece.name} ×{copies}"


def _loose(packing: Packing, piece: Piece, colour: str) -> Picture:
    lattice = packing.lattice
    if not lattice.solid:
        return regions_picture(lattice, [Region(piece.cells, colour)], piece.cells).scaled(0.55)
    cells = lying(lattice, piece.cells)
    sides = [cells] if len({cell[0] for cell in cells}) == 1 else [cells, turned_over(lattice, cells)]
    return stack([solid_picture(lattice, [Region(side, colour)], 22) for side in sides], 6)


def _filled(packing: Packing, pieces: list[Region]) -> Picture:
    used = {cell for piece in pieces for cell in piece.cells}
    regions = [
        Region(packing.optional - used, _MAY_STAY_EMPTY, outline=_TRAY_EDGE),
        Region(packing.required - used, TRAY, outline=_TRAY_EDGE),
        *pieces,
    ]
    if not packing.lattice.solid:
        return regions_picture(packing.lattice, regions, packing.target)
    whole = solid_picture(packing.lattice, pieces or [Region(packing.target, TRAY, outline=FAINT_INK)])
    layers = [
        _layer(packing, regions, *entry) for entry in enumerate(sorted({c[0] for c in packing.target}), 1)
    ]
    return stack([whole, grid(layers, columns_for(layers, 0.4), 16)], 22)


def _layer(packing: Packing, regions: list[Region], ordinal: int, height: int) -> Picture:
    cut = [region._replace(cells=[cell for cell in region.cells if cell[0] == height]) for region in regions]
    plan = regions_picture(packing.lattice, cut, packing.target).scaled(0.62)
    return stack([plan, *lines(f"layer {ordinal}", 200, 12, FAINT_INK)], 4)
