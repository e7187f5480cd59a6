"""`export`: the puzzle in another program's format."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from puzzles.errors import Unsupported, unknown
from solvers.exports.formats import FORMATS, fixed_inquiry, format_of
from solvers.exports.request import ExportRequest, Files
from solvers.inquiry import SOLUTION_OPTIONS, Inquiry
from solvers.loading import Source
from solvers.options import flag
from solvers.results import FilesResult
from solvers.runtime.files import PathLike, write_file


def export(
    puzzle: Source,
    output: PathLike,
    *,
    to: str | None = None,
    solution: Any = None,
    cell_size: float | None = None,
    clearance: float | None = None,
    assembled: bool = False,
    **options: Any,
) -> FilesResult:
    """`to` is one of `FORMATS`, by default the one that the extension of `output` names."""
    name = format_of(Path(output)) if to is None else to.lower()
    if name not in FORMATS:
        raise unknown("format", name, FORMATS)
    _refuse_output(puzzle, output)
    verb = f"export --to {name}"
    extras = {
        "solution": solution,
        "cell_size": cell_size,
        "clearance": clearance,
        "assembled": assembled or None,
    }
    for extra, value in extras.items():
        if value is not None and extra not in FORMATS[name].extras:
            raise Unsupported(f"{flag(extra)} does not apply to {verb}")
    if FORMATS[name].for_solvers:
        inquiry = fixed_inquiry(puzzle, options, verb)
    else:
        without = sorted({*SOLUTION_OPTIONS, "checkpoint"} - {"separable"})
        inquiry = Inquiry(puzzle, options, "first", verb=verb, without=without)
    chosen = None if solution is None else inquiry.chosen(solution)
    request = ExportRequest(
        output=Path(output),
        question=inquiry.question,
        run=inquiry.run,
        solution=chosen,
        find_solution=cache(lambda: _first(inquiry) if chosen is None else chosen),
        cell_size=cell_size,
        clearance=clearance,
        assembled=assembled,
    )
    return inquiry.conclude(FilesResult(), _drafts(inquiry, name, request))


def _refuse_output(puzzle: Source, output: PathLike) -> None:
    if output == "-":
        raise Unsupported("standard output is for the result; name a file for the export")
    both_files = isinstance(puzzle, str | os.PathLike) and all(map(os.path.isfile, (puzzle, output)))
    if both_files and Path(output).samefile(puzzle):
        raise Unsupported("the export would replace the puzzle; choose another name", file=os.fspath(output))


def _drafts(inquiry: Inquiry, name: str, request: ExportRequest) -> Iterator[FilesResult]:
    if request.assembled:
        inquiry.family.ability(f"to-{name}", f"--to {name}")
        if request.find_solution() is None:
            yield FilesResult(status="unsolvable", reason=inquiry.why_none())
            return
    written: list[str] = []
    for path, content in _files(inquiry, name, request).items():
        write_file(path, content)
        written.append(os.fspath(path))
        yield FilesResult(files=tuple(written), engine=inquiry.run.heading.get("engine", "native"))


def _files(inquiry: Inquiry, name: str, request: ExportRequest) -> Files:
    if (write := FORMATS[name].write) is None:
        files: Files = inquiry.family.ability(f"to-{name}", f"--to {name}")(inquiry.puzzle, request)
        return files
    with inquiry.run.timing("encode_seconds"):
        model = inquiry.family.encode(inquiry.puzzle, inquiry.question).model
        inquiry.run.stats |= {"variables": model.variable_count, "constraints": len(model.constraints)}
        return {request.output: write(model, request)}


def _first(inquiry: Inquiry) -> Any:
    solution = inquiry.search.first()
    return None if solution is None else inquiry.checked(solution)
