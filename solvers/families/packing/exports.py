"""A packing for other programs: as exact cover, as `.toml` or `.xmpuzzle`, or to print."""

import gzip
from collections.abc import Sequence
from functools import partial
from typing import cast

from encoders.packing import as_cover, to_assembly
from puzzles.cover import Cover, ExactCover, Item
from puzzles.errors import warn
from puzzles.packing import Assembly, Packing
from puzzles.packing.moves import Move
from puzzles.packing.placements import Placements
from puzzles.packing.toml_writer import write_packing
from puzzles.packing.values import require_plain_box, require_target, require_whole
from puzzles.packing.xmpuzzle import write_xmpuzzle
from solvers.core.abilities import CoverForm, ExportRequest, Files
from solvers.families.packing.disassembly.moves import take_apart
from solvers.families.packing.printing import to_3mf, to_scad, to_stl
from solvers.families.packing.question import about_packing


def export(packing: Packing, request: ExportRequest[Assembly]) -> Files:
    writers = {"toml": to_toml, "xmpuzzle": to_xmpuzzle, "stl": to_stl, "3mf": to_3mf, "scad": to_scad}
    return writers[request.format](packing, request)


def as_exact_cover(packing: Packing, given: Assembly | None) -> CoverForm[Assembly]:
    """With no multiplicity that can be done without, since few programs read them."""
    placements = Placements(packing)
    problem = as_cover(placements)
    cells = len(packing.target)
    kinds = packing.kinds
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


def to_toml(packing: Packing, request: ExportRequest[Assembly]) -> Files:
    require_whole(packing, "the new file would lack it")
    return {request.output: write_packing(packing)}


def to_xmpuzzle(packing: Packing, request: ExportRequest[Assembly]) -> Files:
    """It carries the solution that was given, or under `--separable` the first that comes apart."""
    require_target(packing)
    require_whole(packing, "the new file would lack it")
    require_plain_box(packing, "a BurrTools file")
    separable = about_packing(request.question).separable
    assembly = request.find_solution() if separable else request.solution
    moves = None
    if assembly is not None:
        if not (moves := take_apart(packing, assembly, request.run).moves):
            warn("this assembly does not come apart under straight slides, so it is stored without moves")
    elif separable:
        warn("no assembly comes apart under straight slides, so none is stored")
    return {
        request.output: gzip.compress(
            write_xmpuzzle(packing, assembly, cast(Sequence[Move], moves or ())).encode(), mtime=0
        )
    }
