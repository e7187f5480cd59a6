"""`export`: the puzzle in another program's format."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from puzzles.errors import PuzzleError, Unsupported, unknown
from solvers.core.abilities import ExportingDesigns, ExportRequest
from solvers.exports.formats import FORMATS, Writer, format_of
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike, write_file
from solvers.runtime.options import flag
from solvers.runtime.threads import Stream
from solvers.verbs.asking import SOLUTION_OPTIONS, AnyInquiry, chosen_solution, inquire, inquire_outside
from solvers.verbs.booklet import booklet
from solvers.verbs.loading import Source
from solvers.verbs.results import ExportResult

_NO_FILE = Path("puzz.link", "address")


def export(
    puzzle: Source | Sequence[Source],
    output: PathLike | None = None,
    *,
    to: str | None = None,
    solution: Any = None,
    cell_size: float | None = None,
    clearance: float | None = None,
    assembled: bool = False,
    bevel: float | None = None,
    joints: str | None = None,
    **options: Any,
) -> ExportResult:
    """`to` is one of `FORMATS`, by default the one that `output` ends in. Only puzzlink needs no file.

    A pdf is a booklet of flat puzzles, or the steps that build solid ones. It takes a list or a folder too.
    """
    if output is None and (to or "").lower() != "puzzlink":
        raise PuzzleError("name the file to write, with -o")
    output = _NO_FILE if output is None else output
    name = format_of(Path(output)) if to is None else to.lower()
    if name not in FORMATS:
        raise unknown("format", name, FORMATS)
    sources = puzzle if type(puzzle) in (list, tuple) else [puzzle]
    for source in sources:
        _refuse_output(source, output)
    verb = f"export --to {name}"
    extras = {
        "solution": solution,
        "cell_size": cell_size,
        "clearance": clearance,
        "assembled": assembled or None,
        "bevel": bevel,
        "joints": joints,
    }
    for extra, value in extras.items():
        if value is not None and extra not in FORMATS[name].extras:
            raise Unsupported(f"{flag(extra)} does not apply to {verb}")
    if (write := FORMATS[name].write) is None:
        return booklet(sources, output, solution, options)
    if len(sources) != 1:
        raise Unsupported(f"{verb} takes one puzzle")
    (puzzle,) = sources
    if FORMATS[name].for_solvers:
        inquiry = inquire_outside(puzzle, options, verb)
    else:
        without = sorted({*SOLUTION_OPTIONS, "checkpoint"} - {"separable"})
        if options.get("turns") and "clearance" in FORMATS[name].extras:
            options["separable"] = True
        inquiry = inquire(puzzle, options, "first", verb=verb, without=without)
    chosen = None if solution is None else chosen_solution(inquiry, solution)
    request = ExportRequest(
        format=name,
        output=Path(output),
        question=inquiry.question,
        run=inquiry.run,
        solution=chosen,
        find_solution=cache(lambda: inquiry.first() if chosen is None else chosen),
        cell_size=cell_size,
        clearance=clearance,
        assembled=assembled,
        bevel=bevel,
        joints=joints,
    )
    return conclude(inquiry.run, ExportResult(), _drafts(inquiry, request, write))


def _refuse_output(puzzle: Source, output: PathLike) -> None:
    if output == "-":
        raise Unsupported("standard output is for the result; name a file for the export")
    both_files = isinstance(puzzle, str | os.PathLike) and all(map(os.path.isfile, (puzzle, output)))
    if both_files and Path(output).samefile(puzzle):
        raise Unsupported("the export would replace the puzzle; choose another name", file=os.fspath(output))


def _drafts(inquiry: AnyInquiry, request: ExportRequest[Any], write: Writer) -> Stream[ExportResult]:
    if request.assembled and isinstance(inquiry.family, ExportingDesigns) and request.find_solution() is None:
        yield ExportResult(status="unsolvable", reason=inquiry.why_none())
        return
    written: list[str] = []
    for path, content in write(inquiry.family, inquiry.puzzle, request).items():
        if path != _NO_FILE:
            write_file(path, content)
            written.append(os.fspath(path))
        url = str(content).strip() if request.format == "puzzlink" else None
        yield ExportResult(url=url, files=tuple(written), engine=inquiry.run.heading.get("engine", "native"))
