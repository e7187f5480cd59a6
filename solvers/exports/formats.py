"""The table of formats, and the question that those for outside solvers put."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from puzzles.errors import PuzzleError, Unsupported
from solvers.family import Deferred
from solvers.inquiry import Inquiry
from solvers.loading import Source


class Format(NamedTuple):
    """`write` turns a model and an `ExportRequest` into a file. With none, the format is a family's own."""

    extensions: tuple[str, ...]
    write: Callable[..., str | bytes] | None = None
    for_solvers: bool = False
    extras: tuple[str, ...] = ()


_MESH_EXTRAS = ("solution", "cell_size", "clearance", "assembled")

FORMATS = {
    "dimacs": Format((".cnf", ".dimacs"), Deferred("solvers.exports.dimacs:to_dimacs"), for_solvers=True),
    "wcnf": Format((".wcnf",), Deferred("solvers.exports.dimacs:to_wcnf"), for_solvers=True),
    "cpsat": Format((".pbtxt", ".pb"), Deferred("solvers.exports.cpsat:to_cpsat"), for_solvers=True),
    "lp": Format((".lp",), Deferred("solvers.exports.lp:to_lp"), for_solvers=True),
    "dlx": Format((".dlx",), for_solvers=True),
    "toml": Format((".toml",)),
    "xmpuzzle": Format((".xmpuzzle",), extras=("solution",)),
    "stl": Format((".stl",), extras=_MESH_EXTRAS),
    "3mf": Format((".3mf",), extras=_MESH_EXTRAS),
}


def format_of(output: Path) -> str:
    for name, entry in FORMATS.items():
        if output.suffix.lower() in entry.extensions:
            return name
    raise PuzzleError(
        f"the extension names no format; add --to and one of {', '.join(FORMATS)}", file=str(output)
    )


def fixed_inquiry(puzzle: Source, options: Mapping[str, Any], verb: str) -> Inquiry:
    """An outside solver is asked for all solutions within the costs, with none merged by symmetry."""
    inquiry = Inquiry(
        puzzle, options, "all", verb=verb, without=("optimal", "separable", "checkpoint", "cluster")
    )
    if inquiry.options.symmetry not in (None, "fixed"):
        raise Unsupported(
            f"--symmetry {inquiry.options.symmetry} does not apply to {verb}, which counts as fixed"
        )
    symmetry = inquiry.run.heading["symmetry"] = "fixed" if inquiry.family.symmetries else None
    inquiry.question = replace(inquiry.question, symmetry=symmetry, optimal=False)
    return inquiry
