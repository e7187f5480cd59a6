"""`count`: how many solutions there are."""

from dataclasses import replace
from decimal import Decimal
from typing import Unpack

from puzzles.errors import Unsupported
from solvers.core.abilities import Breakdown, Grouping, Symmetric
from solvers.core.search import Aim
from solvers.runtime.concluding import conclude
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
    """`by_cost` adds the histogram. `estimate` samples the search instead of finishing it.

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
    for asked, applies, name in (
        (by_cost, family.cost_noun, "cost"),
        (by_symmetry, family.symmetries, "symmetry"),
        (by_pieces, isinstance(family, Grouping), "pieces"),
    ):
        if asked and not applies:
            raise Unsupported(f"--by-{name} does not apply to this {family.noun}", file=inquiry.label)
    symmetries = tuple(family.symmetries) if by_symmetry else ()
    if by_symmetry is None and isinstance(family, Symmetric):
        symmetries = tuple(family.customary_symmetries(inquiry.puzzle))
    snapshots = (
        _estimates(inquiry)
        if estimate and not inquiry.obstacle
        else _counts(inquiry, symmetries, by_pieces, by_level)
    )
    if cross_check:
        snapshots = cross_checked(
            inquiry, snapshots, lambda second: _counts(second, symmetries, by_pieces, by_level)
        )
    return conclude(inquiry.run, CountResult(), snapshots)


def _counts(
    inquiry: AnyInquiry, symmetries: tuple[str, ...], by_pieces: bool = False, by_level: bool = False
) -> Stream[CountResult]:
    costs = inquiry.costs
    by_cost = sets = None
    if by_pieces and isinstance(family := inquiry.family, Grouping):
        found = Breakdown(0, [])
        if not inquiry.obstacle:
            found = family.by_pieces(inquiry.puzzle, inquiry.question, inquiry.run, by_level)
        total, sets = found.total, tuple(PiecesCount(*entry) for entry in found.sets)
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
        by_symmetry={name: total and _count_as(name, inquiry, total) for name in symmetries} or None,
        cheapest=inquiry.question.optimal,
    )


def _count_as(symmetry: str, inquiry: AnyInquiry, known: int) -> int:
    if symmetry == inquiry.question.symmetry:
        return known
    question = replace(inquiry.question, symmetry=symmetry)
    return inquiry.family.search(inquiry.puzzle, question, inquiry.run.aside(checkpoint=None)).count()


def _estimates(inquiry: AnyInquiry) -> Stream[CountResult]:
    if (costs := inquiry.costs) is None:
        yield from _counts(inquiry, ())
        return
    for estimate in inquiry.search.estimate(costs):
        yield CountResult(estimate=estimate, cost=costs.low, cheapest=inquiry.question.optimal)
