"""A packing's target, its assemblies and its loose pieces, on any lattice."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from puzzles.packing import Assembly, Packing, Piece
from puzzles.packing.values import PieceSet
from puzzles.render.pictures.flat import Region, regions_picture
from puzzles.render.pictures.layout import SLOT, legible, lines, stack, wrapped
from puzzles.render.pictures.palette import entry_colour, piece_colours
from puzzles.render.pictures.solid import lying, solid_picture, turned_over
from puzzles.render.pictures.svg import FAINT_INK, Picture

TRAY = "#e9e2d3"
_MAY_STAY_EMPTY = "#faf8f2"
_TRAY_EDGE = "#a79d89"


def packing_picture(packing: Packing, assembly: Assembly | None = None) -> Picture:
    """The assembly, whole or partial. With none, the empty target and the loose pieces."""
    if assembly is None:
        tray = Picture(0, 0, "") if isinstance(packing, PieceSet) else tray_picture(packing)
        loose = loose_pictures(packing, max(14, legible(tray.width)))
        return stack([tray, *([wrapped(loose, tray.width, 16, align=1)] if loose else [])], 28)
    colours = piece_colours(packing.lattice, assembly)
    pairs = zip(assembly.pieces, colours, strict=True)
    all_alike = len(packing.pieces) == 1 < len(assembly.pieces)
    regions = [Region(placed.cells, colour, "" if all_alike else placed.name) for placed, colour in pairs]
    return _filled(packing, regions)


def tray_picture(packing: Packing) -> Picture:
    return _filled(packing, [])


def loose_pictures(packing: Packing, text_size: float = 14) -> list[Picture]:
    """Each entry over its name. A solid one is shown from both sides, unless it is one layer thick."""
    pictures = []
    for index, piece in enumerate(packing.pieces):
        drawing = _loose(packing, piece, entry_colour(index))
        pictures.append(
            stack([drawing, *lines(caption(piece), max(drawing.width, 90), text_size, weight=600)], 5)
        )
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
    whole = solid_picture(packing.lattice, pieces or [Region(packing.target, TRAY, outline=FAINT_INK)], 30)
    whole = whole.scaled(min(1, SLOT / whole.width))
    if packing.lattice.slides:
        layers = list(_layers(packing, regions))
    else:  # Layers mean little here, so each piece is shown alone, as it lies in the whole.
        alone = (solid_picture(packing.lattice, [piece], 30) for piece in pieces)
        layers = [
            stack([picture, *lines(piece.name, 120, 12)], 4)
            for picture, piece in zip(alone, pieces, strict=True)
        ]
    return stack([whole, wrapped(layers, 0, 12)], 22) if layers else whole


def _layers(packing: Packing, regions: list[Region]) -> Iterator[Picture]:
    footprint = {cell[1:] for cell in packing.target}
    cuts: dict[int, list[Region]] = {height: [] for height, *_ in packing.target}
    for region in regions:
        for height, cells in groupby(sorted(region.cells), itemgetter(0)):
            cuts[height].append(region._replace(cells=list(cells)))
    for ordinal, cut in enumerate(cuts.values(), 1):
        plan = regions_picture(packing.lattice, cut, footprint, 0.55)
        yield stack([plan, *lines(f"layer {ordinal}", 200, max(12, legible(plan.width)), FAINT_INK)], 4)
