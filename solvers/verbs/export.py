"""`export`: the puzzle in another program's format."""

import os
from collections.abc import Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Unpack

from puzzles.errors import PuzzleError, Unsupported, unknown
from puzzles.named_files import listing_inputs
from solvers.core.abilities import ExportingDesigns, ExportRequest
from solvers.exports.formats import FORMATS, LINKS, Writer, format_of
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike, write_file
from solvers.runtime.options import Options
from solvers.runtime.threads import Stream
from solvers.verbs.asking import (
    COST_OPTIONS,
    TURN_OPTIONS,
    AnyInquiry,
    chosen_solution,
    inquire,
    inquire_outside,
)
from solvers.verbs.booklet import booklet
from solvers.verbs.loading import Source, as_list
from solvers.verbs.options import ExportOptions, PrintingOptions, checks_options, names_in
from solvers.verbs.results import ExportResult

_NO_FILE = Path("puzz.link", "address")


@checks_options
def export(
    puzzle: Source | Sequence[Source],
    output: PathLike | None = None,
    *,
    to: str | None = None,
    solution: object = None,
    hints: bool = False,
    **options: Unpack[ExportOptions],
) -> ExportResult:
    """Write a puzzle for another solver, for BurrTools or for a 3D printer, or puzzles as a booklet.

    `to` is one of `FORMATS`, by default the one that `output` ends in. Only a link needs no file.
    A pdf is a booklet of flat puzzles, or the steps that build solid ones. It takes a list or a folder too.
    With `hints`, a booklet has pages that give each puzzle's first step and its hardest.
    """
    if output is None and (to or "").lower() not in LINKS:
        raise PuzzleError("name the file to write, with -o")
    output = _NO_FILE if output is None else output
    name = format_of(Path(output)) if to is None else to.lower()
    if name not in FORMATS:
        raise unknown("format", name, FORMATS)
    sources = as_list(puzzle)
    if output == "-":
        raise Unsupported("standard output is for the result; name a file for the export")
    _refuse_replacing([output], [source for source in sources if isinstance(source, str | os.PathLike)])
    verb = f"export --to {name}"
    asked = Options.of(options)
    extras = FORMATS[name].extras
    if solution is not None and "solution" not in extras:
        raise Unsupported(f"--solution does not apply to {verb}")
    if hints and "hints" not in extras:
        raise Unsupported(f"--hints does not apply to {verb}")
    asked.refuse([option for option in names_in(PrintingOptions) if option not in extras], verb)
    if (write := FORMATS[name].write) is None:
        return booklet(sources, output, solution, hints, options)
    if len(sources) != 1:
        raise Unsupported(f"{verb} takes one puzzle")
    (puzzle,) = sources
    if FORMATS[name].for_solvers:
        asked.refuse(("optimal", "separable", *TURN_OPTIONS, "cluster"), verb)
        ask = partial(inquire_outside, verb=verb)
    else:
        asked.refuse((*COST_OPTIONS, "given", "symmetry"), verb)
        if options.get("turns") and "clearance" in extras:
            options["separable"] = True
        ask = partial(inquire, aim="first")
    with listing_inputs() as inputs:
        inquiry = ask(puzzle, options)
        chosen = None if solution is None else chosen_solution(inquiry, solution)
    request = ExportRequest(
        format=name,
        output=Path(output),
        question=inquiry.question,
        run=inquiry.run,
        solution=chosen,
        find_solution=cache(lambda: inquiry.first() if chosen is None else chosen),
    )
    return conclude(inquiry.run, ExportResult(), _snapshots(inquiry, request, write, inputs))


def _refuse_replacing(outputs: Iterable[PathLike], inputs: Sequence[PathLike]) -> None:
    for output in filter(os.path.isfile, outputs):
        if any(map(Path(output).samefile, filter(os.path.isfile, inputs))):
            raise Unsupported(
                "the export would replace the puzzle, or a file that it is made from; choose another name",
                file=os.fspath(output),
            )


def _snapshots(
    inquiry: AnyInquiry, request: ExportRequest[Any], write: Writer, inputs: Sequence[Path]
) -> Stream[ExportResult]:
    needs_solution = request.options.assembled and isinstance(inquiry.family, ExportingDesigns)
    if needs_solution and request.find_solution() is None:
        yield ExportResult(status="unsolvable", reason=inquiry.why_none())
        return
    files = write(inquiry.family, inquiry.puzzle, request)
    _refuse_replacing(files, inputs)
    written: list[str] = []
    for path, content in files.items():
        if path != _NO_FILE:
            write_file(path, content)
            written.append(os.fspath(path))
        url = str(content).strip() if request.format in LINKS else None
        yield ExportResult(url=url, files=tuple(written), engine=inquiry.run.heading.get("engine", "native"))
