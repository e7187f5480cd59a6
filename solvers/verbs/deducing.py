"""`forced` and `conflict`: what all solutions share, and why there is none."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from constraints import Assignment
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
from solvers.verbs.options import ConflictOptions, ForcedOptions, checks_options
from solvers.verbs.results import ConflictResult, ForcedResult


@checks_options
def forced(
    puzzle: Source, *, output: PathLike | None = None, **options: Unpack[ForcedOptions]
) -> ForcedResult:
    """Find what all solutions share. `output` is an SVG file to draw it in."""
    if output is not None and Path(output).suffix.lower() != ".svg":
        raise PuzzleError("end the name in .svg", file=os.fspath(output))
    inquiry = _inquiry(puzzle, options, "forced")
    return conclude(inquiry.run, ForcedResult(), _forced(inquiry, output))


@checks_options
def conflict(puzzle: Source, **options: Unpack[ConflictOptions]) -> ConflictResult:
    """Say why there is no solution: clues that clash, of which none can be dropped."""
    inquiry = _inquiry(puzzle, options, "conflict")
    return conclude(inquiry.run, ConflictResult(), _conflict(inquiry))


def _inquiry(puzzle: Source, options: Mapping[str, Any], verb: str) -> AnyInquiry:
    if options.get("engine") in ("cpsat", "native") and not options.get("params"):
        warn(f"{verb} needs an incremental solver, so it runs on sat")
        options = {**options, "engine": "auto"}
    if options.get("params"):
        options = {**options, "engine": "sat"}
    inquiry = inquire_unmerged(puzzle, options, verb)
    if not inquiry.family.has_fixed_parts:
        raise inquiry.family.refusal(verb)
    return inquiry


def _bounds(inquiry: AnyInquiry, costs: Costs, free_costs: bool) -> Costs:
    """The costs to hold the model to. Helpers may raise an answer's cost, so a lower bound is unsafe."""
    if inquiry.question.optimal:
        return Costs(None, costs.high)
    if costs.low is not None and free_costs and not inquiry.family.exact_costs:
        raise Unsupported(
            "this model's helpers have a cost, so --cost is unclear; use --max-cost or --optimal"
        )
    return costs


def _forced(inquiry: AnyInquiry, output: PathLike | None) -> Stream[ForcedResult]:
    family, puzzle = inquiry.family, inquiry.puzzle
    costs = None if inquiry.obstacle else inquiry.costs
    if costs is None:
        yield ForcedResult(status="unsolvable", reason=inquiry.why_none(), engine="sat")
        return
    encoding = family.encode(puzzle, inquiry.question)
    model = encoding.model.flat
    bounds = _bounds(inquiry, costs, model.helpers_have_a_cost)

    def check(values: Assignment) -> None:
        inquiry.checked(encoding.decode(values), bounds)

    shared = engines.deducing.backbone(model, family.watched(encoding), bounds, inquiry.run, check)
    if shared is None:
        yield ForcedResult(status="unsolvable", reason=inquiry.why_none(), engine="sat")
        return
    found = family.forced(puzzle, encoding, shared)
    result = ForcedResult(forced=found, cost=costs.low, engine="sat")
    if output is not None:
        picture = found.picture or text_picture(found.text.plain)
        write_file(output, Card(picture, getattr(puzzle, "name", "")).svg())
        result = replace(result, files=(os.fspath(output),))
    yield result


def _conflict(inquiry: AnyInquiry) -> Stream[ConflictResult]:
    family, puzzle = inquiry.family, inquiry.puzzle
    question = inquiry.question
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
    model = encoding.model.flat
    costs = _bounds(inquiry, question.costs, model.helpers_have_a_cost)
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
