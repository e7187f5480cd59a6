"""A packing's pieces as STL, 3MF or a file for puzzlecad."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from puzzles.errors import PuzzleError, Unsupported, unknown, warn
from puzzles.graphs import components
from puzzles.packing import Assembly, Cell, Packing, PlacedPiece
from puzzles.packing.box_parts import box_parts, whole_box, widest_gap
from puzzles.packing.boxes import BOX, unboxed
from puzzles.packing.joints import PROFILES, parts_of, standing
from puzzles.packing.mesh_files import write_3mf, write_stl
from puzzles.packing.meshes import Mesh, at_origin, laid_out, lying_flat, mesh_of, surface_of
from puzzles.packing.moves import labels
from puzzles.packing.scad import write_scad
from puzzles.packing.shapes import loose_cells
from puzzles.packing.values import PieceSet
from puzzles.packing.walls import Box
from solvers.core.abilities import ExportRequest, Files
from solvers.families.packing.measures import Measures, measures_for

# In millimetres: a thinner wall has no room for a slot.
_THINNEST_FOR_SNAPS = 1.2


class Part(NamedTuple):
    name: str
    mesh: Mesh


def to_stl(packing: Packing, request: ExportRequest[Assembly]) -> Files:
    """One file, or a file for each part if the output is a folder or is new and has no extension."""
    output = request.output
    parts = _parts(packing, request)
    if not output.is_dir() and (output.suffix or output.exists()):
        return {output: write_stl([part.mesh for part in parts])}
    if not request.options.assembled:
        parts = [Part(name, *at_origin([mesh])) for name, mesh in parts]
    digits = len(str(len(parts)))
    return {
        output / f"{number:0{digits}}-{_file_stem(name)}.stl": write_stl([mesh])
        for number, (name, mesh) in enumerate(parts, 1)
    }


def to_3mf(packing: Packing, request: ExportRequest[Assembly]) -> Files:
    output = request.output
    return {output / "pieces.3mf" if output.is_dir() else output: write_3mf(_parts(packing, request))}


def to_scad(packing: Packing, request: ExportRequest[Assembly]) -> Files:
    _warn_of_lost_rules(packing, request)
    pieces = [
        placed._replace(cells=packing.pieces[placed.piece].cells)
        for placed in _chosen(packing, request).pieces
        if not (packing.box and placed.piece == 0)
    ]
    measures = measures_for(packing, request)
    return {request.output: write_scad(packing.lattice, pieces, packing.name, *measures, box=packing.box)}


def _chosen(packing: Packing, request: ExportRequest[Assembly]) -> Assembly:
    assembly = request.find_solution() if request.options.assembled else request.solution
    if assembly is None:
        assembly = Assembly(tuple(_whole_set(packing)))
    if not assembly.pieces:
        raise PuzzleError("there are no pieces to export")
    return assembly


def _parts(packing: Packing, request: ExportRequest[Assembly]) -> list[Part]:
    lattice = packing.lattice
    joints, assembled = request.options.joints, request.options.assembled
    if not lattice.slides:
        raise Unsupported(f"pieces on the {lattice.name} lattice cannot be printed")
    if joints is not None and joints not in PROFILES:
        raise unknown("joint", joints, PROFILES)
    if joints and assembled:
        raise Unsupported("--joints lays parts out for printing, and --assembled puts whole pieces together")
    if joints and lattice.solid and lattice.tile != "square":
        raise Unsupported(f"--joints applies to cubes, not to the {lattice.name} lattice")
    measures = measures_for(packing, request)
    assembly = _chosen(packing, request)
    _warn_of_loose_cells(packing, assembly)
    _warn_of_lost_rules(packing, request)

    @cache
    def meshes_of(cells: tuple[Cell, ...]) -> list[Mesh]:
        request.run.budget.check()
        if joints and lattice.solid:
            return [surface_of(solid) for solid in parts_of(standing(cells), *measures.fit, joints)]
        return [mesh_of(lattice, cells if assembled else lying_flat(lattice, cells), *measures.fit)]

    parts = []
    for name, placed in zip(labels(assembly), assembly.pieces, strict=True):
        if packing.box and placed.piece == 0:
            parts += _box_parts(packing.box, measures, assembled)
        else:
            parts += _numbered(
                name, meshes_of(placed.cells if assembled else packing.pieces[placed.piece].cells)
            )
    meshes = [part.mesh for part in parts]
    arranged = at_origin(meshes) if assembled else laid_out(meshes)
    return [
        Part(part.name, mesh.scaled(measures.cell_size)) for part, mesh in zip(parts, arranged, strict=True)
    ]


def _numbered(name: str, meshes: Sequence[Mesh]) -> list[Part]:
    if len(meshes) == 1:
        return [Part(name, meshes[0])]
    return [Part(f"{name}, part {number}", mesh) for number, mesh in enumerate(meshes, 1)]


def _box_parts(box: Box, measures: Measures, assembled: bool) -> list[Part]:
    """The tray, and the lid upside down. Round assembled pieces the box is whole."""
    thinnest = float(box.thinnest) * measures.cell_size
    if measures.fit.gap > widest_gap(box):
        raise PuzzleError(
            f"a clearance of {measures.clearance:g} mm would take over half of the box "
            f"where it is {thinnest:.3g} mm thick; raise --cell-size or the box's wall"
        )
    if assembled:
        return [Part(BOX, surface_of(whole_box(box, *measures.fit)))]
    snaps = float(min(box.wall)) * measures.cell_size - measures.clearance >= _THINNEST_FOR_SNAPS
    parts = box_parts(box, *measures.fit, snaps)
    if set(box.wall) == {1}:
        warn("the box's walls are a whole cell thick; for less plastic, give [box] a wall such as 0.25")
    if parts.lids and not snaps:
        cause = f"walls under {_THINNEST_FOR_SNAPS:g} mm have no room for snaps"
        warn(f"{cause}; glue the lid on, or raise --cell-size")
    elif parts.is_loose:
        warn("not all of the box's parts can snap together; glue them")
    if parts.has_overhang:
        warn("the box needs supports: whichever side is up, some wall has openings above and below it")
    trays = [surface_of(tray) for tray in parts.trays]
    lids = [surface_of(lid.rotate((180, 0, 0))) for lid in parts.lids]
    return _numbered(BOX, trays) + _numbered(f"{BOX} lid", lids)


def _whole_set(packing: Packing) -> Iterator[PlacedPiece]:
    """Every copy that an assembly might use."""
    for index, piece in enumerate(packing.pieces):
        room = max(1, piece.fewest, len(packing.target) // len(piece.cells))
        room = piece.most if isinstance(packing, PieceSet) else room
        yield from [PlacedPiece(index, piece.name, piece.cells)] * min(piece.most, room)


def _warn_of_loose_cells(packing: Packing, assembly: Assembly) -> None:
    for index in sorted({placed.piece for placed in assembly.pieces}):
        piece = packing.pieces[index]
        bodies = len(components(piece.cells, packing.lattice.neighbours))
        if bodies > 1 and not (packing.box and index == 0):
            warn(
                f"piece {piece.name} will print as {bodies} loose parts, as its cells do not all share faces",
                pieces=[piece.name],
                cells=loose_cells(packing.lattice, piece.cells),
            )


def _warn_of_lost_rules(packing: Packing, request: ExportRequest[Assembly]) -> None:
    """Plain pieces may go together in more ways than the puzzle's."""
    # A box may have a colour that only holds it in its place.
    plain, _ = unboxed(packing) or (packing, None)
    if any(piece.colours for piece in plain.pieces):
        warn("the pieces' colours are not in this file; paint them on")
    if not packing.flip and not packing.lattice.solid:
        warn("flip = false is not in this file; mark the top of each piece")
    if packing.box and not packing.box.tilts:
        warn("tilts = false is not in this file, whose cells are as high as they are wide")
    has_range = any(piece.fewest < piece.most for piece in packing.pieces)
    if has_range and request.solution is None and not request.options.assembled:
        warn("a range of copies is not in this file, which has every copy that an assembly might use")


def _file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:40] or "piece"
