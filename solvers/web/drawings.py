"""A drawing is a puzzle as the editor's page holds it, in JSON. It may be unfinished.

A cell is written "row,column" or "layer,row,column". `pencils` has the other places of a pencil puzzle.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from encoders.pencil.registry import GENRES
from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, unknown
from puzzles.garden import Garden
from puzzles.packing import CUBE, SQUARE, Cell, Lattice, Packing, Piece
from puzzles.packing.burr import burr
from puzzles.packing.lattice import LATTICES
from puzzles.packing.values import STICKS, PieceSet, require_plain_box, require_whole
from puzzles.pencil import Pencil
from solvers.families import family_of
from solvers.web.pencils import blank_pencil, drawn_pencil, pencil_drawing

Drawing = dict[str, Any]
Puzzle = Garden | Pencil | Packing

_PACKING_SETTINGS = ("name", "flip", "max_holes", "merge_equal", "stick_length")
_PIECE_SETTINGS = ("name", "fewest", "most", "groups", "weight")


def key_of(place: tuple[Any, ...]) -> str:
    return ",".join(map(str, place))


def cell_of(key: str) -> Any:
    return tuple(map(int, key.split(",")))


@contextmanager
def understanding(what: str) -> Iterator[None]:
    """Turn any error from malformed JSON in the block into a PuzzleError that names `what` was expected."""
    try:
        yield
    except PuzzleError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise PuzzleError(f"this is not {what} that the editor knows") from error


def blank(kind: str) -> Drawing:
    """A new drawing. `kind` is "garden", "burr", or the name of a lattice or a genre."""
    if kind == "garden":
        return drawing_of(Garden(7, 7, (6, 0)))
    if kind == "burr":
        return drawing_of(burr([("1111",) * 4] * STICKS))
    if kind in LATTICES:
        lattice = LATTICES[kind]
        shape = {"cells": {}, "size": _blank_size(lattice)}
        origin = (0,) * lattice.dimension
        one = drawing_of(Packing(lattice, (origin,), (Piece("A", (origin,)),)))
        return one | {"shapes": [each | shape for each in one["shapes"]]}
    if kind not in GENRES:
        raise unknown("kind of puzzle", kind, ["garden", "burr", *LATTICES, *GENRES])
    return drawing_of(blank_pencil(GENRES[kind]))


def _blank_size(lattice: Lattice) -> list[int]:
    if lattice == CUBE:
        return [3, 3, 3]
    if lattice == SQUARE:
        return [5, 6]
    return [2, 5, 9] if lattice.dimension == 3 else [5, 9]


def drawing_of(puzzle: object) -> Drawing:
    if isinstance(puzzle, Garden):
        limits.enforce(puzzle.rows * puzzle.columns, limits.EDITOR_CELLS, "cells to edit")
        kinds = ("_", puzzle.kept), ("#", puzzle.stones), ("o", puzzle.ripples)
        marks = {key_of(cell): mark for mark, cells in kinds for cell in sorted(cells)}
        size = [puzzle.rows, puzzle.columns]
        return {
            "kind": "garden",
            "name": puzzle.name,
            "size": size,
            "gate": puzzle.gate[1],
            "rule": puzzle.rule,
            "marks": marks,
        }
    if isinstance(puzzle, Pencil):
        limits.enforce(len(puzzle.cells), limits.EDITOR_CELLS, "cells to edit")
        return pencil_drawing(puzzle)
    if not isinstance(puzzle, Packing):
        raise Unsupported(
            f"the editor draws gardens, pencil puzzles and packings, and this is a {family_of(puzzle).noun}"
        )
    if puzzle.lattice.name not in LATTICES:
        raise Unsupported(f"the editor cannot paint on the {puzzle.lattice.name} lattice")
    require_whole(puzzle, "it cannot be edited")
    require_plain_box(puzzle, "the editor")
    target = _shape(puzzle.target, puzzle.optional, puzzle.target_colours)
    if isinstance(puzzle, PieceSet):
        target["cells"] = {}
    shapes = [target]
    for piece in puzzle.pieces:
        shape = _shape(piece.cells, piece.changeable, dict(zip(piece.cells, piece.colours, strict=False)))
        shapes.append(shape | {name: getattr(piece, name) for name in _PIECE_SETTINGS})
    return {
        "kind": "packing",
        "lattice": puzzle.lattice.name,
        "phase": puzzle.lattice.phase,
        "shapes": shapes,
        "colour_pairs": sorted(puzzle.colour_pairs),
        **{name: getattr(puzzle, name) for name in _PACKING_SETTINGS},
    }


def _shape(cells: tuple[Cell, ...], marked: frozenset[Cell], colours: Any) -> Drawing:
    """Each cell has its mark and its colour. The box to paint in has a `corner` and a `size`."""
    corner = [min(axis) for axis in zip(*cells, strict=True)]
    size = [max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True)]
    limits.enforce(math.prod(size), limits.EDITOR_CELLS, "cells in the box round a shape to edit")
    painted = {key_of(cell): ["?" if cell in marked else "#", colours.get(cell, 0)] for cell in cells}
    return {"cells": painted, "corner": corner, "size": size}


def lattice_of(drawing: Drawing) -> Lattice:
    return LATTICES[drawing["lattice"]].with_phase(drawing["phase"])


def puzzle_of(drawing: Drawing) -> Puzzle:
    with understanding("a drawing"):
        if drawing["kind"] == "packing":
            return _packing(drawing)
        rows, columns = drawing["size"]
        limits.enforce(rows * columns, limits.EDITOR_CELLS, "cells to edit")
        if drawing["kind"] == "garden":
            stones, ripples, kept = (
                frozenset(cell_of(key) for key, each in drawing["marks"].items() if each == mark)
                for mark in "#o_"
            )
            return Garden(
                rows,
                columns,
                (rows - 1, drawing["gate"]),
                stones,
                ripples,
                drawing["rule"],
                drawing["name"],
                kept,
            )
        if drawing["kind"] != "pencil":
            raise ValueError(drawing["kind"])
        return drawn_pencil(drawing)


def painted(shape: Drawing) -> dict[Cell, tuple[str, int]]:
    return dict(sorted((cell_of(key), (mark, colour)) for key, (mark, colour) in shape["cells"].items()))


def _packing(drawing: Drawing) -> Packing:
    target, *shapes = map(painted, drawing["shapes"])
    if not shapes:
        raise PuzzleError("there are no pieces")
    pieces = []
    for shape, cells in zip(drawing["shapes"][1:], shapes, strict=True):
        colours = tuple(colour for _, colour in cells.values())
        piece = Piece(cells=tuple(cells), **{name: shape[name] for name in _PIECE_SETTINGS})
        pieces.append(replace(piece, colours=colours if any(colours) else (), changeable=_marked(cells)))
    return Packing(
        lattice_of(drawing),
        tuple(target),
        tuple(pieces),
        _marked(target),
        target_colours={cell: colour for cell, (_, colour) in target.items() if colour},
        colour_pairs=drawing["colour_pairs"],
        **{name: drawing[name] for name in _PACKING_SETTINGS},
    )


def _marked(cells: dict[Cell, tuple[str, int]]) -> frozenset[Cell]:
    return frozenset(cell for cell, (mark, _) in cells.items() if mark == "?")
