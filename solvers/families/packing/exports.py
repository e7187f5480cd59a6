"""A packing for other programs: as exact cover, as `.toml` or `.xmpuzzle`, and as STL or 3MF to print."""

import gzip
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple, cast

from encoders.packing import as_cover, to_assembly
from puzzles.cover import Cover, ExactCover, Item
from puzzles.errors import PuzzleError, warn
from puzzles.graphs import components
from puzzles.packing import Assembly, Packing, PlacedPiece
from puzzles.packing.mesh_files import write_3mf, write_stl
from puzzles.packing.meshes import Mesh, at_origin, laid_out, lying_flat, mesh_of
from puzzles.packing.moves import Move, labels
from puzzles.packing.placements import Placements
from puzzles.packing.toml_writer import write_packing
from puzzles.packing.xmpuzzle import write_xmpuzzle
from solvers.core.abilities import CoverForm, ExportRequest, Files
from solvers.families.packing.disassembly.moves import take_apart

# In millimetres.
CELL_SIZE = 10.0
CLEARANCE = 0.2
_SMALLEST_CELL, _LARGEST_CELL = 1e-3, 1e6


class Part(NamedTuple):
    name: str
    mesh: Mesh


def export(packing: Packing, request: ExportRequest[Assembly]) -> Files:
    return {"toml": to_toml, "xmpuzzle": to_xmpuzzle, "stl": to_stl, "3mf": to_3mf}[request.format](
        packing, request
    )


def as_exact_cover(packing: Packing, given: Assembly | None) -> CoverForm[Assembly]:
    """With no multiplicity that can be done without, since few programs read them."""
    placements = Placements(packing)
    problem = as_cover(placements)
    cells, kinds = len(packing.target), packing.kinds
    items = list(problem.items)
    unwritten = {index for index, item in enumerate(items) if item.most == 0}
    if not packing.optional:
        for index, kind in enumerate(kinds):
            if (kind.fewest, kind.most) == (0, 1):
                items[cells + index] = Item.secondary(items[cells + index].name)
        # If the area leaves no choice, the count of one kind follows from those of the others.
        if packing.volumes == (cells, cells):
            unwritten.update([cells + index for index, kind in enumerate(kinds) if kind.most > 1][:1])
    place = {old: new for new, old in enumerate(sorted(set(range(len(items))) - unwritten))}
    options = tuple(tuple(place[item] for item in option if item in place) for option in problem.options)
    legend = [f"c{index} is the cell {list(cell)}" for index, cell in enumerate(packing.target)]
    legend += [
        f"p{index} is the piece {packing.pieces[kind.entries[0]].name!a}" for index, kind in enumerate(kinds)
    ]
    simpler = ExactCover(tuple(items[old] for old in place), options)
    return CoverForm(
        simpler,
        None if given is None else Cover(placements.indices(given)),
        legend,
        partial(to_assembly, placements),
    )


def to_stl(packing: Packing, request: ExportRequest[Assembly]) -> Files:
    """One file, or a file for each piece if the output is a folder or is new and has no extension."""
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


def _parts(packing: Packing, request: ExportRequest[Assembly]) -> list[Part]:
    cell_size, clearance = _measures(request)
    assembly = request.find_solution() if request.assembled else request.solution
    if assembly is None:
        assembly = Assembly(tuple(_whole_set(packing)))
    if not assembly.pieces:
        raise PuzzleError("there are no pieces to export")
    _warn_of_loose_cells(packing, assembly)
    solid = cache(partial(mesh_of, packing.lattice, gap=clearance / cell_size))
    flat = cache(partial(lying_flat, packing.lattice))
    meshes = []
    for placed in assembly.pieces:
        request.run.budget.check()
        meshes.append(solid(placed.cells if request.assembled else flat(packing.pieces[placed.piece].cells)))
    arranged = at_origin(meshes) if request.assembled else laid_out(meshes)
    return [Part(name, mesh.scaled(cell_size)) for name, mesh in zip(labels(assembly), arranged, strict=True)]


def _measures(request: ExportRequest[Assembly]) -> tuple[float, float]:
    cell_size = CELL_SIZE if request.cell_size is None else request.cell_size
    clearance = CLEARANCE if request.clearance is None else request.clearance
    if not _SMALLEST_CELL <= cell_size <= _LARGEST_CELL:
        sizes = f"from {_SMALLEST_CELL:g} to {_LARGEST_CELL:,.0f}"
        raise PuzzleError(f"--cell-size must be a length in millimetres, {sizes}, not {cell_size:g}")
    if not 0 <= clearance < cell_size / 2:
        half = f"half the cell size of {cell_size:g} mm"
        raise PuzzleError(f"--clearance must be 0 or more and under {half}, not {clearance:g}")
    return cell_size, clearance


def _whole_set(packing: Packing) -> Iterator[PlacedPiece]:
    """Every copy that an assembly might use."""
    for index, piece in enumerate(packing.pieces):
        room = max(1, piece.fewest, len(packing.target) // len(piece.cells))
        yield from [PlacedPiece(index, piece.name, piece.cells)] * min(piece.most, room)


def _warn_of_loose_cells(packing: Packing, assembly: Assembly) -> None:
    for index in sorted({placed.piece for placed in assembly.pieces}):
        piece = packing.pieces[index]
        if (bodies := len(components(piece.cells, packing.lattice.neighbours))) > 1:
            warn(
                f"piece {piece.name} will print as {bodies} loose parts, as its cells do not all share faces"
            )


def _file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:40] or "piece"


def to_toml(packing: Packing, request: ExportRequest[Assembly]) -> Files:
    return {request.output: write_packing(packing)}


def to_xmpuzzle(packing: Packing, request: ExportRequest[Assembly]) -> Files:
    """It carries the solution that was given, or under `--separable` the first that comes apart."""
    assembly = request.find_solution() if request.question.separable else request.solution
    moves = None
    if assembly is not None:
        if not (moves := take_apart(packing, assembly, request.run).moves):
            warn("this assembly does not come apart under straight slides, so it is stored without moves")
    elif request.question.separable:
        warn("no assembly comes apart under straight slides, so none is stored")
    return {
        request.output: gzip.compress(
            write_xmpuzzle(packing, assembly, cast(Sequence[Move], moves or ())).encode(), mtime=0
        )
    }
