"""`forced` and `conflict`: what all solutions share, and why there is none."""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from puzzles.errors import PuzzleError, Unsupported, warn
from puzzles.render.pictures.layout import Card, text_picture
from solvers import engines
from solvers.core.abilities import Blaming
from solvers.core.search import Costs
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike, write_file
from solvers.runtime.threads import Stream
from solvers.verbs.asking import AnyInquiry, inquire_unmerged
from solvers.verbs.loading import Source
from solvers.verbs.results import ConflictResult, ForcedResult


def forced(puzzle: Source, *, output: PathLike | None = None, **options: Any) -> ForcedResult:
    """`output` is an SVG file to draw it in."""
    if output is not None and Path(output).suffix.lower() != ".svg":
        raise PuzzleError("end the name in .svg", file=os.fspath(output))
    inquiry = _inquiry(puzzle, options, "forced", ())
    return conclude(inquiry.run, ForcedResult(), _forced(inquiry, output))


def conflict(puzzle: Source, **options: Any) -> ConflictResult:
    """Clues that clash, of which none can be dropped."""
    inquiry = _inquiry(puzzle, options, "conflict", ("optimal",))
    return conclude(inquiry.run, ConflictResult(), _conflict(inquiry))


def _inquiry(puzzle: Source, options: Mapping[str, Any], verb: str, without: Collection[str]) -> AnyInquiry:
    if options.get("engine") in ("cpsat", "native") and not options.get("params"):
        warn(f"{verb} needs an incremental solver, so it runs on sat")
        options = {**options, "engine": "auto"}
    inquiry = inquire_unmerged(
        puzzle, {**options, "engine": "sat"} if options.get("params") else options, verb, without
    )
    if not inquiry.family.has_fixed_parts:
        raise inquiry.family.refusal(verb)
    return inquiry


def _bounds(inquiry: AnyInquiry, costs: Costs, free_costs: bool) -> Costs:
    """Where helpers can raise an answer's cost, only an upper bound means what it says."""
    if inquiry.question.optimal:
        return Costs(None, costs.high)
    if costs.low is not None and free_costs and not inquiry.family.exact_costs:
        raise Unsupported(
            "this model's helpers have a cost, so --cost is unclear; use --max-cost or --optimal"
        )
    return costs


def _forced(inquiry: AnyInquiry, output: PathLike | None) -> Stream[ForcedResult]:
    family, puzzle, shared = inquiry.family, inquiry.puzzle, None
    if not inquiry.obstacle and (costs := inquiry.costs) is not None:
        encoding = family.encode(puzzle, inquiry.question)
        bounds = _bounds(inquiry, costs, encoding.model.flat.helpers_have_a_cost)
        shared = engines.deducing.backbone(
            encoding.model.flat,
            family.watched(encoding),
            bounds,
            inquiry.run,
            lambda values: inquiry.checked(encoding.decode(values), bounds),
        )
    if shared is None:
        yield ForcedResult(status="unsolvable", reason=inquiry.why_none(), engine="sat")
        return
    found = family.forced(puzzle, encoding, shared)
    result = ForcedResult(forced=found, cost=costs and costs.low, engine="sat")
    if output is not None:
        write_file(
            output, Card(found.picture or text_picture(found.text.plain), getattr(puzzle, "name", "")).svg()
        )
        result = replace(result, files=(os.fspath(output),))
    yield result


def _conflict(inquiry: AnyInquiry) -> Stream[ConflictResult]:
    family, puzzle, question = inquiry.family, inquiry.puzzle, inquiry.question
    blameless = ConflictResult(status="unsolvable", clues=(), engine="sat")
    if inquiry.obstacle and inquiry.obstacle.counts:
        yield replace(blameless, reason=f"{inquiry.why_none()}; no clue is to blame")
        return
    solvable = ConflictResult(reason=f"this {family.noun} has a solution", engine="sat")
    if isinstance(family, Blaming):
        match family.clashing(puzzle, question, inquiry.run):
            case None:
                yield solvable
            case str(reason):
                yield replace(blameless, reason=reason)
            case blamed:
                yield replace(blameless, clues=tuple(blamed))
        return
    encoding = family.encode(puzzle, question)
    model, costs = (
        encoding.model.flat,
        _bounds(inquiry, question.costs, encoding.model.flat.helpers_have_a_cost),
    )
    for clues in family.clue_sets(puzzle, encoding):
        clashing = engines.deducing.minimal_conflict(model, clues, costs, inquiry.run)
        if clashing is None:
            yield solvable
            return
        if clashing:
            yield replace(blameless, clues=tuple(clashing))
            return
        model = model.without(set(clues))
    yield replace(blameless, reason=f"{inquiry.why_none()}; no clue is to blame")
