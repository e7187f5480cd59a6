"""`decode`: an outside solver's answer to an export, as a checked solution."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from encoders.encoding import Encoding
from puzzles import text as texts
from puzzles.errors import unknown
from solvers.engines.search import Costs
from solvers.exports import replies
from solvers.exports.formats import fixed_inquiry
from solvers.inquiry import Inquiry
from solvers.loading import Source, blaming, read_bytes
from solvers.own_models import with_helpers
from solvers.results import Result
from solvers.runtime.files import PathLike

_FORMATS = (*replies.VALUE_READERS, "dlx")
_NOT_A_SOLUTION = "these values do not solve the puzzle's export; give decode the options that export had"


@dataclass(frozen=True, kw_only=True)
class DecodeResult(Result):
    """`valid` is None if the outside solver found no solution, which is its word alone."""

    valid: bool | None = None
    solution: Any = None
    cost: int | None = None

    @property
    def affirmative(self) -> bool:
        return bool(self.valid)


def decode(puzzle: Source, answer: PathLike, *, format: str | None = None, **options: Any) -> DecodeResult:
    """`answer` is a file of what the solver printed. `format` is the export's, should that be unclear."""
    if format is not None and format not in _FORMATS:
        raise unknown("format", format, _FORMATS)
    inquiry = fixed_inquiry(puzzle, options, "decode")
    inquiry.run.heading["engine"] = "native"
    return inquiry.conclude(DecodeResult(), _drafts(inquiry, answer, format))


def _drafts(inquiry: Inquiry, answer: PathLike, format: str | None) -> Iterator[DecodeResult]:
    family, puzzle = inquiry.family, inquiry.puzzle
    with blaming(os.fsdecode(answer)):
        text = texts.decode(read_bytes(answer))
        if replies.says_unsolvable(text):
            reason = "the outside solver reports no solution, which is not checked here"
            result = DecodeResult(status="unsolvable", reason=reason)
        elif (format := format or replies.guess_format(text, "from-dlx" in family.abilities)) == "dlx":
            from_dlx = family.ability("from-dlx", "dlx")
            result = _judged(inquiry, from_dlx(puzzle, inquiry.question.given, replies.dlx_options(text)))
        else:
            result = _from_values(inquiry, replies.VALUE_READERS[format](text))
    yield result


def _from_values(inquiry: Inquiry, values: replies.Values) -> DecodeResult:
    """Only the answer variables are read, so a solver that prints no others will do."""
    for encoding in _encodings(inquiry, values.highest):
        model = encoding.model
        whole = with_helpers(
            model, [variable for variable in values.true if variable <= model.variable_count]
        )
        if model.violated(whole) is None:
            return _judged(inquiry, encoding.decode(whole))
    return DecodeResult(valid=False, reason=_NOT_A_SOLUTION)


def _encodings(inquiry: Inquiry, highest: int) -> Iterator[Encoding[Any]]:
    """The export's encoding. If it needed a horizon and none is named, each that the answer may be for."""
    family, question = inquiry.family, inquiry.question
    if not family.cheapest_by_default or question.costs.high is not None:
        yield family.encode(inquiry.puzzle, question)
        return
    for horizon in () if inquiry.obstacle else count():
        inquiry.run.budget.check()
        yield (encoding := family.encode(inquiry.puzzle, replace(question, costs=Costs(None, horizon))))
        # Some solvers leave out the variables that are false.
        if encoding.model.variable_count > 2 * highest:
            return


def _judged(inquiry: Inquiry, solution: Any) -> DecodeResult:
    family, puzzle, question = inquiry.family, inquiry.puzzle, inquiry.question
    fault = family.fault(puzzle, solution)
    if not fault and not question.costs.allows(solution.cost):
        fault = (
            f"the {family.solution_noun} has {family.cost_in_words(solution.cost)}, not what was asked for"
        )
    if not fault and question.given is not None and not family.completes(puzzle, solution, question.given):
        fault = f"the {family.solution_noun} does not complete the given part"
    if fault:
        return DecodeResult(valid=False, reason=fault)
    return DecodeResult(valid=True, solution=solution, cost=solution.cost)
