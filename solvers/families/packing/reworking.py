"""What `repair` and `generate interlocking --from` may change in a design."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from puzzles.errors import Unsupported, unknown
from puzzles.packing import Cell, Packing, Piece, PlacedPiece
from puzzles.packing.burr import fits_burr_file, write_burr
from puzzles.packing.shapes import images, motion_between, shape_of
from puzzles.packing.toml_writer import write_packing
from puzzles.packing.values import require_target
from solvers.runtime.files import PathLike, write_file


class Workpiece(NamedTuple):
    """A packing with an entry for each copy, and for each the cells that it may lose. `kept` gain none."""

    packing: Packing
    loose: tuple[frozenset[Cell], ...]
    kept: frozenset[int]


def workpiece(packing: Packing, keep: Collection[str]) -> Workpiece:
    """If any piece has cells marked `?`, only those may be taken from a piece."""
    require_target(packing)
    keep = [keep] if isinstance(keep, str) else keep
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
    return Workpiece(
        replace(packing, pieces=tuple(piece for piece, _ in copies)),
        tuple(
            frozenset(() if kept else piece.changeable if is_marked else piece.cells)
            for piece, kept in copies
        ),
        frozenset(index for index, (_, kept) in enumerate(copies) if kept),
    )


def reshaped(piece: Piece, cells: Collection[Cell]) -> Piece:
    """Its old cells keep their colours, and new ones are neutral."""
    colours, cells = dict(zip(piece.cells, piece.colours, strict=False)), tuple(sorted(cells))
    painted = tuple(colours.get(cell, 0) for cell in cells) if colours else ()
    return replace(piece, cells=cells, colours=painted, changeable=piece.changeable.intersection(cells))


def as_drawn(packing: Packing, placed: PlacedPiece, cells: Collection[Cell]) -> list[Cell]:
    """Cells of the target, in the coordinates that a placed piece is drawn in."""
    return _motion(packing, placed, packing.pieces[placed.piece])(list(cells))


def as_placed(packing: Packing, placed: PlacedPiece, cells: Collection[Cell]) -> list[Cell]:
    return _motion(packing, packing.pieces[placed.piece], placed)(list(cells))


def _motion(
    packing: Packing, start: Piece | PlacedPiece, end: Piece | PlacedPiece
) -> Callable[[Sequence[Cell]], list[Cell]]:
    """Of the turns that keep the shape, only some may keep its colours."""
    lattice, turns = packing.lattice, packing.turns + packing.lattice.reflections
    wanted, turned = (
        shape_of(lattice, end.cells, end.colours),
        images(lattice, shape_of(lattice, start.cells, start.colours), turns),
    )
    return motion_between(lattice, start.cells, end.cells, [turns[turned.index(wanted)]])


def save(out: PathLike, packing: Packing, remark: str = "") -> None:
    """As TOML, or as a burr if it is one and the file's name asks for that."""
    if fits_burr_file(packing) and packing.stick_length and Path(out).suffix.lower() == ".burr":
        write_file(out, write_burr(packing, packing.stick_length))
    else:
        write_file(out, f"# {remark}\n" * bool(remark) + write_packing(packing))
