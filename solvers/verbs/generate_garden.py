"""`generate garden`: Samon levels with one answer."""

import math
import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Unpack

from puzzles.checks import whole
from puzzles.errors import PuzzleError
from puzzles.garden.values import Garden
from puzzles.reading.text import keyword
from solvers.core.generating import numbered_files, numbered_names, parse_size, patience_for
from solvers.core.inquiry import Inquiry
from solvers.core.search import Question
from solvers.families.garden import FAMILY
from solvers.families.garden.design.generator import LevelGenerator
from solvers.families.garden.design.request import Request
from solvers.proofs.writing import certify
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike, refuse_overwrite, write_file
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.verbs.loading import Source, label_of, load
from solvers.verbs.options import GardenOptions, checks_options
from solvers.verbs.results import GardensResult


class _Slot(NamedTuple):
    """What a level will be called, and where it and its certificate will be written."""

    name: str
    file: Path | None
    proof: Path | None


@checks_options
def generate_garden(
    size: str | Sequence[int] | None = None,
    *,
    unique: str = "raking",
    stones: int | None = None,
    ripples: int | None = None,
    difficulty: str | None = None,
    par: int | None = None,
    sketch: Source | None = None,
    count: int = 1,
    out: PathLike | None = None,
    name: str | None = None,
    proof: bool | PathLike = False,
    force: bool = False,
    patience: float | None = None,
    **options: Unpack[GardenOptions],
) -> GardensResult:
    """Make Samon levels that have one answer, each proved and graded.

    It makes `count` levels, and writes them to `out`. `stones` and `ripples` include those of `sketch`.
    The levels take the sketch's name, if it has one and `name` is not given.
    `proof` writes each level's certificate: in `out` if it is True, and otherwise in the folder it names.
    The search gives up after about `patience` seconds of work without a new level.
    """
    run = Run(Options.of(options).with_implied_engine())
    base = _base(size, sketch, run.options.rule)
    ripples = len(base.ripples) if ripples is None else ripples
    asked = run.options
    prover = Options(engine=asked.engine, solver=asked.solver, params=asked.params, seed=asked.seed)
    grade = difficulty and keyword(difficulty)
    request = Request(
        base, sketch is not None, keyword(unique), stones, ripples, grade, prover, par and whole(par, "--par")
    )
    patience = patience_for(patience, run.options.time_limit)
    slots = _slots(out, "garden" if name is None else name, count, proof, force)
    if sketch is not None and base.name and name is None:
        titles = [base.name] if count == 1 else [f"{base.name} {number}" for number in range(1, count + 1)]
        slots = [slot._replace(name=title) for slot, title in zip(slots, titles, strict=True)]
    run.heading["engine"] = "native" if run.options.engine == "auto" else run.options.engine
    run.heading["puzzle"] = request.size if sketch is None else label_of(sketch)
    return conclude(run, GardensResult(), _snapshots(request, patience, slots, run))


def _base(size: str | Sequence[int] | None, sketch: Source | None, rule: str | None) -> Garden:
    if sketch is None:
        rows, columns = parse_size("7x7" if size is None else size)
        return replace(Garden.empty(rows, columns), rule=keyword(rule or "plain"))
    garden = load(sketch, rule=rule)
    if not isinstance(garden, Garden):
        raise PuzzleError("--from needs a garden", file=label_of(sketch))
    if size is not None and parse_size(size) != (garden.rows, garden.columns):
        cause = f"this sketch is {garden.rows}x{garden.columns}, not {size}; leave out --size"
        raise PuzzleError(cause, file=label_of(sketch))
    return garden


def _slots(out: PathLike | None, name: str, count: int, proof: bool | PathLike, force: bool) -> list[_Slot]:
    """A slot for each level. Files that are already there are refused now, before the search."""
    if not re.fullmatch(r"\w[\w-]{0,99}", name):
        raise PuzzleError(f"--name takes letters, digits and hyphens, not {name[:60]!r}")
    if proof is True and out is None:
        raise PuzzleError("--proof needs somewhere to write; add --out DIR")
    names = numbered_names(name, count)
    files = [None] * count if out is None else numbered_files(out, name, ".samon", count, force)
    holder = _proof_folder(proof, out)
    proofs = [None if holder is None else Path(holder) / f"{stem}.proof" for stem in names]
    for folder in proofs:
        if folder is not None:
            refuse_overwrite(folder, force)
    return list(map(_Slot, names, files, proofs))


def _proof_folder(proof: bool | PathLike, out: PathLike | None) -> PathLike | None:
    if isinstance(proof, bool):
        return out if proof else None
    return proof


def _snapshots(request: Request, patience: float, slots: list[_Slot], run: Run) -> Stream[GardensResult]:
    generator = LevelGenerator(request, patience, run)
    snapshot = GardensResult()
    fewest_stones = math.inf
    with closing(generator.levels(len(slots))) as levels:
        for slot, found in zip(slots, levels, strict=False):
            level = replace(
                found, garden=replace(found.garden, name=slot.name), file=slot.file, proof=slot.proof
            )
            if slot.proof:
                par = request.unique == "par"
                inquiry = Inquiry(FAMILY, level.garden, Question("few", optimal=par), run.aside(cluster=None))
                certify(inquiry, "unique-optimal" if par else "unique", level.solution, slot.proof)
            if slot.file:
                write_file(slot.file, level.text())
            fewest_stones = min(fewest_stones, len(level.garden.stones))
            # It is the least possible once every layout with fewer stones has been tried.
            settled = request.stones is None and fewest_stones <= len(request.base.stones) + generator.tried
            snapshot = GardensResult(
                levels=(*snapshot.levels, level),
                files=(*snapshot.files, str(slot.file)) if slot.file else (),
                fewest_stones=int(fewest_stones) if settled else None,
            )
            yield snapshot
    if len(snapshot.levels) < len(slots):
        advice = "try" if generator.exhausted else "try more --patience, or"
        reason = f"{_shortfall(request, generator, len(snapshot.levels))}; {advice} {request.relaxations()}"
        yield replace(snapshot, status="unsolvable" if generator.exhausted else "stopped", reason=reason)


def _shortfall(request: Request, generator: LevelGenerator, found: int) -> str:
    if not generator.exhausted:
        return f"the search for {request.describe()} gave up, having found {found:,}"
    apart = ", apart from mere corridors and idle ripples" if generator.dull else ""
    number = f"up to mirror image there are exactly {found:,}" if found else "there are no"
    return f"every layout was tried, and {number} {request.describe()}{apart}"
