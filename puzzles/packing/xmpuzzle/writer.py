"""A packing as a BurrTools file, with an assembly and its moves as a stored solution."""

import colorsys
from collections.abc import Mapping, Sequence
from itertools import accumulate, zip_longest
from math import prod
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from puzzles.errors import Unsupported, warn
from puzzles.packing.lattice import Cell, Lattice, difference, shifted
from puzzles.packing.moves import Move, scaled
from puzzles.packing.shapes import shape_of
from puzzles.packing.values import Assembly, Packing, Piece, PlacedPiece
from puzzles.packing.xmpuzzle.frame import Box, highest_colour, in_burrtools_terms, numbered_rotations
from puzzles.packing.xmpuzzle.reader import GRIDS, MOST_COLOURS
from puzzles.wording import printable

# The state of a problem whose stored solutions come with no counts.
_UNCOUNTED = "3"


def write_xmpuzzle(packing: Packing, assembly: Assembly | None = None, moves: Sequence[Move] = ()) -> str:
    """Plain XML. A valid `assembly` is stored as a solution, with any `moves` that take it wholly apart."""
    packing, solved = in_burrtools_terms(packing, assembly or Assembly(()))
    root = Element("puzzle", version="2")
    SubElement(root, "gridType", type=str(GRIDS.index(packing.lattice.with_phase(0))))
    root.extend([_colours(highest_colour(packing)), _shapes(packing)])
    problem = _problem(packing)
    SubElement(root, "problems").append(problem)
    SubElement(root, "comment")
    if assembly is not None and not packing.lattice.slides:
        warn(f"an assembly is not stored on the {packing.lattice.name} lattice")
    elif assembly is not None:
        problem.set("state", _UNCOUNTED)
        SubElement(problem, "solutions").append(solution_element(packing, solved, moves))
    indent(root, " ")
    return f'<?xml version="1.0"?>\n{tostring(root, encoding="unicode")}\n'


def _colours(highest: int) -> Element:
    if highest > MOST_COLOURS:
        raise Unsupported(f"an .xmpuzzle holds colours up to {MOST_COLOURS}, but this puzzle needs {highest}")
    colours = Element("colors")
    for number in range(highest):
        red, green, blue = (
            str(round(255 * part)) for part in colorsys.hsv_to_rgb(number / highest, 0.7, 0.9)
        )
        SubElement(colours, "color", red=red, green=green, blue=blue)
    return colours


def _shapes(packing: Packing) -> Element:
    """The pieces in order, and then the target."""
    shapes = Element("shapes")
    for piece in packing.pieces:
        marks = {cell: f"#{colour or ''}" for cell, colour in zip_longest(piece.cells, piece.colours)}
        voxel = _voxel(packing.lattice, marks, piece.name)
        shapes.append(voxel)
        if piece.weight != 1:
            voxel.set("weight", str(piece.weight))
    marks = {
        cell: f"{'+' if cell in packing.optional else '#'}{packing.target_colours.get(cell) or ''}"
        for cell in packing.target
    }
    shapes.append(_voxel(packing.lattice, marks, "Target"))
    return shapes


def _voxel(lattice: Lattice, marks: Mapping[Cell, str], name: str) -> Element:
    box = Box.around(lattice, list(marks))
    width, depth, height = box.sizes
    text = ["_"] * prod(box.sizes)
    for cell, mark in marks.items():
        x, y, z = box.place(cell)
        text[x + width * (y + depth * z)] = mark
    voxel = Element("voxel", x=str(width), y=str(depth), z=str(height), name=printable(name), type="0")
    voxel.text = "".join(text)
    return voxel


def _problem(packing: Packing) -> Element:
    problem = Element("problem", name=printable(packing.name), state="0")
    if packing.max_holes is not None:
        problem.set("maxHoles", str(packing.max_holes))
    SubElement(problem, "shapes").extend([_entry(index, piece) for index, piece in enumerate(packing.pieces)])
    SubElement(problem, "result", id=str(len(packing.pieces)))
    bitmap = SubElement(problem, "bitmap")
    for colour, under in sorted(packing.colour_pairs):
        if colour and under:
            SubElement(bitmap, "pair", piece=str(colour - 1), result=str(under - 1))
    return problem


