"""`count`: how many solutions there are."""

from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Unpack

from puzzles.errors import Unsupported
from solvers.core.abilities import Symmetric
from solvers.core.search import Aim
from solvers.families import packing
from solvers.runtime.concluding import conclude
from solvers.runtime.files import blaming
from solvers.runtime.options import Options
from solvers.runtime.threads import Stream
from solvers.verbs.asking import AnyInquiry, inquire
from solvers.verbs.cross_check import cross_checked
from solvers.verbs.loading import Source
from solvers.verbs.options import CountOptions, checks_options
from solvers.verbs.results import CountResult, PiecesCount


@checks_options
def count(
    puzzle: Source,
    *,
    by_cost: bool = False,
    by_symmetry: bool | None = False,
    by_pieces: bool = False,
    by_level: bool = False,
    estimate: bool = False,
    cross_check: bool = False,
    **options: Unpack[CountOptions],
) -> CountResult:
    """Count the solutions exactly.

    `by_cost` adds the histogram. `estimate` samples the search instead of finishing it.
    `by_symmetry` adds the count under each convention; None adds those that are customary for the puzzle.
    `by_pieces` adds the count for each set of pieces. `by_level` does that for the assemblies that come
    apart, and ranks the sets by their highest level.
    """
    if by_level:
        by_pieces = True
        options["separable"] = True
    if estimate and (by_cost or by_symmetry):
        raise Unsupported("--estimate gives one figure, so it does not go with --by-cost or --by-symmetry")
    if by_pieces and (estimate or options.get("checkpoint")):
        raise Unsupported("--by-pieces lists every assembly, so it takes no --estimate or --checkpoint")
    if estimate and cross_check:
        raise Unsupported("--cross-check compares exact answers, so it does not go with --estimate")
    aim: Aim = "histogram" if by_cost else "count"
    if estimate:
        aim = "estimate"
        Options.of(options).refuse(["checkpoint"], "an estimate")
    inquiry = inquire(puzzle, options, aim)
    family = inquiry.family
    with blaming(inquiry.label):
        if by_cost and not family.cost_noun:
            raise family.refusal("--by-cost")
        if by_symmetry and not family.symmetries:
            raise family.refusal("--by-symmetry")
        if by_pieces and family is not packing.FAMILY:
            raise family.refusal("--by-pieces")
    symmetries = tuple(family.symmetries) if by_symmetry else ()
    if by_symmetry is None and isinstance(family, Symmetric):
        symmetries = tuple(family.customary_symmetries(inquiry.puzzle))
    counts = partial(_counts, symmetries=symmetries, by_pieces=by_pieces, by_level=by_level)
    snapshots = _estimates(inquiry) if estimate and not inquiry.obstacle else counts(inquiry)
    if cross_check:
        snapshots = cross_checked(inquiry, snapshots, counts)
    return conclude(inquiry.run, CountResult(), snapshots)


def _counts(
    inquiry: AnyInquiry, symmetries: tuple[str, ...], by_pieces: bool = False, by_level: bool = False
) -> Stream[CountResult]:
    costs = inquiry.costs
    by_cost = sets = None
    if by_pieces:
        total, sets = _by_pieces(inquiry, by_level)
    elif inquiry.question.aim == "histogram":
        by_cost = dict(sorted(inquiry.search.histogram(costs).items())) if costs else {}
        total = sum(by_cost.values())
    else:
        total = inquiry.search.count(costs) if costs else 0
    yield CountResult(
        status="solved" if total else "unsolvable",
        reason=None if total else inquiry.why_none(),
        count=total,
        # Python refuses to print a very long integer, but not a Decimal.
        count_text=f"{Decimal(total):f}",
        cost=costs.low if costs and total else None,
        by_cost=by_cost,
        by_pieces=sets,
        by_symmetry={name: _count_as(name, inquiry, total) for name in symmetries} or None,
        cheapest=inquiry.question.optimal,
    )


def _by_pieces(inquiry: AnyInquiry, by_level: bool) -> tuple[int, tuple[PiecesCount, ...]]:
    if inquiry.obstacle:
        return 0, ()
    found = packing.count_by_pieces(inquiry.puzzle, inquiry.question, inquiry.run, by_level)
    return found.total, tuple(PiecesCount(*entry) for entry in found.sets)


def _count_as(symmetry: str, inquiry: AnyInquiry, known: int) -> int:
    """The count under a convention. `known` is that under the question's own."""
    if known == 0 or symmetry == inquiry.question.symmetry:
        return known
    question = replace(inquiry.question, symmetry=symmetry)
    return inquiry.family.search(inquiry.puzzle, question, inquiry.run.aside(checkpoint=None)).count()


def _estimates(inquiry: AnyInquiry) -> Stream[CountResult]:
    if (costs := inquiry.costs) is None:
        yield from _counts(inquiry, ())
        return
    for estimate in inquiry.search.estimate(costs):
        yield CountResult(estimate=estimate, cost=costs.low, cheapest=inquiry.question.optimal)
