"""A packing's target, its assemblies and its loose pieces, on any lattice."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from puzzles.graphs import components
from puzzles.packing import Assembly, Lattice, Packing, Piece
from puzzles.packing.values import PieceSet
from puzzles.packing.walls import Box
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
        parts = [tray]
        if loose := loose_pictures(packing, max(14, legible(tray.width))):
            parts.append(wrapped(loose, tray.width, 16, align=1))
        return stack(parts, 28)
    all_alike = len(packing.pieces) == 1 < len(assembly.pieces)
    names = ["" if all_alike else placed.name for placed in assembly.pieces]
    return _filled(packing, regions_of(packing, assembly, piece_colours(packing.lattice, assembly), names))


def regions_of(
    packing: Packing, assembly: Assembly, colours: Sequence[str], names: Sequence[str]
) -> list[Region]:
    return [
        Region(placed.cells, colour, name, box=box_of(packing, placed.piece))
        for placed, colour, name in zip(assembly.pieces, colours, names, strict=True)
    ]


def box_of(packing: Packing, entry: int) -> Box | None:
    """The box that one of a packing's entries stands for."""
    return packing.box if entry == 0 else None


def tray_picture(packing: Packing) -> Picture:
    return _filled(packing, [])


def loose_pictures(packing: Packing, text_size: float = 14) -> list[Picture]:
    """Each entry over its name."""
    pictures = []
    for index, piece in enumerate(packing.pieces):
        region = Region(piece.cells, entry_colour(index), box=box_of(packing, index))
        drawing = loose_picture(packing.lattice, region)
        size = max(text_size, legible(drawing.width))
        words = lines(caption(piece), max(drawing.width, 90), size, weight=600)
        pictures.append(stack([drawing, *words], 5))
    return pictures


def loose_picture(lattice: Lattice, piece: Region) -> Picture:
    """A solid piece is shown from both sides, unless it is one layer thick, or a box that is seen through."""
    if not lattice.solid:
        return regions_picture(lattice, [piece], piece.cells).scaled(0.55)
    if piece.box:
        return solid_picture(lattice, [piece], 22)
    sides = [lying(lattice, list(piece.cells))]
    if len({cell[0] for cell in sides[0]}) > 1:
        sides.append(turned_over(lattice, sides[0]))
    return stack([solid_picture(lattice, [piece._replace(cells=side)], 22) for side in sides], 6)


def caption(piece: Piece) -> str:
    copies = f"{piece.most}" if piece.fewest == piece.most else f"{piece.fewest}–{piece.most}"
    return piece.name if copies == "1" else f"{piece.name} ×{copies}"


def layer_pictures(packing: Packing, regions: Sequence[Region], scale: float = 0.55) -> Iterator[Picture]:
    """Each layer from above, the lowest first."""
    footprint = {cell[1:] for cell in packing.target}
    cuts: dict[int, list[Region]] = {height: [] for height, *_ in packing.target}
    for region in regions:
        for height, cut in groupby(sorted(region.cells), itemgetter(0)):
            # A piece may cross a layer in several places, and is named in each.
            cells = list(cut)
            islands = [cells] if region.box else components(cells, packing.lattice.neighbours)
            cuts[height] += [region._replace(cells=island) for island in islands]
    for ordinal, layer in enumerate(cuts.values(), 1):
        plan = regions_picture(packing.lattice, layer, footprint, scale)
        yield stack([plan, *lines(f"layer {ordinal}", 200, max(12, legible(plan.width)), FAINT_INK)], 4)


def _filled(packing: Packing, pieces: list[Region]) -> Picture:
    lattice = packing.lattice
    walls = set(packing.box.cells if packing.box else ())
    in_view = pieces
    if not pieces:
        in_view = [Region(set(packing.target) - walls, TRAY, outline=FAINT_INK)]
    if packing.box and not any(piece.box for piece in pieces):
        box = Region(walls, entry_colour(0), packing.pieces[0].name, box=packing.box)
        pieces, in_view = [box, *pieces], [box, *in_view]
    used = {cell for piece in pieces for cell in piece.cells}
    regions = [
        Region(packing.optional - used, _MAY_STAY_EMPTY, outline=_TRAY_EDGE),
        Region(packing.required - used, TRAY, outline=_TRAY_EDGE),
        *pieces,
    ]
    if not lattice.solid:
        return regions_picture(lattice, regions, packing.target)
    whole = solid_picture(lattice, in_view, 30)
    whole = whole.scaled(min(1, SLOT / whole.width))
    if lattice.slides:
        layers = list(layer_pictures(packing, regions))
    else:  # Layers mean little here, so each piece is shown alone, as it lies in the whole.
        layers = [
            stack([solid_picture(lattice, [each], 30), *lines(each.name, 120, 12)], 4) for each in pieces
        ]
    return stack([whole, wrapped(layers, 0, 12)], 22) if layers else whole