def _entry(index: int, piece: Piece) -> Element:
    copies = {"count": piece.most} if piece.fewest == piece.most else {"min": piece.fewest, "max": piece.most}
    entry = Element("shape", {key: str(number) for key, number in {"id": index, **copies}.items()})
    if len(piece.groups) == 1 and piece.groups[0][1] >= piece.most:
        entry.set("group", str(piece.groups[0][0]))
    else:
        for group, count in piece.groups:
            SubElement(entry, "group", group=str(group), count=str(count))
    return entry


# How far BurrTools expects a departing piece to have gone.
_GONE = 20_000


def solution_element(packing: Packing, assembly: Assembly, moves: Sequence[Move]) -> Element:
    box = Box.around(packing.lattice, packing.target)
    free_slot = list(accumulate((piece.most for piece in packing.pieces), initial=0))
    items = ["x"] * free_slot[-1]
    slots, origins = [], []
    for placed in assembly.pieces:
        origin, rotation = _pose(packing, placed)
        slots.append(free_slot[placed.piece])
        origins.append(origin)
        items[slots[-1]] = _spaced([*box.place(origin), rotation])
        free_slot[placed.piece] += 1
    solution = Element("solution")
    SubElement(solution, "assembly").text = " ".join(items)
    if moves:
        _add_separations(solution, box, slots, origins, moves)
    return solution


def _pose(packing: Packing, placed: PlacedPiece) -> tuple[Cell, int]:
    """Where the origin of a piece's box has gone, and the number of its rotation."""
    lattice, piece = packing.lattice, packing.pieces[placed.piece]
    wanted = shape_of(lattice, placed.cells, placed.colours)
    marked = (Box.around(lattice, piece.cells).origin, *piece.cells)
    images = (lattice.transformed(marked, rotation) for rotation in numbered_rotations(lattice))
    return next(
        (shifted(origin, difference(min(placed.cells), min(cells))), number)
        for number, (origin, *cells) in enumerate(images)
        if shape_of(lattice, cells, piece.colours) == wanted
    )


def _add_separations(
    solution: Element, box: Box, slots: list[int], at: list[Cell], moves: Sequence[Move]
) -> None:
    """Each side gets a node, with a state for its start and for each move, when it first moves."""
    whole = tuple(sorted(range(len(slots)), key=lambda piece: slots[piece]))
    side_of = dict.fromkeys(whole, whole)
    homes: dict[tuple[int, ...], tuple[Element, dict[str, str]]] = {whole: (solution, {})}
    nodes: dict[tuple[int, ...], Element] = {}
    for move in moves:
        side = side_of[move.pieces[0]]
        if side not in nodes:
            parent, attributes = homes[side]
            nodes[side] = SubElement(parent, "separation", attributes)
            SubElement(nodes[side], "pieces", count=str(len(side))).text = _spaced(
                [slots[piece] for piece in side]
            )
            _add_state(nodes[side], [box.place(at[piece]) for piece in side])
        shift = scaled((0, *move.shift)[-3:], _GONE if move.separates else 1)
        after = [shifted(cell, shift) if piece in move.pieces else cell for piece, cell in enumerate(at)]
        _add_state(nodes[side], [box.place(after[piece]) for piece in side])
        if not move.separates:
            at = after
            continue
        for role, departs in (("left", False), ("removed", True)):
            part = tuple(piece for piece in side if (piece in move.pieces) == departs)
            side_of.update(dict.fromkeys(part, part))
            homes[part] = nodes[side], {"type": role}


def _add_state(node: Element, places: list[Cell]) -> None:
    state = SubElement(node, "state")
    for tag, coordinates in zip(("dx", "dy", "dz"), zip(*places, strict=True), strict=True):
        SubElement(state, tag).text = _spaced(coordinates)


def _spaced(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))
