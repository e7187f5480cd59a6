"""An assembly and its moves as a stored solution, which BurrTools can play."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from xml.etree.ElementTree import Element, SubElement

from puzzles.packing.lattice import Cell, difference, shifted
from puzzles.packing.moves import Move, scaled
from puzzles.packing.shapes import shape_of
from puzzles.packing.values import Assembly, Packing, PlacedPiece
from puzzles.packing.xmpuzzle.frame import Box, numbered_rotations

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
    whole = tuple(sorted(range(len(slots)), key=slots.__getitem__))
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
