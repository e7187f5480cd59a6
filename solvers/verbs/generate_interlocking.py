"""`generate interlocking`: cut a shape, or a design anew, into a puzzle of a chosen level."""

import os
from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from typing import Unpack

from puzzles.errors import PuzzleError, Unsupported, warn
from puzzles.packing import Packing
from puzzles.packing.boxes import BOX
from puzzles.wording import plural
from solvers.core.generating import claim
from solvers.core.search import Question
from solvers.families import family_of
from solvers.families.packing.disassembly.survey import Survey, surveys
from solvers.families.packing.interlocking.boxed import BoxedCut
from solvers.families.packing.interlocking.improving import Improvement, require_cubes
from solvers.families.packing.interlocking.search import designs
from solvers.families.packing.interlocking.spec import CutSpec
from solvers.families.packing.question import Turning, turning_of
from solvers.families.packing.reworking import Workpiece, save, workpiece
from solvers.families.packing.targets import ShapeSource, Target, read_shape
from solvers.runtime.concluding import conclude, mostly_compiled
from solvers.runtime.files import PathLike
from solvers.runtime.options import Options, flag
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.verbs.loading import Source, load
from solvers.verbs.options import InterlockingOptions, checks_options
from solvers.verbs.results import InterlockingResult

_DEFAULT_SECONDS = 300
_HOLES_FOR_TURNS = 4


@checks_options
def generate_interlocking(
    shape: ShapeSource | None = None,
    *,
    pieces: int | None = None,
    level: int | None = None,
    holes: int | None = None,
    start: Source | None = None,
    keep: Collection[str] = (),
    thickness: int | None = None,
    cell_size: float | None = None,
    out: PathLike | None = None,
    force: bool = False,
    **options: Unpack[InterlockingOptions],
) -> InterlockingResult:
    """Cut a shape into interlocking pieces, or improve a design.

    The puzzle has one `distinct` assembly, which comes wholly apart and has `level` or a higher one.
    `shape` is a size such as "5x5x5", or a file. `out` holds the best puzzle so far, however the search ends.
    From a design to `start` with, `level` is by default one more, and just one assembly comes apart.
    The same holds in a box. With `turns`, slides alone leave the puzzle stuck.
    """
    run = Run(_settings(options))
    turning = turning_of(run.options)
    if level is not None and level < 1:
        raise PuzzleError(f"--level must be 1 or more, not {level}")
    if start is not None:
        cut = {
            "shape": shape,
            "pieces": pieces,
            "holes": holes,
            "thickness": thickness,
            "cell_size": cell_size,
        }
        for name, value in cut.items():
            if value is not None:
                raise Unsupported(f"{flag(name)} does not go with --from, which takes that from your design")
        snapshots = _improved(_workpiece(start, keep), level, turning, out, run)
    elif shape is None or pieces is None or (level is None and not turning) or keep:
        raise PuzzleError("give --shape, --pieces and --level, or else --from and any pieces to --keep")
    else:
        target = read_shape(shape, thickness, cell_size)
        snapshots = _snapshots(_spec(target, pieces, holes, turning), level or 1, turning, out, run)
    if out is not None:
        claim(out, force)
    run.heading |= {"puzzle": os.fspath(out or "interlocking"), "engine": "native"}
    result = conclude(run, InterlockingResult(), snapshots)
    if result.status == "stopped" and not mostly_compiled(result.stats, result.seconds):
        return replace(result, reason=f"{result.reason}; {_advice(result)}")
    return result


def _spec(target: Target, pieces: int, holes: int | None, turning: Turning | None) -> CutSpec:
    if target.box:
        return BoxedCut.new(target, pieces, holes)
    if holes is None:
        holes = _HOLES_FOR_TURNS if turning else 1
    return CutSpec(target.cells, pieces, holes, target.optional)


def _workpiece(start: Source, keep: Collection[str]) -> Workpiece:
    if not isinstance(packing := load(start), Packing):
        raise family_of(packing).refusal("generate interlocking --from")
    require_cubes(packing)
    names = [keep] if isinstance(keep, str) else list(keep)
    return workpiece(packing, [*names, BOX] if packing.box else names)


def _improved(
    work: Workpiece, level: int | None, turning: Turning | None, out: PathLike | None, run: Run
) -> Stream[InterlockingResult]:
    found = Survey()
    for latest in surveys(work.packing, Question(aim="all", symmetry="distinct"), run):
        found = latest
    if not found.featured or not found.level:
        yield InterlockingResult(
            status="unsolvable", reason="no assembly of this design comes apart by slides; run `repair` first"
        )
        return
    run.stats["improved"] = True
    spec = (BoxedCut if work.packing.box else Improvement).of(work, found.featured.solution)
    if all(takers in (0, 1 << owner) for takers, owner in zip(spec.takers, spec.start, strict=True)):
        yield InterlockingResult(status="unsolvable", reason="no cell of this design may change hands")
        return
    yield from _snapshots(spec, level or (1 if turning else found.level + 1), turning, out, run)


def _settings(keywords: InterlockingOptions) -> Options:
    options = Options.of(keywords)
    return options if options.time_limit is not None else replace(options, time_limit=_DEFAULT_SECONDS)


def _snapshots(
    spec: CutSpec, level: int, turning: Turning | None, out: PathLike | None, run: Run
) -> Stream[InterlockingResult]:
    run.stats["goal"] = level
    obstacle = spec.why_only_level_one() if level > 1 or turning else None
    if obstacle:
        yield InterlockingResult(status="unsolvable", reason=f"no cut has a level above 1: {obstacle}")
        return
    if isinstance(spec, BoxedCut) and not spec.has_a_way_in(run.budget):
        yield InterlockingResult(status="unsolvable", reason="no opening of this box lets a cube through")
        return
    if spec.holes_show:
        hidden = plural(len(spec.optional), "hidden cell")
        warn(f"the shape has {hidden} for {plural(spec.holes, 'hole')}, so holes may show on the outside")

    with closing(designs(spec, level, run, turning)) as found:
        for design in found:
            loose = design.packing.pieces[1:] if design.packing.box else design.packing.pieces
            kind = "pieces in a box" if design.packing.box else "interlocking pieces"
            name = f"{len(loose)} {kind}, level {design.level}"
            packing = replace(design.packing, name=design.packing.name or name)
            if out is not None:
                save(out, packing, f"Cut by puzzleproof with seed {run.options.seed}.")
            yield InterlockingResult(
                subject=packing,
                files=() if out is None else (os.fspath(out),),
                level=design.level,
                dotted_level=design.disassembly.dotted_level,
                sizes=tuple(len(piece.cells) for piece in loose),
                solution=design.disassembly.solution,
                turns=design.disassembly.turns,
                play=design.disassembly.play,
            )


def _advice(result: InterlockingResult) -> str:
    """What was found, and what to relax."""
    if result.level is not None:
        found = f"the best puzzle found has level {result.level}, not {result.stats['goal']}"
        if result.stats.get("improved"):
            return f"{found}. Try a longer --time-limit, a lower --level, or let more cells change"
        return f"{found}. Try a longer --time-limit, a lower --level, more --holes or a larger --shape"
    if result.stats.get("ambiguous_cuts"):
        return "every cut tried has several assemblies. Try fewer --pieces or --holes, or a larger --shape"
    return "no puzzle was found. Try a longer --time-limit, or fewer --pieces or --holes"
