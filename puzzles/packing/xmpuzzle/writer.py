"""A packing as a BurrTools file with one problem."""

from __future__ import annotations

import colorsys
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from math import prod
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from puzzles.errors import Unsupported
from puzzles.packing.lattice import Cell, Lattice
from puzzles.packing.moves import Move
from puzzles.packing.values import Assembly, Packing, Piece
from puzzles.packing.xmpuzzle.frame import Box
from puzzles.packing.xmpuzzle.reader import GRIDS, MOST_COLOURS
from puzzles.packing.xmpuzzle.solid import highest_colour, in_burrtools_terms
from puzzles.packing.xmpuzzle.solution import solution_element
from puzzles.text import printable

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
    if assembly is not None:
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
        shapes.append(voxel := _voxel(packing.lattice, marks, piece.name))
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
