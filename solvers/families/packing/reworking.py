"""What `repair` and `generate interlocking --from` may change in a design."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from puzzles.errors import Unsupported, unknown
from puzzles.packing import Cell, Packing, Piece, PlacedPiece
from puzzles.packing.boxes import BOX
from puzzles.packing.burr import fits_burr_file, write_burr
from puzzles.packing.shapes import images, motion_between, shape_of
from puzzles.packing.toml_writer import write_packing
from puzzles.packing.values import require_target, require_whole
from solvers.runtime.files import PathLike, write_file


class Workpiece(NamedTuple):
    """A packing with an entry for each copy of a piece.

    `loose` has the cells that each may lose. The pieces that are `kept` neither lose nor gain any.
    """

    packing: Packing
    loose: tuple[frozenset[Cell], ...]
    kept: frozenset[int]


def workpiece(packing: Packing, keep: Collection[str]) -> Workpiece:
    """If any piece has cells marked `?`, only those may be taken from a piece."""
    require_target(packing)
    require_whole(packing, "the design cannot be judged")
    keep = [keep] if isinstance(keep, str) else list(keep)
    if packing.walls:
        keep.append(BOX)
    names = [piece.name for piece in packing.pieces]
    for name in sorted(set(keep).difference(names)):
        raise unknown("piece", name, names)
    is_marked = any(piece.changeable for piece in packing.pieces)
    copies: list[tuple[Piece, bool]] = []
    for piece in packing.pieces:
        if piece.fewest != piece.most:
            raise Unsupported(f"piece {piece.name} has a range of copies; say how many the design has")
        for copy in range(piece.most):
            name = f"{piece.name}.{copy + 1}" if piece.most > 1 else piece.name
            groups = tuple((group, 1) for group, members in piece.groups if copy < members)
            copies.append((replace(piece, name=name, fewest=1, most=1, groups=groups), piece.name in keep))

    def loose(piece: Piece, kept: bool) -> frozenset[Cell]:
        if kept:
            return frozenset()
        return piece.changeable if is_marked else frozenset(piece.cells)

    return Workpiece(
        replace(packing, pieces=tuple(piece for piece, _ in copies)),
        tuple(loose(piece, kept) for piece, kept in copies),
        frozenset(index for index, (_, kept) in enumerate(copies) if kept),
    )


def reshaped(piece: Piece, cells: Collection[Cell]) -> Piece:
    """Its old cells keep their colours, and new ones are neutral."""
    colours, cells = dict(zip(piece.cells, piece.colours, strict=False)), tuple(sorted(cells))
    painted = tuple(colours.get(cell, 0) for cell in cells) if colours else ()
    return replace(piece, cells=cells, colours=painted, changeable=piece.changeable.intersection(cells))


def as_drawn(packing: Packing, placed: PlacedPiece, cells: Collection[Cell]) -> list[Cell]:
    """Cells of the target, in the coordinates that a placed piece is drawn in."""
    return _carried(packing, placed, packing.pieces[placed.piece], cells)


def as_placed(packing: Packing, placed: PlacedPiece, cells: Collection[Cell]) -> list[Cell]:
    return _carried(packing, packing.pieces[placed.piece], placed, cells)


def _carried(
    packing: Packing, start: Piece | PlacedPiece, end: Piece | PlacedPiece, cells: Collection[Cell]
) -> list[Cell]:
    """Where some cells go as a piece moves. Empty if they miss the lattice, as they may among spheres."""
    lattice = packing.lattice
    size = len(start.cells)
    wanted = shape_of(lattice, end.cells, end.colours)
    together = [*start.cells, *cells]
    for pose in [together, *lattice.twins(together)]:
        turned = images(lattice, shape_of(lattice, pose[:size], start.colours), packing.turns)
        if wanted in turned:
            turn = packing.turns[turned.index(wanted)]
            return motion_between(lattice, pose[:size], end.cells, [turn])(pose[size:])
    return []


def save(out: PathLike, packing: Packing, remark: str = "") -> None:
    """As TOML, or as a burr if it is one and the file's name asks for that."""
    if fits_burr_file(packing) and packing.stick_length and Path(out).suffix.lower() == ".burr":
        write_file(out, write_burr(packing, packing.stick_length))
    else:
        heading = f"# {remark}\n" if remark else ""
        write_file(out, heading + write_packing(packing))
