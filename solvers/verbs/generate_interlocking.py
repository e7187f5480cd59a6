"""`generate interlocking`: cut a shape into a puzzle of a chosen level."""

import os
from contextlib import closing
from dataclasses import replace
from typing import Any

from puzzles.errors import PuzzleError, warn
from puzzles.packing.toml_writer import write_packing
from puzzles.wording import plural
from solvers.core.generating import claim
from solvers.families.packing.interlocking.search import designs
from solvers.families.packing.interlocking.shapes import ShapeSource, read_shape
from solvers.families.packing.interlocking.spec import CutSpec
from solvers.runtime.concluding import conclude, mostly_compiled
from solvers.runtime.files import PathLike, write_file
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.verbs.results import InterlockingResult

_DEFAULT_SECONDS = 300


def generate_interlocking(
    shape: ShapeSource,
    *,
    pieces: int,
    level: int,
    holes: int = 1,
    thickness: int | None = None,
    cell_size: float | None = None,
    out: PathLike | None = None,
    force: bool = False,
    **options: Any,
) -> InterlockingResult:
    """A puzzle with one `distinct` assembly, which comes wholly apart and has `level` or a higher one.

    `shape` is a box such as "5x5x5", or a file. `out` holds the best puzzle so far, however the search ends.
    """
    run = Run(_settings(options))
    if level < 1:
        raise PuzzleError(f"--level must be 1 or more, not {level}")
    picture = read_shape(shape, thickness, cell_size)
    spec = CutSpec(picture.cells, pieces, holes, picture.optional)
    if out is not None:
        claim(out, force)
    run.heading |= {"puzzle": os.fspath(out or "interlocking"), "engine": "native"}
    result = conclude(run, InterlockingResult(), _drafts(spec, level, out, run))
    if result.status == "stopped" and not mostly_compiled(result.stats, result.seconds):
        return replace(result, reason=f"{result.reason}; {_advice(result, level)}")
    return result


def _settings(keywords: dict[str, Any]) -> Options:
    options = Options.of(keywords)
    options.refuse_all_but(("cluster",), "generate interlocking")
    return options if options.time_limit is not None else replace(options, time_limit=_DEFAULT_SECONDS)


def _drafts(spec: CutSpec, level: int, out: PathLike | None, run: Run) -> Stream[InterlockingResult]:
    if level > 1 and (obstacle := spec.why_only_level_one()):
        yield InterlockingResult(status="unsolvable", reason=f"no cut has a level above 1: {obstacle}")
        return
    if spec.holes_show:
        hidden = plural(len(spec.optional), "hidden cell")
        warn(f"the shape has {hidden} for {plural(spec.holes, 'hole')}, so holes may show on the outside")

    with closing(designs(spec, level, run)) as found:
        for design in found:
            name = f"{spec.pieces} interlocking pieces, level {design.level}"
            packing = replace(design.packing, name=name)
            if out is not None:
                write_file(
                    out, f"# Cut by puzzleproof with seed {run.options.seed}.\n{write_packing(packing)}"
                )
            yield InterlockingResult(
                subject=packing,
                files=() if out is None else (os.fspath(out),),
                level=design.level,
                dotted_level=design.disassembly.dotted_level,
                sizes=tuple(len(piece.cells) for piece in packing.pieces),
                solution=design.disassembly.solution,
            )


def _advice(result: InterlockingResult, level: int) -> str:
    """What was found, and what to relax."""
    if result.level is not None:
        found = f"the best puzzle found has level {result.level}, not {level}"
        return f"{found}. Try a longer --time-limit, a lower --level, more --holes or a larger --shape"
    if result.stats.get("ambiguous_cuts"):
        return "every cut tried has several assemblies. Try fewer --pieces or --holes, or a larger --shape"
    return "no puzzle was found. Try a longer --time-limit, or fewer --pieces or --holes"
