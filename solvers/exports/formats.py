"""The table of the formats that `export` writes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from constraints.flat import FlatModel
from puzzles.errors import PuzzleError
from solvers.core.abilities import Covering, ExportingDesigns, ExportRequest, Files
from solvers.core.engines import cpsat_proto
from solvers.core.family import Family
from solvers.core.search import Costs
from solvers.exports.dimacs import to_dimacs, to_wcnf
from solvers.exports.dlx import to_dlx
from solvers.exports.lp import to_lp

Writer = Callable[[Family[Any, Any], Any, ExportRequest[Any]], Files]


class Format(NamedTuple):
    """`extras` are the arguments of `export` that the format takes. A booklet has no `write`."""

    extensions: tuple[str, ...]
    write: Writer | None
    for_solvers: bool = True
    extras: tuple[str, ...] = ()


def _of_model(write: Callable[[FlatModel, Costs], str | bytes]) -> Writer:
    def files(family: Family[Any, Any], puzzle: Any, request: ExportRequest[Any]) -> Files:
        with request.run.timing("encode_seconds"):
            model = family.encode(puzzle, request.question).model.flat
            request.run.stats |= {"variables": model.variable_count, "constraints": len(model.constraints)}
            return {request.output: write(model, request.question.costs)}

    return files


def _cpsat(family: Family[Any, Any], puzzle: Any, request: ExportRequest[Any]) -> Files:
    binary = request.output.suffix in (".pb", ".bin")
    return _of_model(lambda model, costs: cpsat_proto(model, costs, binary))(family, puzzle, request)


def _dlx(family: Family[Any, Any], puzzle: Any, request: ExportRequest[Any]) -> Files:
    if not isinstance(family, Covering):
        raise family.refusal("--to dlx")
    return {request.output: to_dlx(family.as_exact_cover(puzzle, request.question.given))}


def _design(family: Family[Any, Any], puzzle: Any, request: ExportRequest[Any]) -> Files:
    if not isinstance(family, ExportingDesigns):
        raise family.refusal(f"--to {request.format}")
    return family.export(puzzle, request)


_SCAD_EXTRAS = ("solution", "cell_size", "clearance", "bevel")
_MESH_EXTRAS = (*_SCAD_EXTRAS, "assembled", "joints")

FORMATS = {
    "dimacs": Format((".cnf", ".dimacs"), _of_model(to_dimacs)),
    "wcnf": Format((".wcnf",), _of_model(to_wcnf)),
    "cpsat": Format((".pbtxt", ".pb"), _cpsat),
    "lp": Format((".lp",), _of_model(to_lp)),
    "dlx": Format((".dlx",), _dlx),
    "pencil": Format((".pencil",), _design, for_solvers=False),
    "puzzlink": Format((), _design, for_solvers=False),
    "fpuzzles": Format((), _design, for_solvers=False),
    "sudokupad": Format((), _design, for_solvers=False),
    "iss": Format((".iss",), _design, for_solvers=False),
    "pzprv3": Format((".pzprv3",), _design, for_solvers=False),
    "pdf": Format((".pdf",), None, for_solvers=False, extras=("solution", "hints")),
    "toml": Format((".toml",), _design, for_solvers=False),
    "xmpuzzle": Format((".xmpuzzle",), _design, for_solvers=False, extras=("solution",)),
    "stl": Format((".stl",), _design, for_solvers=False, extras=_MESH_EXTRAS),
    "3mf": Format((".3mf",), _design, for_solvers=False, extras=_MESH_EXTRAS),
    "scad": Format((".scad",), _design, for_solvers=False, extras=_SCAD_EXTRAS),
}
# These are an address, which needs no file.
LINKS = ("puzzlink", "fpuzzles", "sudokupad")


def format_of(output: Path) -> str:
    for name, entry in FORMATS.items():
        if output.suffix.lower() in entry.extensions:
            return name
    raise PuzzleError(
        f"the extension names no format; add --to and one of {', '.join(FORMATS)}", file=str(output)
    )
