"""A packing as a design that other programs can open: `.toml` and BurrTools' `.xmpuzzle`."""

from __future__ import annotations

import gzip

from puzzles.errors import warn
from puzzles.packing.toml_writer import write_packing
from puzzles.packing.values import Packing
from puzzles.packing.xmpuzzle import write_xmpuzzle
from solvers.exports.request import ExportRequest, Files


def to_toml(packing: Packing, request: ExportRequest) -> Files:
    return {request.output: write_packing(packing)}


def to_xmpuzzle(packing: Packing, request: ExportRequest) -> Files:
    """It carries the solution that was given, or under `--separable` the first that comes apart."""
    assembly = request.find_solution() if request.question.separable else request.solution
    moves = None
    if assembly is not None:
        from solvers.disassembly.assemblies import take_apart

        if not (moves := take_apart(packing, assembly, request.run).moves):
            warn("this assembly does not come apart under straight slides, so it is stored without moves")
    elif request.question.separable:
        warn("no assembly comes apart under straight slides, so none is stored")
    return {request.output: gzip.compress(write_xmpuzzle(packing, assembly, moves or ()).encode(), mtime=0)}
