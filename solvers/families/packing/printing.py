"""A packing's pieces as STL, 3MF or a file for puzzlecad."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from puzzles.errors import PuzzleError, Unsupported, unknown, warn
from puzzles.graphs import components
from puzzles.packing import Assembly, Cell, Packing, PlacedPiece
from puzzles.packing.boxes import unboxed
from puzzles.packing.clearance import least_gap
from puzzles.packing.joints import PROFILES, parts_of, standing
from puzzles.packing.mesh_files import write_3mf, write_stl
from puzzles.packing.meshes import Mesh, at_origin, laid_out, lying_flat, mesh_of, surface_of
from puzzles.packing.moves import labels
from puzzles.packing.scad import write_scad
from puzzles.packing.values import PieceSet
from solvers.core.abilities import ExportRequest, Files
from solvers.families.packing.turning.planner import taken_apart

# In millimetres.
CELL_SIZE = 10.0
CLEARANCE = 0.2
_SMALLEST_CELL, _LARGEST_CELL = 1e-3, 1e6
# In cells.
_WIDEST_BEVEL, _GAP_STEP = 0.2, 0.005


class Part(NamedTuple):
    name: str
    mesh: Mesh


class Measures(NamedTuple):
    """In millimetres."""

    cell_size: float
    clearance: float
    bevel: float


def to_stl(packing: Packing, request: ExportRequest[Assembly]) -> Files:
    """One file, or a file for each part if the output is a folder or is new and has no extension."""
    output = request.output
    parts = _parts(packing, request)
    if not output.is_dir() and (output.suffix or output.exists()):
        return {output: write_stl([part.mesh for part in parts])}
    if not request.assembled:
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
    ]
    return {request.output: write_scad(packing.lattice, pieces, packing.name, *_measures(packing, request))}


def _chosen(packing: Packing, request: ExportRequest[Assembly]) -> Assembly:
    assembly = request.find_solution() if request.assembled else request.solution
    if assembly is None:
        assembly = Assembly(tuple(_whole_set(packing)))
    if not assembly.pieces:
        raise PuzzleError("there are no pieces to export")
    return assembly


def _parts(packing: Packing, request: ExportRequest[Assembly]) -> list[Part]:
    lattice, joints = packing.lattice, request.joints
    if not lattice.slides:
        raise Unsupported(f"pieces on the {lattice.name} lattice cannot be printed")
    if joints is not None and joints not in PROFILES:
        raise unknown("joint", joints, PROFILES)
    if joints and request.assembled:
        raise Unsupported("--joints lays parts out for printing, and --assembled puts whole pieces together")
    if joints and lattice.solid and lattice.tile != "square":
        raise Unsupported(f"--joints applies to cubes, not to the {lattice.name} lattice")
    cell_size, clearance, bevel = _measures(packing, request)
    assembly = _chosen(packing, request)
    _warn_of_loose_cells(packing, assembly)
    _warn_of_lost_rules(packing, request)

    @cache
    def meshes_of(cells: tuple[Cell, ...]) -> list[Mesh]:
        request.run.budget.check()
        sizes = clearance / cell_size, bevel / cell_size
        if joints and lattice.solid:
            return [surface_of(solid) for solid in parts_of(standing(cells), *sizes, joints)]
        return [mesh_of(lattice, cells if request.assembled else lying_flat(lattice, cells), *sizes)]

    names, meshes = list[str](), list[Mesh]()
    for name, placed in zip(labels(assembly), assembly.pieces, strict=True):
        own = meshes_of(placed.cells if request.assembled else packing.pieces[placed.piece].cells)
        names += [f"{name}, part {number + 1}" for number in range(len(own))] if own[1:] else [name]
        meshes += own
    arranged = at_origin(meshes) if request.assembled else laid_out(meshes)
    return [Part(name, mesh.scaled(cell_size)) for name, mesh in zip(names, arranged, strict=True)]


def _measures(packing: Packing, request: ExportRequest[Assembly]) -> Measures:
    cell_size = CELL_SIZE if request.cell_size is None else request.cell_size
    clearance = CLEARANCE if request.clearance is None else request.clearance
    bevel = request.bevel or 0
    if not _SMALLEST_CELL <= cell_size <= _LARGEST_CELL:
        sizes = f"from {_SMALLEST_CELL:g} to {_LARGEST_CELL:,.0f}"
        raise PuzzleError(f"--cell-size must be a length in millimetres, {sizes}, not {cell_size:g}")
    if not 0 <= clearance < cell_size / 2:
        half = f"half the cell size of {cell_size:g} mm"
        raise PuzzleError(f"--clearance must be 0 or more and under {half}, not {clearance:g}")
    widest = round(_WIDEST_BEVEL * cell_size, 9)
    if not 0 <= bevel <= widest:
        raise PuzzleError(f"--bevel must be from 0 to {widest:g} mm, a fifth of the cell size, not {bevel:g}")
    if bevel and packing.lattice.tile != "square":
        raise Unsupported(f"--bevel applies to cubes and squares, not to the {packing.lattice.name} lattice")
    measures = Measures(cell_size, clearance, bevel)
    return _for_turns(packing, request, measures) if request.question.turning else measures


def _for_turns(packing: Packing, request: ExportRequest[Assembly], asked: Measures) -> Measures:
    """What the user has not set follows the turns that take the puzzle apart."""
    assembly, cell_size = request.find_solution(), asked.cell_size
    found = assembly and taken_apart(packing, assembly, request.question.turning, request.run)
    if not found or not found.moves:
        raise PuzzleError("no assembly comes apart under the motions tried, so --turns has no fit to follow")
    if not found.play:
        return asked
    bevel = (
        round(min(_WIDEST_BEVEL, 1.5 * found.play) * cell_size, 2) if request.bevel is None else asked.bevel
    )
    gaps = [
        asked.clearance / cell_size + step * _GAP_STEP
        for step in range(int((0.5 - asked.clearance / cell_size) / _GAP_STEP))
    ]
    gap = least_gap(
        packing.lattice, found.solution, found.moves, bevel / cell_size, gaps, request.run.budget.check
    )
    if gap is None:
        raise PuzzleError("no clearance under half a cell lets these turns pass; lower --play")
    needed = round(gap * cell_size, 6)
    if request.clearance is not None and needed > asked.clearance:
        warn(f"the pieces will rub: with this bevel, the turns need a clearance of {needed:g} mm")
    measures = Measures(cell_size, needed if request.clearance is None else asked.clearance, bevel)
    request.run.heading["fit"] = {"play": found.play, "clearance": measures.clearance, "bevel": bevel}
    return measures


def _whole_set(packing: Packing) -> Iterator[PlacedPiece]:
    """Every copy that an assembly might use."""
    for index, piece in enumerate(packing.pieces):
        room = max(1, piece.fewest, len(packing.target) // len(piece.cells))
        room = piece.most if isinstance(packing, PieceSet) else room
        yield from [PlacedPiece(index, piece.name, piece.cells)] * min(piece.most, room)


def _warn_of_loose_cells(packing: Packing, assembly: Assembly) -> None:
    for index in sorted({placed.piece for placed in assembly.pieces}):
        piece = packing.pieces[index]
        if (bodies := len(components(piece.cells, packing.lattice.neighbours))) > 1:
            warn(
                f"piece {piece.name} will print as {bodies} loose parts, as its cells do not all share faces"
            )


def _warn_of_lost_rules(packing: Packing, request: ExportRequest[Assembly]) -> None:
    """Plain pieces may go together in more ways than the puzzle's."""
    # A box may have a colour that only holds it in its place.
    plain, _ = unboxed(packing) or (packing, {})
    if any(piece.colours for piece in plain.pieces):
        warn("the pieces' colours are not in this file; paint them on")
    if not packing.flip and not packing.lattice.solid:
        warn("flip = false is not in this file; mark the top of each piece")
    has_range = any(piece.fewest < piece.most for piece in packing.pieces)
    if has_range and request.solution is None and not request.assembled:
        warn("a range of copies is not in this file, which has every copy that an assembly might use")


def _file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:40] or "piece"
