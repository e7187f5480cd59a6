"""`count`: how many solutions there are."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from puzzles.errors import Unsupported
from solvers.cross_check import CheckableResult, cross_checked
from solvers.engines.search import Aim, Estimate
from solvers.inquiry import Inquiry
from solvers.loading import Source
from solvers.results import HIDDEN, OPTIONAL


@dataclass(frozen=True, kw_only=True)
class CountResult(CheckableResult):
    """`count` is None unless the count was finished. `cost` is set if all that were counted share it."""

    count: int | None = None
    count_text: str | None = None
    cost: int | None = None
    by_cost: Mapping[int, int] | None = None
    by_symmetry: Mapping[str, int] | None = field(default=None, metadata=OPTIONAL)
    estimate: Estimate | None = field(default=None, metadata=OPTIONAL)
    cheapest: bool = field(default=False, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return self.status in ("solved", "unsolvable")

    @property
    def claims(self) -> Mapping[str, Any]:
        return {name: getattr(self, name) for name in ("count", "cost", "by_cost", "by_symmetry")}


def count(
    puzzle: Source,
    *,
    by_cost: bool = False,
    by_symmetry: bool | None = False,
    estimate: bool = False,
    cross_check: bool = False,
    **options: Any,
) -> CountResult:
    """`by_cost` adds the histogram. `estimate` samples the search instead of finishing it.

    `by_symmetry` adds the count under each convention; None adds those that are customary for a burr.
    """
    if estimate and (by_cost or by_symmetry):
        raise Unsupported("--estimate gives one figure, so it does not go with --by-cost or --by-symmetry")
    if estimate and cross_check:
        raise Unsupported("--cross-check compares exact answers, so it does not go with --estimate")
    aim: Aim = "estimate" if estimate else "histogram" if by_cost else "count"
    verb, without = ("an estimate", ["checkpoint"]) if estimate else ("count", [])
    inquiry = Inquiry(puzzle, options, aim, verb=verb, without=without)
    family = inquiry.family
    for asked, applies, name in (
        (by_cost, family.cost_noun, "cost"),
        (by_symmetry, family.symmetries, "symmetry"),
    ):
        if asked and not applies:
            raise Unsupported(f"--by-{name} does not apply to this {family.noun}", file=inquiry.label)
    symmetries = family.symmetries if by_symmetry else ()
    if by_symmetry is None and (customary := family.abilities.get("customary-symmetries")):
        symmetries = customary(inquiry.puzzle)
    drafts = _estimates(inquiry) if estimate and not inquiry.obstacle else _counts(inquiry, symmetries)
    if cross_check:
        drafts = cross_checked(inquiry, drafts, lambda second: _counts(second, symmetries))
    return inquiry.conclude(CountResult(), drafts)


def _counts(inquiry: Inquiry, symmetries: tuple[str, ...]) -> Iterator[CountResult]:
    costs = inquiry.costs
    by_cost = None
    if inquiry.question.aim == "histogram":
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
        by_symmetry={name: total and _count_as(name, inquiry, total) for name in symmetries} or None,
        cheapest=inquiry.question.optimal,
    )


def _count_as(symmetry: str, inquiry: Inquiry, known: int) -> int:
    if symmetry == inquiry.question.symmetry:
        return known
    question = replace(inquiry.question, symmetry=symmetry)
    return inquiry.family.search(inquiry.puzzle, question, inquiry.run.aside(checkpoint=None)).count()


def _estimates(inquiry: Inquiry) -> Iterator[CountResult]:
    if (costs := inquiry.costs) is None:
        yield from _counts(inquiry, ())
        return
    for estimate in inquiry.search.estimate(costs):
        yield CountResult(estimate=estimate, cost=costs.low, cheapest=inquiry.question.optimal)
